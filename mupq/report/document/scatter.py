"""Cycles against RAM, on logarithmic axes."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox

from mupq.base.limits import size_text
from mupq.base.text import one_line
from mupq.report.document import drawing
from mupq.report.document.blocks import Point, Scatter
from mupq.report.document.palette import PALETTE, SERIES

LONGEST_LABEL = 26
"""In characters. The tooltip of a point has its whole name."""

_KINDS = {"best": "best trade-off", "beaten": "beaten on both", "baseline": "baseline"}
_PAPER, _INK, _SOFT, _LINE, _REST = (
    PALETTE[name].light for name in ("paper", "ink", "soft", "line", "rest")
)
_STYLE = {
    "font.size": 11,
    "text.color": _INK,
    "figure.facecolor": _PAPER,
    "axes.facecolor": "none",
    "axes.edgecolor": _REST,
    "axes.labelcolor": _SOFT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": _LINE,
    "xtick.color": _SOFT,
    "ytick.color": _SOFT,
    "legend.frameon": False,
    "legend.handletextpad": 0,
    "legend.columnspacing": 0.6,
    "legend.labelspacing": 0.3,
}
_LABEL_PLACES = (
    *((dx, dy, align) for dy in (0, 8, -8) for dx, align in ((8, "left"), (-8, "right"))),
    (0, 13, "center"),
    (0, -13, "center"),
)
"""Offsets from a point in pixels, and the label's alignment there. The best come first."""


def svg(chart: Scatter, width: int = 420, height: int = 430, standalone: bool = False) -> str:
    """A chart for a page that has the style sheet or, if `standalone`, a file of its own."""
    with drawing.settings(_STYLE, identity=repr(chart)):
        figure = Figure((width / drawing.DPI, height / drawing.DPI), drawing.DPI)
        FigureCanvasSVG(figure)
        axes = figure.add_subplot()
        points = [
            (scheme, point, colour.light)
            for (scheme, series), colour in zip(chart.series, SERIES.values(), strict=False)
            for point in series
        ]
        tooltips = _plot(axes, points, chart.unit)
        _scale(axes, chart, [point for _, point, _ in points], width)
        _legend(figure, points, width)
        # Labels are placed by their size on the page, so the layout must be final first.
        ConstrainedLayoutEngine(w_pad=0.12, h_pad=0.1).execute(figure)
        _label(axes, points)
        return drawing.as_svg(
            figure, f"{chart.title}: {chart.unit} against RAM", tooltips, standalone
        )


_Points = Sequence[tuple[str, Point, str]]
"""Each point with its scheme and its colour."""


def _marker(kind: str, colour: str) -> dict[str, Any]:
    face = {"best": colour, "beaten": _PAPER, "baseline": (colour, 0.35)}[kind]
    shape = "D" if kind == "baseline" else "o"
    return {"marker": shape, "markersize": 8, "color": colour, "mfc": face, "mew": 1.4, "ls": ""}


def _plot(axes: Axes, points: _Points, unit: str) -> dict[str, str]:
    """Draws the points, and joins each scheme's best. Gives the tooltips, by element id."""
    for colour in dict.fromkeys(colour for _, _, colour in points):
        best = sorted((p.ram, p.cycles) for _, p, c in points if c == colour and p.kind == "best")
        if len(best) > 1:
            axes.plot(*zip(*best, strict=True), color=colour, alpha=0.5)
    tooltips = {}
    for number, (scheme, point, colour) in enumerate(points):
        axes.plot(point.ram, point.cycles, gid=f"point-{number}", **_marker(point.kind, colour))
        tooltips[f"point-{number}"] = (
            f"{scheme} {point.label}: {point.cycles:,} {unit}, "
            f"{point.ram:,} bytes ({_KINDS[point.kind]})"
        )
    return tooltips


def _scale(axes: Axes, chart: Scatter, points: Sequence[Point], width: int) -> None:
    def limits(values: Sequence[int]) -> tuple[float, float]:
        margin = max((max(values) / min(values)) ** 0.1, 1.6)
        return min(values) / margin, max(values) * margin

    axes.set_title(one_line(chart.title), loc="left", fontsize=14, fontweight="bold")
    axes.set_xscale("log", base=2)
    axes.set_xlim(limits([point.ram for point in points]))
    axes.set_xlabel("measured RAM: stack, static, heap")
    axes.xaxis.set_major_locator(ticker.LogLocator(2, numticks=width // 70))
    axes.xaxis.set_major_formatter(lambda size, _: size_text(max(round(size), 1)))
    axes.set_yscale("log")
    low, high = axes.set_ylim(limits([point.cycles for point in points]))
    axes.set_ylabel(f"{chart.cycles_source} {chart.unit}")
    decades = math.log10(high / low)
    steps = (1, 2, 5) if decades < 3 else (1, 3) if decades < 5 else (1,)
    axes.yaxis.set_major_locator(ticker.LogLocator(subs=steps, numticks=10))
    axes.yaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    axes.minorticks_off()


def _legend(figure: Figure, points: _Points, width: int) -> None:
    """The schemes' colours, then the shapes."""
    kinds = {point.kind for _, point, _ in points}
    entries = [
        *dict.fromkeys((scheme, "best", colour) for scheme, _, colour in points),
        *((name, kind, _REST) for kind, name in _KINDS.items() if kind in kinds),
    ]
    handles = [Line2D([], [], **_marker(kind, colour)) for _, kind, colour in entries]
    # The space keeps matplotlib from hiding a name that starts with an underscore.
    names = [f" {_short(name, width // 9)}" for name, _, _ in entries]
    for columns in range(min(len(entries), 6), 0, -1):
        legend = figure.legend(handles, names, loc="outside lower center", ncols=columns)
        if columns == 1 or legend.get_window_extent().width < width - 10:
            return
        legend.remove()


def _label(axes: Axes, points: _Points) -> None:
    """Each label takes the first free place around its point. With none, the tooltip must do."""
    centres = axes.transData.transform([(point.ram, point.cycles) for _, point, _ in points])
    taken = [Bbox.from_bounds(x - 5, y - 5, 10, 10) for x, y in centres]
    frame = Bbox([axes.bbox.min, (axes.figure.bbox.xmax, axes.bbox.ymax)])
    for _, point, colour in sorted(points, key=lambda each: each[1].kind != "best"):
        label = axes.annotate(
            _short(point.label, LONGEST_LABEL),
            (point.ram, point.cycles),
            xytext=(0, 0),
            textcoords="offset points",
            verticalalignment="center",
            color=colour,
            gid=drawing.LABEL,
        )
        for dx, dy, alignment in _LABEL_PLACES:
            label.set(position=(dx, dy), horizontalalignment=alignment)
            box = label.get_window_extent()
            inside = frame.contains(*box.min) and frame.contains(*box.max)
            if inside and not box.count_overlaps(taken):
                taken.append(box)
                break
        else:
            label.remove()


def _short(name: str, longest: int) -> str:
    text = one_line(name)
    return text if len(text) <= longest else text[: longest - 1] + "…"
