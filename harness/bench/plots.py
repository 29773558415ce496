"""Draws the plots of `make report` from the files in results/ alone."""

import io
import math
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gen.core.catalog import parameter_sets, schemes
from harness.bench import headlines
from harness.bench.recorded import Recorded
from harness.bench.results import CALLERS, HASHING_FAMILY
from harness.bench.tables import label

PROFILE_COLOURS = {"fast": "#0b5cad", "compact": "#6db1e8"}
PEER_COLOURS = ("#d9822b", "#f0c48f")
_FAMILY_COLOURS = (
    "#0b5cad",
    "#d9822b",
    "#3a9d6e",
    "#b0508e",
    "#6db1e8",
    "#e3c32f",
    "#6b5b95",
    "#8c564b",
    "#17becf",
    "#c23b3b",
    "#9acd32",
    "#f4a6c0",
)
_GREY = "#b5b5b5"
_REST = "C and the rest"
_VISIBLE_SHARE = 0.03  # a family that never takes this much of an operation joins the rest
_LOGARITHMIC_ABOVE = 20  # kB of stack, where the smaller figures would run together
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titleweight": "bold",
    "axes.titlesize": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text, which keeps the files small
    "svg.hashsalt": "thumbkem",  # and the same from run to run
}


def speed_ups(recorded: Recorded) -> Figure:
    """The rows of the README's table of speed that have a comparable peer."""
    every = (row for rows in headlines.by_scheme(recorded).values() for row in rows)
    rows = [row for row in every if row.speed_up(recorded, "fast")]
    figure = Figure(figsize=(8.4, 5.4), layout="constrained")
    axes = figure.subplots()
    for place, (profile, colour) in enumerate(PROFILE_COLOURS.items()):
        factors = [row.speed_up(recorded, profile) or 0 for row in rows]
        places = [row + (place - 0.5) * 0.42 for row in range(len(rows))]
        bars = axes.barh(places, factors, 0.4, color=colour, label=_named(profile))
        labels = [f"{factor:.2f}x" for factor in factors]
        for text in axes.bar_label(bars, labels, padding=2, fontsize=7):
            text.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 0})
    axes.axvline(1, color=PEER_COLOURS[0], linewidth=1.2, label="the fastest peer")
    axes.set_yticks(range(len(rows)), [row.label for row in rows])
    unit = "the peer's modelled cycles over ours, with no wait states"
    _finish_bars(axes, "Speed-up over the fastest peer", unit)
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _by_top_family(cycles_by_family: Mapping[str, int]) -> Counter[str]:
    """With a family's subfolders summed, since there are too many of those to tell by colour."""
    summed: Counter[str] = Counter()
    for family, spent in cycles_by_family.items():
        summed[family.split("/")[0]] += spent
    return summed


def time(recorded: Recorded) -> Figure:
    """Each operation's figure, divided as its median run is."""
    typical = [title for title, each in parameter_sets().items() if each.typical]
    shown = {
        profile: {
            n: op
            for n, op in recorded.builds[profile].operations().items()
            if n.split("/")[0] in typical
        }
        for profile in PROFILE_COLOURS
    }
    visible = {
        family
        for operations in shown.values()
        for op in operations.values()
        for family, spent in _by_top_family(op.cycles_by_family).items()
        if spent > _VISIBLE_SHARE * op.cycles.median
    }
    families = [HASHING_FAMILY, *sorted(visible - {HASHING_FAMILY, CALLERS})]
    colours = {**dict(zip(families, _FAMILY_COLOURS[: len(families)], strict=True)), _REST: _GREY}

    figure = Figure(figsize=(9.6, 6), layout="constrained")
    panels = figure.subplots(1, len(shown), sharex=True, sharey=True)
    for axes, (profile, operations) in zip(panels, shown.items(), strict=True):
        names = list(map(label, operations))
        starts = [0.0] * len(operations)
        for family, colour in colours.items():
            widths = [
                op.cycles.figure / 1000 - start
                if family == _REST
                else _by_top_family(op.cycles_by_family)[family]
                / op.cycles.median
                * op.cycles.figure
                / 1000
                for op, start in zip(operations.values(), starts, strict=True)
            ]
            bars = axes.barh(names, widths, 0.7, starts, color=colour, label=family)
            starts = [start + width for start, width in zip(starts, widths, strict=True)]
        axes.bar_label(bars, [f"{total:,.0f}" for total in starts], padding=2, fontsize=8)
        _finish_bars(axes, _named(profile), "thousands of modelled cycles, by family of kernels")
    longest = max(op.cycles.figure for ops in shown.values() for op in ops.values())
    axes.set_xlim(0, 1.12 * longest / 1000)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    return figure


def memory(recorded: Recorded) -> Figure:
    """A panel for each scheme whose peers' flash is known."""
    profiles, peers = recorded.builds, recorded.peers
    measured = [title for title in profiles["fast"].schemes if peers.having(f"{title}/flash")]
    panels = {
        scheme.title: titles
        for scheme in schemes().values()
        if (titles := [each.title for each in scheme.sets if each.title in measured])
    }
    rows = math.ceil(len(panels) / 2)
    figure = Figure(figsize=(9.6, 3.8 * rows), layout="constrained")
    for place, (scheme, titles) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(rows, 2, place)
        others = peers.having(f"{titles[0]}/flash")
        series = [(p, profiles[p].figures, colour) for p, colour in PROFILE_COLOURS.items()]
        series += [(n, recorded.figures(n), c) for n, c in zip(others, PEER_COLOURS, strict=False)]
        for name, figures, colour in series:
            points = [(figures[f"{t}/flash"] / 1000, figures[f"{t}/stack"] / 1000) for t in titles]
            axes.plot(*zip(*points, strict=True), "o-", color=colour, label=_named(name))
            for title, point in zip(titles, points, strict=True):
                size = title.removeprefix(scheme).lstrip("-")
                axes.annotate(size, point, (5, -3), textcoords="offset points", fontsize=7)
        axes.set_xlim(0, 1.15 * axes.get_xlim()[1])
        if axes.get_ylim()[1] > _LOGARITHMIC_ABOVE:
            axes.set_yscale("log")
            axes.yaxis.set_major_formatter("{x:g}")
        else:
            axes.set_ylim(bottom=0)
        axes.set(xlabel="flash of one parameter set with its hashes, kB", ylabel="peak stack, kB")
        axes.set_title(f"{scheme}: stack against flash", loc="left")
        axes.grid(color="#eeeeee")
        axes.legend(loc="best")
    return figure


def _named(series: str) -> str:
    return f"thumbkem {series}" if series in PROFILE_COLOURS else series


def _finish_bars(axes: Axes, title: str, unit: str) -> None:
    axes.yaxis.set_inverted(True)
    axes.margins(x=0.12, y=0.02)
    axes.tick_params(axis="y", length=0)
    axes.set_title(title, loc="left")
    axes.set_xlabel(unit)


def _freeze_layout(figure: Figure) -> None:
    """The layout solver's last bits vary from run to run, and an SVG's ids are hashes of them."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        left, bottom, width, height = (round(x, 4) for x in axes.get_position().bounds)
        axes.set_position((left, bottom, width, height))


def rendered(plot: Callable[[], Figure], suffix: str = "svg") -> bytes:
    image = io.BytesIO()
    with matplotlib.rc_context(_STYLE):
        figure = plot()
        _freeze_layout(figure)
        figure.savefig(image, format=suffix, metadata={"Date": None})
    return image.getvalue()
