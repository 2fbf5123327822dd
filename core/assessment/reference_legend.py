"""The classes of a reference raster: which codes mean unlabeled, and how the others match the map's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..raster.legend import UNLABELED_NAMES, MapClass, has_text_labels, is_unlabeled_name, normalize_label


def find_unlabeled_codes(reference: Sequence[MapClass], map_names: Mapping[int, str]) -> list[int]:
    """Return the reference codes that mean no label. `map_names` has every class of the map, by code.

    A name decides, unless the map has a class of that name. An unnamed 0 is a label only if the map has
    a class 0.
    """
    map_keys = {normalize_label(name) for name in map_names.values()} - UNLABELED_NAMES
    has_class_zero = 0 in map_names and normalize_label(map_names[0]) not in UNLABELED_NAMES
    return [
        item.code
        for item in reference
        if (is_unlabeled_name(item.code, item.name) and item.key not in map_keys)
        or (item.code == 0 and not has_text_labels([item]) and not has_class_zero)
    ]


def has_common_names(reference: Sequence[MapClass], map_names: Mapping[int, str]) -> bool:
    """Return whether to match by name, since two maps of named classes may number them differently."""
    keys = {item.key for item in reference if has_text_labels([item])}
    return not keys.isdisjoint(map(normalize_label, map_names.values()))
