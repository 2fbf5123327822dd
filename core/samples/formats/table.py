"""Plot tables: one point in each row."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.crs import is_geographic
from ...raster.geometry import create_point
from ...runtime.run import Run
from ..fields import DELIMITED_SUFFIXES
from .coordinates import WGS84, check_coordinates, parse_crs
from .header import MAX_HEADER_ROW, Header, Row, find_header
from .numbers import infer_decimal_mark, list_readings, parse_angle, parse_number
from .records import SampleRecord, SampleRecords, make_unique_names
from .sheets import pad_row, read_delimited_rows, read_spreadsheet_rows

SUMMARY_LABELS = {"total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均"}


def read_table(path: Path, fields: tuple[str, str], crs: str, encoding: str, run: Run) -> SampleRecords:
    """Read every sheet that has coordinate columns. `fields` is X_FIELD and Y_FIELD, each possibly ""."""

    def find_sheet_header(rows: list[Row]) -> Header | None:
        return find_header(rows, fields, prefers_geographic=not crs or is_geographic(crs))

    if path.suffix.lower() in DELIMITED_SUFFIXES:
        sheets = {"": read_delimited_rows(path, encoding, lambda rows: bool(find_sheet_header(rows)))}
    else:
        sheets = read_spreadsheet_rows(path)
    headers = {sheet: header for sheet, rows in sheets.items() if (header := find_sheet_header(rows))}
    if not headers:
        first_rows = chain.from_iterable(rows[:MAX_HEADER_ROW] for rows in sheets.values())
        widest_row = max(first_rows, key=lambda row: sum(map(bool, row.cells)), default=Row(1, []))
        raise HyperVegError(
            tr(
                "'{name}' has no header with the columns {x} and {y}. Set X_FIELD and Y_FIELD. Row {row} "
                "is: {cells}",
                name=path.name,
                x=fields[0] or "longitude / x",
                y=fields[1] or "latitude / y",
                row=widest_row.number,
                cells=", ".join(widest_row.cells)[:300],
            )
        )
    if skipped_sheets := [sheet for sheet, rows in sheets.items() if rows and sheet not in headers]:
        run.warn(
            tr("Sheets skipped for having no coordinate columns: {names}.", names=", ".join(skipped_sheets))
        )
    if not crs and not all(header.is_geographic for header in headers.values()):
        raise HyperVegError(
            tr(
                "CRS is required, since the coordinates of '{name}' are not named longitude and latitude.",
                name=path.name,
            )
        )
    crs, records, decimal_marks = crs or parse_crs(WGS84), [], set()
    for sheet, header in headers.items():
        name = f"{path.name}, {sheet}" if sheet else path.name
        sheet_records, decimal_mark = _read_sheet(sheets[sheet], header, crs, name, run)
        decimal_marks.add(decimal_mark)
        extra_values = {"sheet": sheet} if len(headers) > 1 else {}
        records += [record._replace(values={**extra_values, **record.values}) for record in sheet_records]
        run.raise_if_cancelled()
    return SampleRecords(crs, records, decimal_mark=decimal_marks.pop() if len(decimal_marks) == 1 else "")


def _read_sheet(
    rows: Sequence[Row], header: Header, crs: str, name: str, run: Run
) -> tuple[list[SampleRecord], str]:
    """Return the records, and the decimal mark of the coordinates or else of the other columns."""
    names = rows[header.row_index].cells
    rows = _drop_summary_rows(rows[header.row_index + 1 :], name, run)
    # Tables that were pasted together repeat their header.
    rows = [pad_row(row, len(names), name) for row in rows if row.cells != names]
    axes = (header.x_index, header.y_index)
    decimal_mark = infer_decimal_mark(row.cells[index] for row in rows for index in axes)
    decimal_mark = decimal_mark or infer_decimal_mark(cell for row in rows for cell in row.cells)
    are_angles = is_geographic(crs)

    def parse_coordinate(row: Row, axis: int) -> float:
        text = row.cells[axes[axis]]
        value = parse_angle(text, ("EW", "NS")[axis]) if are_angles else parse_number(text, decimal_mark)
        if value is not None:
            return value
        if are_angles and parse_angle(text, ("NS", "EW")[axis]) is not None:
            reason = tr("Longitude and latitude are swapped.")
        elif not are_angles and list_readings(text):
            reason = tr("Its comma may be a decimal mark or a thousands separator; use a decimal point.")
        else:
            reason = tr("Correct or delete the row.")
        raise HyperVegError(
            tr(
                "Row {row} of '{name}' has '{value}' in column '{column}', which is not a valid "
                "coordinate. {reason}",
                row=row.number,
                name=name,
                value=text,
                column=names[axes[axis]],
                reason=reason,
            )
        )

    points = [(parse_coordinate(row, 0), parse_coordinate(row, 1)) for row in rows]
    check_coordinates(np.reshape(points, (-1, 2)), [row.number for row in rows], crs, name)
    indices = [
        index
        for index, column_name in enumerate(names)
        if index not in axes and (column_name or any(row.cells[index] for row in rows))
    ]
    fields = make_unique_names([" ".join(names[index].split()) or f"field_{index + 1}" for index in indices])
    return [
        SampleRecord(
            row.number, create_point(*point), dict(zip(fields, (row.cells[index] for index in indices)))
        )
        for row, point in zip(rows, points)
    ], decimal_mark


def _drop_summary_rows(rows: Sequence[Row], name: str, run: Run) -> list[Row]:
    """Drop the totals and means at the end of a table, whose coordinates may be valid numbers."""
    rows = list(rows)
    while rows and next(filter(None, rows[-1].cells)).casefold().rstrip(":") in SUMMARY_LABELS:
        run.warn(
            tr(
                "Row {row} of '{name}' is a total or a mean, and is skipped.",
                row=rows.pop().number,
                name=name,
            )
        )
    return rows
