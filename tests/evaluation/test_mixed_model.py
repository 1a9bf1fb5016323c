import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scripted import SHARED, summary

import tomsim
from tomsim.evaluation import findings, mixed_model
from tomsim.evaluation.mixed_contrasts import MixedModels
from tomsim.evaluation.mixed_design import mixed_design
from tomsim.evaluation.mixed_model import fit_design
from tomsim.evaluation.paired import paired_up
from tomsim.report.mixed_files import with_r_script
from tomsim.report.writing import Report, write_report

TROTT = SHARED / "data/trott_requests/human_exp2.csv"


def trials(people=12, items=16, effect=1.0, by_people=1.0, intercept=0.0, between=False, seed=0):
    random = np.random.default_rng(seed)
    person, item = np.divmod(np.arange(people * items), items)
    condition = (person + item * (not between)) % 2
    slope = effect + by_people * random.normal(size=people)[person]
    logit = intercept + random.normal(size=people)[person] + random.normal(size=items)[item]
    outcome = random.random(len(item)) < expit(logit + slope * (condition - 0.5))
    columns = {"participant": person.astype(str), "item": item, "condition": condition}
    return pd.DataFrame(columns).assign(outcome=outcome * 1)


def contrasted(rows, models=None, title=""):
    rows = rows.assign(respondent=rows["participant"], same_person=True, task="")
    sides = (rows[rows["condition"] == n] for n in (0, 1))
    pairs = paired_up(*sides, "outcome", ("item", "task"))
    found = (models or MixedModels()).contrast("", title, ("one", "other"), pairs)
    findings.conclude([found])
    return found


@pytest.mark.skipif(not TROTT.exists(), reason="Trott and Bergen's trials are not here")
def test_real_trials_give_the_figures_of_lme4():
    rows = pd.read_csv(TROTT)
    is_unaware = rows["speaker_knowledge"] == "unaware"
    fit = fit_design(mixed_design(rows.assign(condition=is_unaware, outcome=rows["says_request"])))
    assert (fit["status"], fit["trials"], fit["degrees_of_freedom"]) == ("ok", 1104, 15)
    figures = [fit[name] for name in ("estimate", "standard_error", "log_likelihood")]
    assert figures == pytest.approx([1.39487, 0.23120, -658.87897], abs=1e-3)
    assert fit["variances"]["participant"]["condition"] == pytest.approx(1.244, abs=0.01)
    assert fit["variances"]["item"]["intercept"] == pytest.approx(0.690, abs=0.01)


def test_the_random_effects_follow_the_design():
    by_item = "(1 | item) + (0 + condition | item)"
    within, between = (mixed_design(trials(between=apart)) for apart in (False, True))
    assert within.formula.endswith(f"(1 | participant) + (0 + condition | participant) + {by_item}")
    assert between.formula == f"outcome ~ condition + (1 | participant) + {by_item}"
    assert (within.freedom, between.freedom) == (11, 5)
    model = trials(people=2).assign(participant=None, group=1)
    both = mixed_design(pd.concat([trials().assign(group=0), model]))
    by_person = [term for by, term in both.random if by == "participant"]
    assert (both.fixed[-1], by_person) == ("interaction", ["person", "person_condition"])
    assert not both.rows[by_person][both.rows["group"] > 0].any(axis=None)


def test_an_effect_that_only_varies_between_people_is_not_shown():
    found = contrasted(trials(people=6, items=48, effect=0, by_people=2.5, seed=6))
    assert found["p"] < 0.05 < found["p_adjusted"] == found["mixed_model"]["p"]
    assert found["mixed_model"]["variances"]["participant"]["condition"] > 1
    assert "do not show a difference" in found["verdict"]


def test_an_effect_between_people_is_found():
    found = contrasted(trials(people=24, effect=2.5, by_people=0, between=True))
    low, high = found["mixed_model"]["interval"]
    assert 0 < low < 2.5 < high
    assert "The data show a rise." in found["verdict"]


def test_a_fit_near_the_ceiling_is_damped_until_it_converges(monkeypatch):
    rows = trials(intercept=3, by_people=2, seed=1)
    assert fit_design(mixed_design(rows))["p"] is not None
    monkeypatch.setattr(mixed_model, "_ATTEMPTS", mixed_model._ATTEMPTS[:1])
    assert "The mixed model failed: the fit did not converge" in contrasted(rows)["verdict"]


@pytest.mark.parametrize(
    ("outcome", "status", "words"),
    [
        (lambda rows: rows["outcome"] * rows["condition"], "separated", "never varies"),
        (lambda rows: (rows["item"] % 3 > 0) * 1, "failed", "all-or-nothing"),
    ],
)
def test_a_fit_that_fails_gives_no_figure_and_says_so(outcome, status, words):
    found = contrasted(trials().assign(outcome=outcome))
    fit = found["mixed_model"]
    assert (fit["status"], fit["estimate"], fit["p"]) == (status, None, None)
    assert words in found["verdict"] and "The p is that of min F'" in found["verdict"]
    assert found["participants"] == 12


def test_a_singular_fit_and_too_few_people_are_named():
    same_for_all = trials().assign(outcome=lambda rows: (rows.index // 32 + rows["item"]) % 3 > 0)
    assert "The fit is singular: no variance was found in" in contrasted(same_for_all)["verdict"]
    few = contrasted(trials(people=4))
    assert "There is no mixed model" in few["verdict"] and few["p_adjusted"] == few["p"]


def test_a_model_counts_once_for_a_question_and_keeps_its_share():
    people = trials(people=8, items=20).assign(condition=0)
    model = trials(people=10, items=20, seed=1).assign(participant=None, condition=1)
    models = MixedModels()
    contrasted(pd.concat([people, model], ignore_index=True), models)
    rows = models.fitted[""].design.rows.query("condition > 0")
    assert len(rows) == 20
    assert rows["outcome"].mean() == pytest.approx(model["outcome"].mean(), abs=0.025)


def test_models_alone_do_without_the_library(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "mixedlm", None)
    tomsim.run(out=tmp_path, model="baseline/random", limit=5, tasks=[3, 5])
    assert summary(tmp_path)["contrasts"]["shift_3_to_5"]["mixed_model"] is None
    assert not (tmp_path / "mixed").exists()


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_r_script_gives_the_same_figures_and_keeps_names_as_text(tmp_path):
    if subprocess.run(["Rscript", "-e", "find.package('lme4')"], capture_output=True).returncode:
        pytest.skip("lme4 is not installed")
    odd = '"); quit(status = 3) #\\\n李'
    names = {"0": odd, "1": "NA", "2": "01", "3": "=1", "4": "1", "5": "1.0"}
    people, models = trials().replace({"participant": names}), MixedModels()
    model = trials(people=1, seed=1).assign(participant=None, condition=1)
    contrasted(people, models, odd)
    contrasted(pd.concat([people.assign(condition=0), model], ignore_index=True), models, "model")
    folder = Path(tmp_path, "a run", "mixed")
    write_report(folder.parent, with_r_script(Report(pd.DataFrame(), {}, []), models.fitted))
    assert "quit" not in (folder / "models.R").read_text()
    subprocess.run(["Rscript", folder / "models.R"], check=True, capture_output=True)
    ours, theirs = (pd.read_csv(folder / name) for name in ("models.csv", "lme4.csv"))
    for name in ("estimate", "standard_error", "degrees_of_freedom", "p", "log_likelihood"):
        assert list(theirs[name]) == pytest.approx(list(ours[name]), abs=2e-3)
