"""What is printed at the end of a Standoff run."""

from collections.abc import Mapping
from typing import Any

from tomsim.cli.terminal import print_table, say
from tomsim.evaluation.figures import counted, interval, percent, points
from tomsim.report.standoff_tables import arms_of, standoff_tables


def print_standoff(summary: Mapping[str, Any]) -> None:
    tables, overall = standoff_tables(summary), summary["overall"]
    for arm, heading in arms_of(summary).items():
        print(heading)
        print_table(
            tables[f"{arm}_graphs"], ("accuracy", "interval", "chance", "n", "undetermined")
        )
        statuses = overall[arm]["statuses"].items()
        if missing := [f"{n} {status}" for status, n in statuses if status != "ok"]:
            worst = percent(overall[arm]["worst_case_accuracy"])
            say(f"No answer: {', '.join(missing)}. With those counted as wrong: {worst}.")
            print()
    print("Reference subjects")
    print_table(tables["references"], list(overall["references"]))
    if gain := overall.get("gain"):
        say(
            f"Gain from graphs: {points(gain['difference'])} points {interval(gain['interval'])} "
            f"on {counted(gain['pairs'], 'episode')}."
        )
