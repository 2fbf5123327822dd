"""Report elements for map previews and class areas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from ..assessment.crosstab import NODATA_CODE
from ..assessment.map_summary import MapSummary
from ..i18n import tr
from ..raster.class_colors import find_similar_colors
from ..raster.legend import MapClass
from .elements import Element, Figure, Table, Text
from .formatting import Cell, format_number, format_percent
from .map_frame import build_map_plot
from .plots import render_map_png

MAX_NAMED_PAIRS = 5
NODATA_COLOR = "#ffffff"  # the page, which shows through


def build_maps_figure(maps: Mapping[str, MapSummary], classes: Sequence[MapClass]) -> Figure:
    classes = next(iter(maps.values())).list_legend(classes)
    render = partial(render_map_png, classes=classes)
    plots = [build_map_plot(title, render, summary.preview, summary.grid) for title, summary in maps.items()]
    has_nodata = any((summary.preview == NODATA_CODE).any() for summary in maps.values())
    legend = [(item.name, item.color) for item in classes] + [(tr("No data"), NODATA_COLOR)] * has_nodata
    return Figure(plots, legend)


def build_color_advice(classes: Sequence[MapClass]) -> list[Element]:
    """Return a log line if some classes have nearly the same color."""
    if not (pairs := find_similar_colors(classes)[:MAX_NAMED_PAIRS]):
        return []
    text = tr(
        "These classes have similar colors: {pairs}. To choose the colors, give the sample layer a "
        "categorised style.",
        pairs="; ".join(f"{first.name} / {second.name}" for first, second in pairs),
    )
    return [Text(text, in_log=True, in_html=False)]


def build_areas_table(summary: MapSummary, classes: Sequence[MapClass]) -> Table:
    total = sum(summary.pixels.values()) or float("nan")
    rows = [
        [
            Cell(record["name"], record["name"], swatch=record["colour"]),
            format_number(record["code"], "d"),
            format_number(record["pixels"]),
            format_number(summary.hectares[record["code"]], ",.2f"),
            format_percent(record["pixels"] / total),
        ]
        for record in summary.records(summary.list_legend(classes))
    ]
    header = [tr("Class"), tr("Code"), tr("Pixels"), tr("Hectares"), tr("Pixel proportion")]
    note = tr("These count the map's pixels, so they carry its errors.")
    if summary.unclassified:
        note += " " + tr("Unclassified pixels have a spectrum far from that of every training pixel.")
    return Table(tr("Mapped areas"), header, rows, note, max_rows=len(rows))
