"""The tables of the estimates from a probability sample."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..assessment.class_matching import ClassMatch
from ..i18n import tr
from ..results.assessment import AreaEstimates
from .elements import Table
from .formatting import Rows, format_number, format_percent, format_with_interval


def build_area_tables(areas: AreaEstimates, matches: Sequence[ClassMatch]) -> list[Table]:
    def build_table(title: str, fractions: np.ndarray, intervals: np.ndarray, note: str) -> Table:
        format_hectares = partial(format_number, format_spec=",.1f")
        rows: Rows = [
            [
                match.name,
                format_with_interval(format_hectares, fraction * areas.hectares, interval * areas.hectares),
                format_with_interval(format_percent, fraction, interval),
            ]
            for match, fraction, interval in zip(matches, fractions, intervals.T)
            if not match.is_unclassified
        ]
        header = [tr("Class"), tr("Hectares"), tr("Area proportion")]
        return Table(title, header, rows, note, in_log=True, max_rows=len(rows))

    adjusted, assisted = areas.adjusted, areas.assisted
    note = tr("After Olofsson et al. (2014), with 95 % intervals. Valid only for a probability sample.")
    title = tr("Areas adjusted for map errors")
    tables = [build_table(title, adjusted.metrics["area"], adjusted.intervals["area"], note)]
    if assisted:
        note = tr(
            "The map's mean probabilities, corrected by their errors at the sample points, with 95 % "
            "intervals. They hold even if the probabilities are miscalibrated."
        )
        tables.append(build_table(tr("Model-assisted areas"), assisted.fractions, assisted.intervals, note))
    return tables


def build_weighted_matrix_table(matrix: np.ndarray, names: Sequence[str]) -> Table:
    rows: Rows = [[name, *map(format_percent, fractions)] for name, fractions in zip(names, matrix)]
    header = [tr("Map (rows) / reference (columns)"), *names]
    note = tr("Estimated fractions of the map's area. The metrics are computed from this matrix.")
    return Table(tr("Confusion matrix weighted by area"), header, rows, note, max_rows=len(rows))
