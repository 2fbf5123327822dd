"""PNG plots of fractional cover."""

from __future__ import annotations

import io

import numpy as np

from .plots import SERIES_COLORS, encode_png

MAX_POINT_COUNT = 3000
MAX_COLUMN_COUNT = 4


def render_fraction_png(fractions: np.ndarray) -> bytes:
    """Render (height, width) from 0 to 1 in the colors of the layer's style. NaN is transparent."""
    from matplotlib.image import imsave

    buffer = io.BytesIO()
    imsave(buffer, fractions, 0, 1, "viridis", "png", "upper", metadata={"Software": None})
    return buffer.getvalue()


def render_scatter_png(reference: np.ndarray, predicted: np.ndarray, plot_count: int) -> bytes:
    """Plot predicted against reference fractions in percent, with the line of equality."""
    from matplotlib.figure import Figure

    # The page divides its width among the plots, and the tick labels should keep their size.
    inches = 10.4 / min(plot_count, MAX_COLUMN_COUNT)
    axes = Figure((inches, inches)).add_axes((0.15, 0.11, 0.8, 0.85), xlim=(-3, 103), ylim=(-3, 103))
    step = len(reference) // MAX_POINT_COUNT + 1
    is_dense = len(reference) > 300
    axes.plot([0, 100], [0, 100], color="#555555", linewidth=0.8)
    axes.scatter(
        100 * reference[::step],
        100 * predicted[::step],
        s=inches * (2.5 if is_dense else 5),
        color=SERIES_COLORS[0],
        alpha=0.35 if is_dense else 0.6,
        linewidths=0,
    )
    axes.set(xticks=range(0, 101, 25), yticks=range(0, 101, 25), axisbelow=True)
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    return encode_png(axes)
