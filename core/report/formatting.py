"""Table cells: display text with the raw value for CSV."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..i18n import tr


class Cell(NamedTuple):
    value: object
    text: str
    detail: str = ""  # secondary text
    bounds: tuple[float, float] | None = None
    shade: float | None = None  # from 0 to 1, in a heat map
    swatch: str = ""  # a class color

    def with_shade(self, fraction: Any) -> Cell:
        return self._replace(shade=None if math.isnan(fraction) else float(fraction))


Rows = list[list[Cell | str]]


def to_cell(value: Cell | str) -> Cell:
    return value if isinstance(value, Cell) else Cell(value, value)


def format_number(value: Any, format_spec: str = ",.0f") -> Cell:
    return Cell(value, tr("n/a") if math.isnan(value) else format(value, format_spec))


def format_decimal(value: Any) -> Cell:
    return format_number(value, ".3f")


def format_percent(fraction: Any) -> Cell:
    return Cell(fraction, tr("n/a") if math.isnan(fraction) else f"{100 * fraction:.1f} %")


def format_percentage_points(fraction: Any) -> Cell:
    """Format a difference of fractions in percentage points."""
    return Cell(fraction, format_number(100 * fraction, "+.1f").text)


def format_with_interval(formatter: Callable[[Any], Cell], value: Any, interval: Sequence[Any] | Any) -> Cell:
    low, high = map(float, interval)
    detail = tr("{low} to {high}", low=formatter(low).text, high=formatter(high).text)
    return formatter(value)._replace(detail="" if math.isnan(low + high) else detail, bounds=(low, high))
