"""Report elements, which are rendered both as HTML and to the log."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from .formatting import Cell, to_cell


@dataclass(frozen=True)
class Text:
    text: str
    in_log: bool = False
    in_html: bool = True
    is_note: bool = False  # set in small print


@dataclass(frozen=True)
class Table:
    """The first cell of each row is its heading."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]
    note: str = ""
    in_log: bool = False
    max_rows: int = 60  # the CSV has every row
    csv_header: Sequence[str] = ()  # replaces a translated `header`, since scripts read it

    @property
    def cells(self) -> list[list[Cell]]:
        return [[to_cell(value) for value in row] for row in self.rows]

    def to_csv_rows(self) -> list[list[object]]:
        """Return the header and the rows as raw values, with a column for each interval bound."""
        cells = self.cells
        interval_columns = [any(cell.bounds for cell in column) for column in zip(*cells)]
        header: list[object] = []
        for name, has_bounds in zip(self.csv_header or self.header, interval_columns):
            header += [name, f"{name} 2.5%", f"{name} 97.5%"] if has_bounds else [name]
        rows: list[list[object]] = [[] for _ in cells]
        for row, row_cells in zip(rows, cells):
            for cell, has_bounds in zip(row_cells, interval_columns):
                row += [cell.value, *(cell.bounds or (None, None))] if has_bounds else [cell.value]
        return [header, *rows]


@dataclass(frozen=True)
class MapFrame:
    aspect_ratio: float  # width over height
    bar_fraction: float = 0  # the length of the scale bar, as a fraction of the width; 0 for none
    bar_label: str = ""
    north_degrees: float | None = None  # clockwise from up


@dataclass(frozen=True)
class Plot:
    """`render` returns a PNG without text labels. HTML renders those, so that any writing system works."""

    title: str
    render: Callable[[], bytes]
    x_label: str = ""
    y_label: str = ""
    frame: MapFrame | None = None


@dataclass(frozen=True)
class Figure:
    """Plots side by side, with one legend of (name, color)."""

    plots: Sequence[Plot]
    legend: Sequence[tuple[str, str]] = ()
    note: str = ""
    data: Table | None = None  # the plotted values, offered as CSV and not displayed


Element = Text | Table | Figure


@dataclass(frozen=True)
class Section:
    title: str
    elements: Sequence[Element]


@dataclass(frozen=True)
class Headline:
    """What precedes and follows the summary. `rating` selects the color of its box."""

    rating: str = "unknown"
    verdict: str = ""
    table: Table | None = None


@dataclass(frozen=True)
class Report:
    title: str
    summary: str
    sections: Sequence[Section]
    settings: dict[str, object]
    headline: Headline = field(default_factory=Headline)
