"""Calling GDAL without changing its process-wide settings, which belong to QGIS."""

from collections.abc import Iterator
from contextlib import contextmanager

from osgeo import gdal

from ..errors import HyperVegError


@contextmanager
def translate_gdal_errors(error_message: str, raise_on_warning: bool = False) -> Iterator[None]:
    """Raise HyperVegError with `error_message` and GDAL's reason, whether or not GDAL's exceptions are on."""
    failures: list[str] = []

    def collect_failure(level: int, _error_code: int, message: str) -> None:
        if level >= (gdal.CE_Warning if raise_on_warning else gdal.CE_Failure):
            failures.append(message)

    gdal.PushErrorHandler(collect_failure)
    try:
        yield
    except RuntimeError as error:
        failures.append(str(error))
    finally:
        gdal.PopErrorHandler()
    if failures:
        raise HyperVegError(f"{error_message} ({failures[0].strip()})")
