"""Writes the jsPsych page, which holds all that it needs but jsPsych itself."""

import base64
import json
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from tomsim.files.cells import FORMULA
from tomsim.files.texts import read_text
from tomsim.seeds import fingerprint
from tomsim.study.survey.latin_square import TrialList
from tomsim.study.survey.materials import Materials, paragraphs_of

PLATFORM_IDS = ("PROLIFIC_PID", "workerId", "participantId", "survey_code")
"""The ids that Prolific, Mechanical Turk, CloudResearch and Sona put in a study's link."""
_DATAPIPE = "https://pipe.jspsych.org/api/data/"
_HERE = Path(__file__).parent


def survey_page(lists: Sequence[TrialList], materials: Materials) -> str:
    """Gives the text of index.html."""
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return jinja.from_string(read_text(_HERE / "page.html")).render(
        language=materials.language,
        title=materials.settings.title,
        packages=read_text(_HERE / "packages.txt").split(),
        study=_trials(lists) | _frame(materials, len(lists[0])),
        script=read_text(_HERE / "page.js"),
    )


def check_places(stories: int, checks: int) -> list[int]:
    """Spreads checks evenly among stories. Each place counts the checks before it."""
    return [round(stories * (n + 1) / (checks + 1)) + n for n in range(checks)]


def _trials(lists: Sequence[TrialList]) -> dict[str, object]:
    # In the order of the stimuli or the lists, a trial's place would tell its task.
    trials = sorted(
        dict.fromkeys(trial for one in lists for trial in one),
        key=lambda trial: fingerprint(trial.item, trial.story, trial.task),
    )
    places = {trial: place for place, trial in enumerate(trials)}
    shown = ("item", "language", "story", "question", "options")
    return {
        "trials": [{name: getattr(trial, name) for name in shown} for trial in trials],
        "lists": [sorted(places[trial] for trial in one) for one in lists],
        # The data needs these names, and one such as level1-inform must not be there to be read.
        # Base64 does not keep them from someone who decodes it, or who opens their own answers.
        "tasks": base64.b64encode(json.dumps([trial.task for trial in trials]).encode()).decode(),
    }


def _frame(materials: Materials, stories: int) -> dict[str, object]:
    settings = materials.settings
    places = check_places(stories, len(settings.attention_checks))
    return {
        **settings.model_dump(include={"completion_url", "declined_url", "datapipe_id", "words"}),
        "save_url": _DATAPIPE if settings.datapipe_id else settings.save_url,
        "consent": paragraphs_of(materials.consent),
        "instructions": paragraphs_of(materials.instructions),
        "thanks": paragraphs_of(materials.thanks),
        "checks": [
            check.model_dump() | {"answer": check.answer, "place": place}
            for check, place in zip(settings.attention_checks, places, strict=True)
        ],
        "id_columns": [
            *((name, name) for name in PLATFORM_IDS),
            *((name, "participant") for name in ("participant", "id")),
        ],
        "formula": FORMULA.pattern,
    }
