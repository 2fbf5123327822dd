"""The header row of a plot table, and its coordinate columns."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import HyperVegError
from ...i18n import tr

MAX_HEADER_ROW = 100  # counting the rows that are not empty
# Words in the names of the x and the y column.
GEOGRAPHIC_WORDS = (
    {"longitude", "lon", "long", "lng", "longitud", "längengrad", "经度", "东经"},
    {"latitude", "lat", "latitud", "breitengrad", "纬度", "北纬"},
)
PROJECTED_WORDS = (
    {"x", "easting", "east", "e", "xcoord", "utmx", "utme", "rechtswert", "ostwert", "x坐标"},
    {"y", "northing", "north", "n", "ycoord", "utmy", "utmn", "hochwert", "nordwert", "y坐标"},
)


class Row(NamedTuple):
    number: int
    cells: list[str]


class Header(NamedTuple):
    row_index: int
    x_index: int
    y_index: int
    is_geographic: bool  # whether the columns are named as longitude and latitude


def normalize_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def split_words(name: str) -> list[str]:
    """Split a column name at punctuation, digits and camel case, without any unit in brackets."""
    name = re.sub(r"[(\[].*", "", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name)))
    return re.findall(r"[^\W\d_]+", name.casefold())


def find_header(rows: Sequence[Row], fields: tuple[str, str], prefers_geographic: bool) -> Header | None:
    """Return the first row that names both coordinate columns. `fields` is X_FIELD and Y_FIELD, or ""."""
    word_sets = (GEOGRAPHIC_WORDS, PROJECTED_WORDS)[:: 1 if prefers_geographic else -1]
    candidates = []
    for row_index, row in enumerate(rows[:MAX_HEADER_ROW]):
        for words in word_sets:
            x_indices, y_indices = (_match_columns(row.cells, *axis) for axis in zip(fields, words))
            if x_indices and y_indices and x_indices != y_indices:
                candidates.append((row_index, x_indices, y_indices))
                break
    if not candidates:
        return None

    def precedes_numbers(candidate: tuple[int, list[int], list[int]]) -> bool:
        cells = rows[candidate[0] + 1].cells if candidate[0] + 1 < len(rows) else []
        return all(re.search(r"\d", "".join(cells[index : index + 1])) for index, *_ in candidate[1:])

    # A title may mention the coordinates too.
    row_index, x_indices, y_indices = next(filter(precedes_numbers, candidates), candidates[0])
    names = rows[row_index].cells
    for key, indices in (("X_FIELD", x_indices), ("Y_FIELD", y_indices)):
        if len(indices) > 1:
            raise HyperVegError(
                tr(
                    "Several columns in row {row} could be {key}: {names}. Set {key} to a unique name.",
                    row=rows[row_index].number,
                    key=key,
                    names=", ".join(names[index] for index in indices),
                )
            )
    (x_index,), (y_index,) = x_indices, y_indices
    geographic_words = set.union(*GEOGRAPHIC_WORDS)
    is_geographic = all(geographic_words & set(split_words(names[index])) for index in (x_index, y_index))
    return Header(row_index, x_index, y_index, is_geographic)


def _match_columns(names: Sequence[str], field: str, words: set[str]) -> list[int]:
    if field:
        return [index for index, name in enumerate(names) if normalize_name(name) == normalize_name(field)]
    matches = {index: split_words(name) for index, name in enumerate(names) if words & set(split_words(name))}
    # "N" may be nitrogen or a count, and "lon error" is not "lon".
    ranks = {
        index: (not (words - {"e", "n"}) & set(name_words), len(name_words) > 1)
        for index, name_words in matches.items()
    }
    return [index for index, rank in ranks.items() if rank == min(ranks.values())]
