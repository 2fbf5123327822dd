"""The paper's Figure 2: J-M distances by texture window and by direction."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..i18n import tr
from ..results.separability import SeparabilityResult
from .elements import Element, Figure, Plot
from .plots import SERIES_COLORS, create_axes, encode_png

Pair = tuple[int, int]
*PAIR_COLORS, MEAN_COLOR = SERIES_COLORS
OTHER_PAIR_COLOR = "#c8c8c8"
PANEL_SIZE = (4.6, 3.4)  # inches


def format_pair_name(result: SeparabilityResult, pair: Pair) -> str:
    return " / ".join(result.classes[index].name for index in pair)


def collect_distances(
    result: SeparabilityResult, kind: str, pairs: Sequence[Pair]
) -> tuple[list[int], np.ndarray]:
    """Return the ascending windows or angles, and the corrected J-M of shape (pair_count, group_count)."""
    groups = {
        int(value): item
        for item in result.groups
        # Textures that are averaged over directions have no angle.
        if item.group.kind == kind and (value := item.group.name.removeprefix(kind + " ")).isdecimal()
    }
    values = sorted(groups)
    return values, np.array([[groups[value].corrected[pair] for value in values] for pair in pairs])


def build_texture_figure(result: SeparabilityResult, ranking: Sequence[Pair]) -> list[Element]:
    """Plot a line for each pair of `ranking`, whose first pairs get a color. Empty without textures."""
    labels = {
        "window": (tr("J-M by window"), tr("Window size (pixels)")),
        "direction": (tr("J-M by direction"), tr("Direction (°)")),
    }
    plots = []
    for kind, (title, x_label) in labels.items():
        values, distances = collect_distances(result, kind, ranking)
        if len(values) > 1 and np.isfinite(distances).any():
            plots.append(Plot(title, partial(_render_png, values, distances), x_label, tr("Corrected J-M")))
    legend = [(format_pair_name(result, pair), color) for pair, color in zip(ranking, PAIR_COLORS)]
    legend += [(tr("Other pairs"), OTHER_PAIR_COLOR)] * (len(ranking) > len(PAIR_COLORS))
    legend += [(tr("Mean of all pairs"), MEAN_COLOR)] * (len(ranking) > 1)
    note = tr(
        "After Figure 2 of Shuai et al. (2023). Each point uses only the textures of that window or "
        "direction. The pairs in color are the weakest over all bands."
    )
    return [Figure(plots, legend, note)] if plots else []


def _render_png(values: Sequence[int], distances: np.ndarray) -> bytes:
    axes = create_axes(PANEL_SIZE)
    axes.plot(values, distances[len(PAIR_COLORS) :].T, color=OTHER_PAIR_COLOR, linewidth=0.8)
    for row, color in zip(distances, PAIR_COLORS):
        axes.plot(values, row, color=color, linewidth=1.4, marker="o", markersize=4)
    if len(distances) > 1:
        axes.plot(values, np.ma.masked_invalid(distances).mean(axis=0), color=MEAN_COLOR, linewidth=2.6)
    axes.set(xticks=values, ylim=(-0.05, 2.05), yticks=np.linspace(0, 2, 5))
    return encode_png(axes)
