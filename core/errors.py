"""Exceptions, and the checks and messages that several packages share."""

from .i18n import tr


class HyperVegError(Exception):
    """An error that the user can correct. The message names the cause."""


class ModelFormatError(ValueError):
    """A value in a model file is invalid. The message names its key."""


class Cancelled(Exception):
    """The user cancelled the run."""


def check_range(name: str, value: float, minimum: float, maximum: float) -> None:
    if not minimum <= value <= maximum:
        raise HyperVegError(
            tr(
                "{name} must be from {minimum:.10g} to {maximum:.10g}, not {value:.10g}.",
                name=name,
                minimum=minimum,
                maximum=maximum,
                value=value,
            )
        )


def build_missing_field_error(layer: str, field: str, fields: list[str]) -> HyperVegError:
    return HyperVegError(
        tr(
            "Layer '{layer}' has no field '{field}'. Its fields are: {names}.",
            layer=layer,
            field=field,
            names=", ".join(fields),
        )
    )


def build_web_layer_error(name: str) -> HyperVegError:
    return HyperVegError(
        tr(
            "'{layer}' is a web layer or is not read by GDAL. Export its pixel values to a GeoTIFF first.",
            layer=name,
        )
    )


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise HyperVegError(
            tr(
                "{name} must be one of {choices}, not '{value}'.",
                name=name,
                choices=", ".join(choices),
                value=value,
            )
        )
