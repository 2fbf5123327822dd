"""The report of `write_mnf`."""

from functools import partial

import numpy as np

from ..i18n import tr
from .elements import Figure, Plot, Report, Section, Table
from .formatting import format_number, format_percent
from .plots import SERIES_COLORS, Line, render_lines_png

# An eigenvalue is the signal-to-noise ratio plus one.
MIN_SIGNAL_EIGENVALUE = 2


def build_mnf_report(eigenvalues: np.ndarray, component_count: int, settings: dict[str, object]) -> Report:
    numbers = np.arange(1, len(eigenvalues) + 1)
    signal = np.maximum(eigenvalues - 1, 0)
    cumulative_fractions = np.cumsum(signal) / (signal.sum() or np.nan)
    summary = tr(
        "{useful} of {total} components hold more signal than noise. The {kept} that were written hold "
        "{share} of the signal.",
        useful=(eigenvalues > MIN_SIGNAL_EIGENVALUE).sum(),
        total=len(eigenvalues),
        kept=component_count,
        share=format_percent(cumulative_fractions[component_count - 1]).text,
    )
    lines = [
        Line(numbers, eigenvalues, SERIES_COLORS[1]),
        Line(numbers[:component_count], eigenvalues[:component_count], SERIES_COLORS[0]),
    ]
    figure = Figure(
        [
            Plot(
                tr("Eigenvalues"),
                partial(render_lines_png, lines, logarithmic=True),
                tr("Component"),
                tr("Eigenvalue"),
            )
        ],
        list(zip((tr("written"), tr("not written")), SERIES_COLORS)),
        tr("An eigenvalue is the signal-to-noise ratio plus one, so a component near 1 is noise."),
    )
    rows = [
        [format_number(number), format_number(value, ",.3f"), format_percent(fraction)]
        for number, value, fraction in zip(numbers, eigenvalues, cumulative_fractions)
    ]
    table = Table(
        tr("Components"),
        [tr("Component"), tr("Eigenvalue"), tr("Cumulative signal")],
        rows,
        max_rows=component_count,
    )
    return Report(
        tr("Minimum noise fraction"), summary, [Section(tr("Components"), [figure, table])], settings
    )
