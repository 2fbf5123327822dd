"""Checks of the arrays that are read from a model file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import ModelFormatError
from ..i18n import tr


def get_array(arrays: Mapping[str, Any], key: str, shape: tuple[int | None, ...]) -> np.ndarray:
    """Return `arrays[key]`, which must have `shape`. None stands for any length above 0."""
    array = np.asarray(arrays[key])
    if array.ndim != len(shape) or not all(
        actual > 0 if expected is None else actual == expected for actual, expected in zip(array.shape, shape)
    ):
        raise ModelFormatError(
            tr("{key} has shape {actual}; expected {expected}.", key=key, actual=array.shape, expected=shape)
        )
    return array


def get_integer_array(
    arrays: Mapping[str, Any], key: str, shape: tuple[int | None, ...], minimum: int, maximum: int
) -> np.ndarray:
    """Return `arrays[key]` as `get_array` does. It must hold integers from `minimum` to `maximum`."""
    array = get_array(arrays, key, shape)
    if array.dtype.kind != "i" or array.min() < minimum or array.max() > maximum:
        raise ModelFormatError(
            tr(
                "{key} must hold integers from {minimum} to {maximum}.",
                key=key,
                minimum=minimum,
                maximum=maximum,
            )
        )
    return array


def check_ascending(key: str, values: np.ndarray) -> None:
    if (np.diff(values) <= 0).any():
        raise ModelFormatError(tr("{key} must be in ascending order.", key=key))
