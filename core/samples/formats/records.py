"""The format-independent content of a file of field data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from osgeo import ogr


class SampleRecord(NamedTuple):
    number: int  # of the row in a table, else of the feature, from 1
    geometry: ogr.Geometry | None
    values: Mapping[str, object]  # by field name


@dataclass(frozen=True)
class SampleRecords:
    crs: str
    records: Sequence[SampleRecord]
    # Fields of the format itself that may hold the class, in order of preference.
    fallback_class_fields: Sequence[str] = ()
    colors: Mapping[str, str] = field(default_factory=dict)  # "#rrggbb" by label
    decimal_mark: str = ""  # "." or "," if the file shows which it uses


def make_unique_names(names: Sequence[str], reserved_names: Sequence[str] = ()) -> list[str]:
    """Add a numeric suffix to each name that repeats an earlier or a reserved one, in any letter case."""
    used_keys, unique_names = {name.casefold() for name in reserved_names}, []
    for name in names:
        unique_name, suffix = name, 1
        while unique_name.casefold() in used_keys:
            suffix += 1
            unique_name = f"{name}_{suffix}"
        used_keys.add(unique_name.casefold())
        unique_names.append(unique_name)
    return unique_names
