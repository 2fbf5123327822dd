"""The cells of delimited text and of spreadsheets, as text. Empty rows are left out."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from osgeo import gdal

from ...errors import HyperVegError
from ...i18n import tr
from ...raster.gdal_errors import translate_gdal_errors
from .header import MAX_HEADER_ROW, Row

DELIMITERS = ("\t", ";", ",", "|")
# Without these, GDAL takes the first row for the header and converts cells to the type of their column.
SPREADSHEET_OPTIONS = {
    f"OGR_{driver}_{option}": value
    for driver in ("XLSX", "XLS", "ODS")
    for option, value in (("HEADERS", "DISABLE"), ("FIELD_TYPES", "STRING"))
}


def decode_text(content: bytes, encoding: str, name: str) -> str:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise HyperVegError(
            tr(
                "Line {line} of '{name}' is not {encoding} text. Set ENCODING to the file's encoding, such "
                "as windows-1252, GBK or UTF-16, or save the file as UTF-8.",
                line=content.count(b"\n", 0, error.start) + 1,
                name=name,
                encoding=encoding,
            )
        ) from error


def read_delimited_rows(path: Path, encoding: str, has_header: Callable[[list[Row]], bool]) -> list[Row]:
    """Split the file at the delimiter with which it `has_header`, or else at the most frequent one."""
    text = decode_text(path.read_bytes(), encoding, path.name)
    delimiters = sorted(DELIMITERS, key=text.count, reverse=True)
    previews = (
        (delimiter, list(islice(_split_rows(text, delimiter, path.name, strict=False), MAX_HEADER_ROW)))
        for delimiter in delimiters
    )
    delimiter = next((delimiter for delimiter, rows in previews if has_header(rows)), delimiters[0])
    # In strict mode, a quote that is never closed cannot silently absorb the rows after it.
    return list(_split_rows(text, delimiter, path.name, strict=True))


def read_spreadsheet_rows(path: Path) -> dict[str, list[Row]]:
    """Return the rows of each sheet, by its name."""
    previous_options = {key: gdal.GetThreadLocalConfigOption(key) for key in SPREADSHEET_OPTIONS}
    try:
        for key, value in SPREADSHEET_OPTIONS.items():
            gdal.SetThreadLocalConfigOption(key, value)
        with translate_gdal_errors(tr("Layer '{layer}' cannot be read.", layer=path)):
            dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
            layers = [dataset.GetLayer(index) for index in range(dataset.GetLayerCount() if dataset else 0)]
            return {
                layer.GetName(): [
                    Row(feature.GetFID(), cells)
                    for feature in layer
                    if any(cells := [str(value or "").strip() for value in feature.items().values()])
                ]
                for layer in layers
            }
    finally:
        for key, value in previous_options.items():
            gdal.SetThreadLocalConfigOption(key, value)


def _split_rows(text: str, delimiter: str, name: str, strict: bool) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(number, cells)
    except csv.Error as error:
        if strict:
            raise HyperVegError(
                tr(
                    "Row {row} of '{name}' has a misplaced quote ({reason}).",
                    row=number + 1,
                    name=name,
                    reason=error,
                )
            ) from error


def pad_row(row: Row, column_count: int, name: str) -> Row:
    """Return `row` with `column_count` cells. Reject one that has a value beyond them."""
    if any(row.cells[column_count:]):
        raise HyperVegError(
            tr(
                "Row {row} of '{name}' has {actual} cells, but the header has {expected}. Put quotes around "
                "values that contain the delimiter.",
                row=row.number,
                name=name,
                actual=len(row.cells),
                expected=column_count,
            )
        )
    return Row(row.number, (row.cells + [""] * column_count)[:column_count])
