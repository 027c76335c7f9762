"""Accuracy against speed."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullFormatter
from matplotlib.transforms import Bbox

from lmseg.baselines.table import title

OURS, OTHERS = "#b4461e", "#27618f"
TICKS = (0, 50, 70, 80, 90, 93, 95, 97, 98, 98.5, 99, 99.3, 99.5, 99.7, 99.9, 100)
LEAST_GAP = 0.05  # from 100%, for a place on the scale


def _stretch(axes: Axes, low: float, high: float) -> None:
    """Scores near 100% are told apart by the logarithm of what they miss."""
    top = 100 + LEAST_GAP
    if high > 90 and top - low > 5 * (top - high):
        axes.set_yscale(
            "function", functions=(lambda y: -np.log(np.maximum(top - y, 1e-9)), lambda y: top - np.exp(-y))
        )
        axes.set_yticks(TICKS, map(str, TICKS))
        axes.set_ylim(top - 1.2 * (top - low), top - 0.8 * (top - high))


def _name_points(axes: Axes, systems: list[dict[str, Any]]) -> None:
    """Each name goes in the first free place round its point."""
    taken: list[Bbox] = []
    for system in systems:
        point = system["speed"], system["score"]
        name = axes.annotate(title(system), point, (0, 0), textcoords="offset points", parse_math=False)
        others = [(each["speed"], each["score"]) for each in systems if each is not system]
        dots = list(map(axes.transData.transform, others))
        name.set(fontsize=9, va="center")
        for side, rise in ((1, 0), (-1, 0), (1, 10), (1, -10), (-1, 10), (-1, -10), (1, 20), (1, -20)):
            name.set(position=(7 * side, rise), ha="left" if side > 0 else "right")
            box = name.get_window_extent()
            near = box.padded(12, 4)
            if not box.count_overlaps(taken) and not any(near.contains(*dot) for dot in dots):
                break
        taken.append(box)


def speed_plot(measure: str, systems: list[dict[str, Any]]) -> Figure:
    """For systems that have a speed. The bars are 95% intervals."""
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    axes = figure.subplots()
    for system in systems:
        colour = OURS if system["name"].startswith("lmseg") else OTHERS
        axes.vlines(system["speed"], *system["interval"], color=colour, linewidth=1)
        axes.plot(
            system["speed"], system["score"], "o", color=colour, mfc="w" if system["pretrained"] else colour
        )
    speeds = [math.log10(system["speed"]) for system in systems]
    axes.set(xscale="log", xlim=(10 ** (min(speeds) - 0.6), 10 ** (max(speeds) + 0.6)))
    axes.set(xlabel="Tokens a second, on one core", ylabel=f"{measure}, %")
    axes.xaxis.set(major_formatter=EngFormatter(sep=""), minor_formatter=NullFormatter())
    ends = [end for system in systems for end in system["interval"]]
    _stretch(axes, min(ends), max(ends))
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    figure.draw_without_rendering()
    _name_points(axes, systems)
    return figure
