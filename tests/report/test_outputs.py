import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from scripted import ROW, calls, summary, write_sheet

import tomsim
from tomsim.models.interface import Answer

NASTY = "=<script>{{ 7*7 }}</script>{name}, '); DROP TABLE calls;--"


def test_text_stays_text(tmp_path, model):
    model.script = lambda _, q: Answer(text=NASTY) if q.kind == "sentence" else None
    cells = {"id": "../" + NASTY, "phenomenon": NASTY, "IlcName": NASTY, "IlcSpecificMem": NASTY}
    cells["Options"] = f"{NASTY}\n{ROW['Illocutor_answer']}"
    out = tmp_path / "out"
    rows = tomsim.run(write_sheet(tmp_path / "X_task1.csv", cells), out=out, seed=-1)
    assert set(rows["event"]) == {NASTY}
    assert NASTY in calls(out, "action", "listener")[0].request.context
    table = pd.read_csv(out / "results.csv")
    assert (set(table["event"]), set(table["seed"])) == ({"'" + NASTY}, {-1})
    assert set(pd.read_csv(out / "effects.csv")["effect"]) == {"'" + NASTY}
    (log,) = (out / "logs").iterdir()
    for page in (out / "report.html", log):
        assert "=<script>" not in page.read_text()
        assert "&lt;script&gt;{{ 7*7 }}" in page.read_text()


def test_the_report_links_to_every_log_and_a_log_shows_rewrites(tmp_path, model):
    tomsim.run(out=tmp_path, limit=2)
    links = re.findall(r'href="(logs/[^"]+)"', (tmp_path / "report.html").read_text())
    assert sorted(tmp_path / link for link in links) == sorted((tmp_path / "logs").iterdir())
    withheld = ["Withheld" in (tmp_path / link).read_text() for link in links[:5]]
    assert withheld == [True, True, False, True, False]


@pytest.mark.charts
def test_charts_and_tables_are_saved_for_a_paper(tmp_path, model):
    sheet = write_sheet(tmp_path / "X_task1.csv", {"phenomenon": r"=50% & $\input{x}_["})
    for name in ("a", "b"):
        tomsim.run(sheet, out=tmp_path / name)
    for name in ("by_task", "by_phenomenon", "action_kinds", "coherence"):
        svg, png = (tmp_path / f"a/charts/{name}.{kind}" for kind in ("svg", "png"))
        assert ElementTree.parse(svg).getroot().tag.endswith("svg")
        assert png.read_bytes().startswith(b"\x89PNG")
        assert svg.read_bytes() == (tmp_path / "b/charts" / svg.name).read_bytes()
    (row,) = pd.read_csv(tmp_path / "a/tables/by_phenomenon.csv").to_dict("records")
    found = summary(tmp_path / "a")
    assert row["group"].startswith("'=50%")
    assert [row["interval_low"], row["interval_high"]] == pytest.approx(found["interval"])
    latex = (tmp_path / "a/tables/by_phenomenon.tex").read_text()
    assert r"=50\% \& \$\textbackslash{}input\{x\}\_{[} & " in latex


def test_the_speaker_is_in_the_headline_only_if_its_gold_varies(tmp_path, model):
    for name, gold in [("fixed", "To wait for an answer"), ("varied", "To print it")]:
        sheet = write_sheet(tmp_path / "IR_task1.csv", {}, {"Locutor_answer": gold})
        tomsim.run(sheet, out=tmp_path / name, until="action")
        page = (tmp_path / name / "report.html").read_text()
        assert ("Speaker’s accuracy" in page) == (name == "varied")
