"""PNG plots, rendered by Matplotlib without pyplot, which is neither thread-safe nor safe inside Qt."""

from __future__ import annotations

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..raster.legend import MapClass

# The Okabe-Ito palette, which is colorblind-safe.
SERIES_COLORS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#000000")
FIGURE_SIZE = (8, 3.4)  # inches
# A step this many times the median is a gap between bands, which a line should not bridge.
GAP_FACTOR = 4


class Line(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    color: str
    std: np.ndarray | None = None


def render_map_png(codes: np.ndarray, classes: Sequence[MapClass]) -> bytes:
    """Render class `codes` of shape (height, width). Codes outside `classes` are transparent."""
    from matplotlib.image import imsave

    pixels = np.zeros((*codes.shape, 4), np.uint8)
    for item in classes:
        pixels[codes == item.code] = list(bytes.fromhex(item.color[1:] + "ff"))
    buffer = io.BytesIO()
    imsave(buffer, pixels, format="png", origin="upper", metadata={"Software": None})
    return buffer.getvalue()


def render_lines_png(lines: Sequence[Line], logarithmic: bool = False) -> bytes:
    axes = create_axes()
    for line in lines:
        order = np.argsort(line.x, kind="stable")
        steps = np.diff(line.x[order])
        gaps = np.flatnonzero(steps > GAP_FACTOR * np.median(steps if len(steps) else 0)) + 1
        for segment in np.split(order, gaps):
            x, y = line.x[segment], line.y[segment]
            axes.plot(x, y, color=line.color, linewidth=1.6, marker="." if len(line.x) < 30 else "")
            if line.std is not None:
                low, high = y - line.std[segment], y + line.std[segment]
                axes.fill_between(x, low, high, color=line.color, alpha=0.15, linewidth=0)
    if logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}")
        axes.yaxis.set_minor_formatter(lambda *_: "")
    return encode_png(axes)


def render_bars_png(x: np.ndarray, heights: np.ndarray) -> bytes:
    axes = create_axes()
    axes.vlines(x, 0, heights, color=SERIES_COLORS[0], linewidth=2 if len(x) > 30 else 8)
    axes.set_ylim(bottom=0)
    return encode_png(axes)


def create_axes(size: tuple[float, float] = FIGURE_SIZE) -> Any:
    from matplotlib.figure import Figure

    left = 0.6 / size[0]  # room for the tick labels
    axes = Figure(size).add_axes((left, 0.08, 0.985 - left, 0.87))
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    return axes


def encode_png(axes: Any) -> bytes:
    buffer = io.BytesIO()
    axes.figure.savefig(buffer, format="png", dpi=200, metadata={"Software": None})
    return buffer.getvalue()
