import re

import pandas as pd
from scripted import ROW, calls, write_sheet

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
        assert "<script>" not in page.read_text()
        assert "&lt;script&gt;{{ 7*7 }}" in page.read_text()


def test_the_report_links_to_every_log_and_a_log_shows_rewrites(tmp_path, model):
    tomsim.run(out=tmp_path, limit=2)
    links = re.findall(r'href="(logs/[^"]+)"', (tmp_path / "report.html").read_text())
    assert sorted(tmp_path / link for link in links) == sorted((tmp_path / "logs").iterdir())
    withheld = ["Withheld" in (tmp_path / link).read_text() for link in links[:5]]
    assert withheld == [True, True, False, True, False]
