"""Charts for a paper's column or page. No meaning rests on colour alone."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from tomsim.evaluation.scores import Score
from tomsim.evaluation.summary import SimulationSummary, is_of_scenes
from tomsim.report import labels
from tomsim.report.chart_layout import (
    BAND,
    BLUE,
    GREY,
    INK,
    LINE,
    NARROW,
    RUST,
    SMALL,
    WIDE,
    add_key_above,
    fitted,
    is_narrow,
    name_rows,
    write_beside,
)

type Scores = Sequence[tuple[str, Score]]

_MARKERS = dict(zip(labels.BASELINES, ("|", "x", "s", "D", "d", "*", "^", "v"), strict=True))
_WORDS = ("overlap", "overlap_all_words", "option_words")
# Okabe and Ito's colours, from dark to light so that they also differ in grey print.
FILLS = (("#0072B2", "w"), ("#E69F00", "k"), ("#00563F", "w"), ("#9AD2F2", "k"), ("#E5E7EB", "k"))
_STYLE: Any = {
    "font.size": 9,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,
    "text.usetex": False,
    "svg.hashsalt": "tomsim",
    "pdf.fonttype": 42,  # Many publishers refuse the default, Type 3.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "legend.fontsize": 8,
}
_NARROW_STYLE: Any = {"font.size": 8, "legend.fontsize": SMALL, "xtick.labelsize": SMALL}
# No file holds a date or a version, so that the same figures give the same bytes.
_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"dpi": 300, "metadata": {"Software": None}},
    "svg": {"metadata": {"Date": None, "Creator": None}},
    "pdf": {"metadata": {"CreationDate": None, "Creator": None, "Producer": None}},
}
_ONE_COLUMN = "-one-column"
_MOST_ROWS = 40


@dataclass(frozen=True)
class Chart:
    """A drawn chart, with its file name and its description for screen readers."""

    name: str
    description: str
    svg: bytes
    narrow_svg: bytes
    """The drawing for one column, or for a phone."""
    other_formats: Mapping[str, bytes] = field(default_factory=dict)
    """Both drawings as PDF and PNG, by the ends of their file names."""

    def files(self) -> dict[str, bytes]:
        ends = {".svg": self.svg, f"{_ONE_COLUMN}.svg": self.narrow_svg, **self.other_formats}
        return {self.name + end: content for end, content in ends.items()}


def chart_files(*names: str) -> str:
    """Gives for `Report.replaces` the files of the charts whose names match these expressions."""
    return rf"charts/({'|'.join(names)})({_ONE_COLUMN})?\.({'|'.join(_FORMATS)})"


def run_charts(summary: SimulationSummary, by_task: Scores) -> dict[str, Chart]:
    """The charts of a run's tasks by name, without those for which it has nothing."""
    if is_of_scenes(summary):
        return {}
    charts = []
    if summary["n"]:
        charts.append(accuracy_chart("by_task", "task", [*by_task, ("All", summary)]))
        charts.append(
            accuracy_chart("by_phenomenon", "phenomenon", [*summary["by_phenomenon"].items()])
        )
    if kinds := {task: n for task, n in summary["action_kinds"].items() if any(n.values())}:
        text = "The kinds of action that the listener chose in each task"
        charts.append(drawn("action_kinds", text, len(kinds), partial(_kinds, kinds)))
    if summary["rated"]:
        text = "Coherence of the listener's effects by phenomenon and task"
        rows = len(summary["by_phenomenon"])
        charts.append(drawn("coherence", text, rows, partial(_heat_map, summary)))
    return {chart.name: chart for chart in charts}


def accuracy_chart(name: str, grouping: str, scores: Scores) -> Chart:
    text = f"Listener accuracy by {grouping}, with 95% intervals and baselines"
    return drawn(name, text, len(scores), partial(_accuracy, scores))


def drawn(name: str, description: str, rows: int, draw: Callable[[Axes], None]) -> Chart:
    """Draws one plot in the common style, as high as this many rows need.

    `draw` is called for each width. `chart_layout` fits its key and its labels to that.
    """

    def on(figure: Figure) -> None:
        figure.set_figheight(0.7 + 0.38 * min(rows, _MOST_ROWS))
        draw(figure.add_subplot())

    return _chart(name, description, on)


def drawn_in_panels(name: str, description: str, draw: Callable[[Figure], None]) -> Chart:
    """Draws a chart that sets its own height and plots, as `chart_layout.Rows` does."""
    return _chart(name, description, draw)


def _chart(name: str, description: str, draw: Callable[[Figure], None]) -> Chart:
    files = {}
    for size, width, style in (("", WIDE, _STYLE), (_ONE_COLUMN, NARROW, _STYLE | _NARROW_STYLE)):
        with matplotlib.rc_context(style), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            draw(figure := Figure(figsize=(width, 1), dpi=300, layout="constrained"))
            for kind, options in _FORMATS.items():
                figure.savefig(saved := io.BytesIO(), format=kind, **options)
                figure.set_layout_engine("none")  # The first layout serves every format.
                files[f"{size}.{kind}"] = saved.getvalue()
    return Chart(name, description, files.pop(".svg"), files.pop(f"{_ONE_COLUMN}.svg"), files)


def _accuracy(scores: Scores, axes: Axes) -> None:
    rows = [(y, score) for y, (_, score) in enumerate(scores) if score["n"]]
    places = np.array([y for y, _ in rows], dtype=float)
    shares = np.array([score["accuracy"] for _, score in rows])
    spans = np.abs(np.array([score["interval"] for _, score in rows]).reshape(-1, 2).T - shares)
    look: Any = {"fmt": "o", "color": BLUE, "capsize": 2.5, "markersize": 5, "clip_on": False}
    first = axes.errorbar(shares, places - 0.14, xerr=spans, **look)
    handles: dict[str, Any] = {"Listener, 95% interval": first}
    for key, marker in _MARKERS.items():
        values = np.array([score["baselines"][key] for _, score in rows], dtype=float)
        # Within one task a ceiling is 100%, which says nothing.
        shown = values < 1 if key.startswith("ceiling") else ~np.isnan(values)
        if shown.any():
            (handles[labels.BASELINES[key]],) = axes.plot(
                *(values[shown], places[shown] + 0.2, marker),
                color=RUST if key in _WORDS else INK if "ceiling" in key else GREY,
                markerfacecolor=None if key in ("overlap", "option_words") else "none",
                markersize=7 if marker in "|*" else 4.5,
                clip_on=False,
            )
    for y, (_, score) in enumerate(scores):
        count = f"{score['correct']}/{score['n']}"
        write_beside(axes, y, count, 0.08, fontsize=SMALL if is_narrow(axes) else 8)
        if y % 2 == 0:
            axes.axhspan(y - 0.5, y + 0.5, color=BAND, linewidth=0, zorder=0)
    name_rows(axes, [name for name, _ in scores])
    axes.set(xlim=(-0.01, 1.01), xlabel="Accuracy")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x", color=LINE)
    add_key_above(axes, handles)


def _kinds(by_task: Mapping[str, Mapping[str, int]], axes: Axes) -> None:
    kinds = list(next(iter(by_task.values())))
    counts = np.array([list(chosen.values()) for chosen in by_task.values()], dtype=float)
    shares = counts / counts.sum(axis=1, keepdims=True)
    handles: dict[str, Any] = {}
    least, size = (0.14, SMALL) if is_narrow(axes) else (0.06, 8)
    for number, kind in enumerate(kinds):
        if shares[:, number].any():
            fill, ink = FILLS[min(number, len(FILLS) - 1)]
            left = shares[:, :number].sum(axis=1)
            bars = axes.barh(range(len(by_task)), shares[:, number], 0.75, left, color=fill, ec="w")
            texts = [f"{share:.0%}" if share >= least else "" for share in shares[:, number]]
            axes.bar_label(bars, texts, label_type="center", color=ink, fontsize=size)
            handles[labels.KINDS.get(kind, kind)] = bars
    for y, total in enumerate(counts.sum(axis=1)):
        write_beside(axes, y, f"n = {total:,.0f}", fontsize=size)
    name_rows(axes, [labels.task_label(task) for task in by_task])
    axes.set(xlim=(0, 1), xlabel="Share of choices, in the order of the key")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    add_key_above(axes, handles, handlelength=1.2)


def _heat_map(summary: SimulationSummary, axes: Axes) -> None:
    tasks, phenomena = list(summary["by_task"]), summary["by_phenomenon_and_task"]
    cells = [[scores.get(task) for task in tasks] for scores in phenomena.values()]
    means = np.array([[cell and cell["coherence"] for cell in row] for row in cells], dtype=float)
    edges = (np.arange(len(tasks) + 1) - 0.5, np.arange(len(cells) + 1) - 0.5)
    mesh = axes.pcolormesh(*edges, means, cmap="Blues", vmin=1, vmax=5, edgecolors="w")
    gap, size, room = ("\n", SMALL, 2.0) if is_narrow(axes) else (" ", 8, 4.0)
    for (y, x), value in np.ndenumerate(means):
        cell = cells[y][x]
        text = "–" if cell is None or np.isnan(value) else f"{value:.2f}{gap}({cell['rated']})"
        ink = "w" if value > 3.8 else "k"
        axes.text(x, y, text, ha="center", va="center", fontsize=size, color=ink)
    name_rows(axes, list(phenomena))
    names = [fitted(labels.task_label(task), 0.9 * room / len(tasks), 2, size) for task in tasks]
    axes.set_xticks(range(len(tasks)), names, fontsize=size)
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    side = "top" if is_narrow(axes) else "right"
    axes.figure.colorbar(mesh, label="Coherence (n)", ticks=range(1, 6), location=side)
