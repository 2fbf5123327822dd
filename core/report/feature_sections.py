"""Report elements for spectra, search curves and feature importance."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from ..i18n import tr
from ..raster.bands import BandMetadata
from ..raster.legend import MapClass
from ..search.result import SearchResult
from .elements import Element, Figure, Plot, Table
from .formatting import Cell, Rows, format_number, format_percent
from .plots import SERIES_COLORS, Line, render_bars_png, render_lines_png


def get_band_axis(bands: Sequence[BandMetadata]) -> tuple[np.ndarray, str]:
    """Return the x values and the axis label: wavelengths (nm) if every band has one, else band numbers."""
    if all(band.wavelength for band in bands):
        return np.array([band.wavelength for band in bands]), tr("Wavelength (nm)")
    return np.array([band.number for band in bands]), tr("Band")


def build_spectra_figure(
    classes: Sequence[MapClass], bands: Sequence[BandMetadata], means: np.ndarray, stds: np.ndarray
) -> Figure:
    """Plot `means` and standard deviations, both of shape (class_count, band_count)."""
    x, label = get_band_axis(bands)
    lines = [Line(x, mean, item.color, std) for item, mean, std in zip(classes, means, stds)]
    title = tr("Class spectra: mean and standard deviation")
    plot = Plot(title, partial(render_lines_png, lines), label, tr("Pixel value"))
    rows: Rows = [
        [item.name, *(Cell(value, "") for value in (band.number, band.wavelength, mean, std))]
        for item, class_means, class_stds in zip(classes, means, stds)
        for band, mean, std in zip(bands, class_means, class_stds)
    ]
    data = Table(tr("Class spectra"), ["class", "band", "wavelength_nm", "mean", "standard_deviation"], rows)
    return Figure([plot], [(item.name, item.color) for item in classes], data=data)


def build_search_curves(searches: Mapping[str, SearchResult]) -> Figure:
    lines = [
        Line(np.arange(1, len(search.curve) + 1), 100 * np.array(search.curve), color)
        for search, color in zip(searches.values(), SERIES_COLORS)
    ]
    return Figure(
        [
            Plot(
                tr("Search curve"),
                partial(render_lines_png, lines),
                tr("Iteration"),
                tr("Best score so far (%)"),
            )
        ],
        list(zip(searches, SERIES_COLORS)),
        tr("The search keeps the best of many scores, so its score is no estimate of the map's accuracy."),
    )


def build_importance_elements(features: Sequence[BandMetadata], importance: np.ndarray) -> list[Element]:
    elements: list[Element] = []
    spectral_indices = [index for index, feature in enumerate(features) if not feature.texture]
    if spectral_indices:
        x, label = get_band_axis([features[index] for index in spectral_indices])
        render = partial(render_bars_png, x, 100 * importance[spectral_indices])
        elements.append(
            Figure([Plot(tr("Importance of the spectral bands"), render, label, tr("Importance (%)"))])
        )
    if len(spectral_indices) < len(features):
        elements.append(_build_texture_importance_table(features, importance))
    rows: Rows = [
        [features[index].name, format_percent(importance[index])]
        for index in np.argsort(-importance, kind="stable")
    ]
    note = tr("Importance is the normalized mean decrease in Gini impurity. Correlated features share it.")
    return [
        *elements,
        Table(tr("Features by importance"), [tr("Feature"), tr("Importance")], rows, note, max_rows=15),
    ]


def _build_texture_importance_table(features: Sequence[BandMetadata], importance: np.ndarray) -> Table:
    totals: dict[tuple[int, int | None], float] = defaultdict(float)
    for feature, total in zip(features, importance):
        if texture := feature.texture:
            totals[texture.window, texture.direction] += total
    windows = sorted({window for window, _ in totals})
    angles = sorted({angle for _, angle in totals}, key=lambda angle: angle or 0)
    max_total = max(totals.values()) or 1
    rows = [
        [
            format_number(window),
            *(
                format_percent(total := totals[window, angle]).with_shade(total / max_total)
                for angle in angles
            ),
        ]
        for window in windows
    ]
    header = [tr("Window"), *(tr("All directions") if angle is None else f"{angle}°" for angle in angles)]
    return Table(tr("Importance of the textures by window and direction"), header, rows)
