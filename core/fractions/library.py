"""Spectral libraries: ENVI .sli files and delimited tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.legend import format_label, normalize_label
from ..raster.wavelengths import convert_wavelengths
from ..samples.fields import SPREADSHEET_SUFFIXES
from ..samples.formats.header import Row
from ..samples.formats.sheets import pad_row, read_delimited_rows, read_spreadsheet_rows
from .envi_library import SPECTRA_NAMES_FIELD, find_header, read_envi_library
from .library_table import parse_library_table

ENVI_SUFFIXES = (".sli", ".hdr", ".lib", ".slb")
DEFAULT_CLASS_FIELD = "class"


@dataclass(frozen=True)
class SpectralLibrary:
    name: str
    labels: list[str]  # the class of each spectrum; "" if it has none
    spectra: np.ndarray  # (spectrum_count, band_count); NaN marks a missing value
    wavelengths: list[float | None]  # nm
    fwhms: list[float | None]
    files: list[str]


def read_library(path: str | Path, class_field: str = "", encoding: str = "UTF-8") -> SpectralLibrary:
    """Read an ENVI library with the CSV file of the same name, or a table. See docs/fractions.md."""
    path = Path(path)
    try:
        if path.suffix.lower() in ENVI_SUFFIXES:
            return _read_envi(path, class_field, encoding)
        rows = _read_rows(path, encoding)
        # The CSV file of an ENVI library holds its classes, but no spectra.
        table = parse_library_table(rows, path.name)
        if table is None and path.with_suffix(".sli").is_file():
            return _read_envi(path.with_suffix(".sli"), class_field, encoding)
    except (OSError, LookupError) as error:
        raise HyperVegError(
            tr("LIBRARY '{path}' cannot be read: {reason}", path=path, reason=error)
        ) from error
    if table is None:
        raise HyperVegError(
            tr(
                "LIBRARY '{layer}' has no wavelengths. Expected them as column names with a spectrum in each "
                "row, or in the first column with a spectrum in each other column.",
                layer=path.name,
            )
        )
    labels = table.names or _select_column(table.columns, class_field, path.name)
    wavelengths, fwhms = zip(*convert_wavelengths(table.band_items), strict=True)
    return SpectralLibrary(path.name, labels, table.spectra, list(wavelengths), list(fwhms), [str(path)])


def _read_rows(path: Path, encoding: str) -> list[list[str]]:
    """Return the cells of a text file or of a workbook's first sheet, in rows of the header's length."""

    def has_header(rows: list[Row]) -> bool:
        # Decimal commas may outnumber the semicolons or tabs that delimit them.
        return bool(rows) and len(rows[0].cells) > 1 and not set(";\t") & set("".join(rows[0].cells))

    if path.suffix.lower() in SPREADSHEET_SUFFIXES:
        rows = next(filter(None, read_spreadsheet_rows(path).values()), [])
    else:
        rows = read_delimited_rows(path, encoding, has_header)
    return [pad_row(row, len(rows[0].cells), path.name).cells for row in rows]


def _read_envi(path: Path, class_field: str, encoding: str) -> SpectralLibrary:
    header_path = find_header(path)
    data_path, names, spectra, band_items = read_envi_library(header_path, path)
    columns, files = {SPECTRA_NAMES_FIELD: names}, [header_path, data_path]
    for table_path in (data_path.with_suffix(".csv"), Path(f"{data_path}.csv")):
        if table_path.is_file():
            columns, files = (
                _join_table(_read_rows(table_path, encoding), names, table_path.name),
                [*files, table_path],
            )
    labels = _select_column(columns, class_field, data_path.name)
    wavelengths, fwhms = zip(*convert_wavelengths(band_items), strict=True)
    return SpectralLibrary(
        data_path.name, labels, spectra, list(wavelengths), list(fwhms), list(map(str, files))
    )


def _join_table(rows: Sequence[Sequence[str]], names: list[str], table_name: str) -> dict[str, list[str]]:
    """Return the columns in the order of the spectra: by a column of their `names`, or else by position."""
    columns = {name.strip(): list(values) for name, *values in zip(*rows, strict=True)}
    keys = list(map(normalize_label, names))
    for values in columns.values():
        row_keys = list(map(normalize_label, values))
        if row_keys == keys:
            return {SPECTRA_NAMES_FIELD: names} | columns
        if set(keys) <= set(row_keys) and len(set(row_keys)) == len(row_keys):
            index_by_key = {key: index for index, key in enumerate(row_keys)}
            joined = {name: [items[index_by_key[key]] for key in keys] for name, items in columns.items()}
            return {SPECTRA_NAMES_FIELD: names} | joined
    # A sorted table whose names were edited would give spectra the classes of others.
    has_names = any(set(keys) & set(map(normalize_label, values)) for values in columns.values())
    if len(rows) - 1 != len(names) or has_names:
        raise HyperVegError(
            tr(
                "The {rows} rows of '{table}' do not match the names of the {count} spectra in LIBRARY. It "
                "needs one row for each spectrum, with its name.",
                rows=max(len(rows) - 1, 0),
                table=table_name,
                count=len(names),
            )
        )
    return {SPECTRA_NAMES_FIELD: names} | columns


def _select_column(columns: dict[str, list[str]], class_field: str, library_name: str) -> list[str]:
    for name, values in columns.items():
        if normalize_label(name) == normalize_label(class_field or DEFAULT_CLASS_FIELD):
            return list(map(format_label, values))
    raise HyperVegError(
        tr(
            "LIBRARY_FIELD is '{field}'; expected the column of '{layer}' that holds the classes: {names}.",
            field=class_field,
            layer=library_name,
            names=", ".join(columns),
        )
    )
