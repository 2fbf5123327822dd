"""Matching of map classes to reference classes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.legend import MapClass, has_text_labels


@dataclass(frozen=True)
class ClassMatch:
    """One row and column of the confusion matrix. Map classes that share a name share it."""

    mapped: list[MapClass]
    reference: list[MapClass]

    @property
    def name(self) -> str:
        classes = self.mapped + self.reference
        return next((item.name for item in classes if has_text_labels([item])), classes[0].name)

    @property
    def is_unclassified(self) -> bool:
        """Return whether this is the row of the pixels that the map left without a class: all are errors."""
        return not self.reference and self.mapped[0].is_unclassified


def match_classes(
    mapped: Sequence[MapClass], reference: Sequence[MapClass], by_name: bool
) -> list[ClassMatch]:
    """Match classes by name or by code. Map classes come first, then reference-only classes."""
    matches: dict[object, ClassMatch] = {}
    for item in mapped:
        matches.setdefault(item.key if by_name else item.code, ClassMatch([], [])).mapped.append(item)
    for item in reference:
        matches.setdefault(item.key if by_name else item.code, ClassMatch([], [])).reference.append(item)
    return list(matches.values())


def convert_codes_to_indices(codes: np.ndarray, class_lists: Sequence[Sequence[MapClass]]) -> np.ndarray:
    """Return for each code the index of the list in `class_lists` that contains its class."""
    index_by_code = {item.code: index for index, classes in enumerate(class_lists) for item in classes}
    return np.array([index_by_code[code] for code in codes.tolist()], np.int64)


def check_classes_match(matches: Sequence[ClassMatch], map_name: str, reference_name: str) -> None:
    if not any(match.mapped and match.reference for match in matches):
        names = [item.name for match in matches for item in match.mapped]
        raise create_mismatch_error(map_name, reference_name, names)


def create_mismatch_error(map_name: str, reference_name: str, class_names: Sequence[str]) -> HyperVegError:
    return HyperVegError(
        tr(
            "No class of the reference '{reference}' matches a class of INPUT '{layer}', whose class "
            "names are: {names}. Set CLASS_FIELD to a field with those names or the map's codes.",
            reference=reference_name,
            layer=map_name,
            names=", ".join(class_names) or tr("none"),
        )
    )
