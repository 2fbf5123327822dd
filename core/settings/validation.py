"""Checks of the arguments of the Python API against their type annotations."""

from __future__ import annotations

import functools
import inspect
import os
import reprlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import is_dataclass
from numbers import Integral, Real
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from ..errors import HyperVegError, check_range
from ..i18n import tr

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")

MAX_SEED = 2**31 - 1
# NumPy's scalars are registered with these abstract classes.
ABSTRACT_TYPES = {int: Integral, float: Real, Path: os.PathLike}
COLLECTION_TYPES = (Sequence, tuple, list, frozenset)


def validate_arguments(
    function: Callable[Parameters, Result], module_name: str
) -> Callable[Parameters, Result]:
    """Wrap `function`, so that an argument of the wrong type or an invalid `seed` raises HyperVegError.

    `module_name` is the module that exports the wrapper, from which pickle imports it.
    """
    signature = inspect.signature(function)

    @functools.wraps(function)
    def call_validated(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        validate_values(function, **signature.bind(*args, **kwargs).arguments)
        return function(*args, **kwargs)

    call_validated.__module__ = module_name
    return call_validated


def validate_fields(instance: Any) -> None:
    """Raise HyperVegError for a field of a dataclass or a named tuple that has the wrong type.

    NumPy integers in a dataclass become Python's, since GDAL rejects them.
    """
    owner: Any = type(instance)
    for name in _get_annotations(owner):
        value = getattr(instance, name)
        _validate_argument(owner, name, value)
        if is_dataclass(instance):
            object.__setattr__(instance, name, _convert_integers(value))


def validate_values(owner: Any, /, **values: object) -> None:
    """Check `values` against the annotations of the parameters of `owner`, a function or a class."""
    for name, value in values.items():
        _validate_argument(owner, name, value)


def _convert_integers(value: Any) -> Any:
    if isinstance(value, Integral) and not isinstance(value, int):
        return int(value)
    is_sequence = type(value) in (list, tuple) or getattr(value, "ndim", 0) == 1
    if is_sequence and len(value) and all(isinstance(item, Integral) for item in value):
        return tuple(map(int, value))
    return value


@functools.cache
def _get_annotations(owner: Any) -> dict[str, Any]:
    """Return the type of each parameter. One whose default is "" also takes None."""
    parameters = inspect.signature(owner).parameters
    return {
        name: annotation | None if parameters[name].default == "" else annotation
        for name, annotation in get_type_hints(owner).items()
        if name in parameters
    }


def _validate_argument(owner: Any, name: str, value: Any) -> None:
    annotation = _get_annotations(owner).get(name, object)
    qualified_name = f"{owner.__qualname__.removesuffix('.__init__')}({name})"
    if not _matches_type(value, annotation) and not (name == "path" and isinstance(value, os.PathLike)):
        expected = _format_type(annotation)
        message = tr(
            "{name} must be {expected}, not {value}.",
            name=qualified_name,
            expected=expected,
            value=reprlib.repr(value),
        )
        if "VectorSource" in expected:
            message += " " + tr("read_vector(path, class_field) returns a VectorSource.")
        raise HyperVegError(message)
    if name == "seed":
        check_range(qualified_name, value, 0, MAX_SEED)


def _matches_type(value: Any, annotation: Any) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return any(_matches_type(value, member) for member in arguments)
    if origin in COLLECTION_TYPES:
        is_collection = isinstance(value, Collection) and not isinstance(value, (str, bytes, Mapping))
        return is_collection and all(_matches_type(item, arguments[0]) for item in value)
    if annotation is bool:
        return not isinstance(value, Collection) and value in (True, False)
    return annotation is Any or isinstance(value, origin or ABSTRACT_TYPES.get(annotation, annotation))


def _format_type(annotation: Any) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return " | ".join(map(_format_type, arguments))
    if origin in COLLECTION_TYPES:
        return f"Sequence[{_format_type(arguments[0])}]"
    return "None" if annotation is NoneType else annotation.__name__
