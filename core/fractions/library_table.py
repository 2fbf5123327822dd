"""A spectral library as a table, with a spectrum in each row or in each column."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.legend import format_label
from ..samples.formats.numbers import infer_decimal_mark, is_null_text, parse_number

# Such as "450", "0,45 µm", "450.5 (nm)", and R's "X450".
WAVELENGTH_PATTERN = re.compile(
    r"(?:x|r|wl|wvl|wavelength|nm)?[ _]?(\d+(?:[.,]\d+)?)[ _]?[(\[]?(nm|um|µm|μm)?[)\]]?", re.IGNORECASE
)
WAVELENGTH_COLUMN_PATTERN = re.compile(
    "wave|wvl|wl|lambda|nm|[uµμ]m|wellen|longueur|longitud|波长", re.IGNORECASE
)
MIN_BAND_COUNT = 3
MAX_INSPECTED_CELLS = 20_000
# A fast path, since a library may have a million values.
PLAIN_NUMBER_PATTERNS = {mark: re.compile(rf"-?\d+(?:[{mark}]\d*)?", re.ASCII) for mark in ".,"}


class LibraryTable(NamedTuple):
    spectra: np.ndarray  # (spectrum_count, band_count)
    band_items: list[dict[str, str]]  # as `convert_wavelengths` takes them
    columns: dict[str, list[str]]  # the other columns, if the spectra are rows
    names: list[str]  # the column names, if the spectra are columns


def parse_library_table(rows: Sequence[Sequence[str]], name: str) -> LibraryTable | None:
    """Parse `rows` of equal length, the header first. Return None if it has no wavelengths."""
    if len(rows) < 2:
        return None
    header, *records = rows
    first_column = [_parse_wavelength(record[0]) for record in records]
    bands = {index: item for index, text in enumerate(header) if (item := _parse_wavelength(text))}
    has_band_rows = len(records) >= MIN_BAND_COUNT and len(header) > 1 and all(first_column)
    if has_band_rows and (WAVELENGTH_COLUMN_PATTERN.search(header[0]) or len(bands) < MIN_BAND_COUNT):
        band_items = [item for item in first_column if item]
        # A column of row numbers is no column of wavelengths.
        if band_items[0]["wavelength"] in ("0", "1") and band_items[1]["wavelength"] in ("1", "2"):
            return None
        fwhm_indices = [index for index, text in enumerate(header) if "fwhm" in text.lower()]
        indices = [index for index, text in enumerate(header) if index and text and index not in fwhm_indices]
        for index in fwhm_indices:
            for item, record in zip(band_items, records, strict=True):
                item["fwhm"] = record[index].replace(",", ".")
        # R and pandas make repeated column names unique as "grass", "grass.1".
        stems = [re.sub(r"\.\d+$", "", text) for text in header]
        names = [format_label(stems[index] if stems[index] in header else header[index]) for index in indices]
        return LibraryTable(_parse_values(rows, indices, name).T, band_items, {}, names)
    if len(bands) < MIN_BAND_COUNT:
        return None
    columns = {
        text.strip(): [record[index] for record in records]
        for index, text in enumerate(header)
        if index not in bands
    }
    return LibraryTable(_parse_values(rows, list(bands), name), list(bands.values()), columns, [])


def _parse_wavelength(text: str) -> dict[str, str] | None:
    match = WAVELENGTH_PATTERN.fullmatch(text.strip())
    return {"wavelength": match[1].replace(",", "."), "wavelength_units": match[2] or ""} if match else None


def _parse_values(rows: Sequence[Sequence[str]], column_indices: Sequence[int], name: str) -> np.ndarray:
    """Return the columns as numbers of shape (record_count, column_count); NaN marks an empty cell."""
    texts = [record[index].removesuffix("%").strip() for record in rows[1:] for index in column_indices]
    decimal_mark = infer_decimal_mark(texts[:: len(texts) // MAX_INSPECTED_CELLS + 1])

    def parse_cell(index: int, text: str) -> float:
        if decimal_mark and PLAIN_NUMBER_PATTERNS[decimal_mark].fullmatch(text):
            return float(text.replace(",", "."))
        value = math.nan if is_null_text(text) else parse_number(text, decimal_mark)
        if value is None:
            row_index, column_index = divmod(index, len(column_indices))
            raise HyperVegError(
                tr(
                    "LIBRARY '{layer}' has '{value}' in row {row}, column '{column}'; expected a number "
                    "without a thousands separator.",
                    layer=name,
                    value=text,
                    row=row_index + 2,
                    column=rows[0][column_indices[column_index]],
                )
            )
        return value

    values = np.array([parse_cell(index, text) for index, text in enumerate(texts)])
    # "1.234" among integers up to 999 is 1234, but 1.234 among percentages.
    if not decimal_mark and any("." in text for text in texts) and np.nanmax(values) > 100:
        decimal_mark = ","
        values = np.array([parse_cell(index, text) for index, text in enumerate(texts)])
    return values.reshape(len(rows) - 1, -1)
