"""Choosing the reader of a product."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.products import get_product_path, identify_sensor
from .ahsi import read_ahsi
from .aviris import read_aviris
from .desis import read_desis
from .emit import read_emit
from .enmap import read_enmap
from .generic import read_generic
from .hyperion import read_hyperion
from .neon import read_neon
from .prisma import read_prisma
from .product import ImportContext, Product
from .tanager import read_tanager

# The keys are those that `identify_sensor` returns.
READERS: dict[str, Callable[[Path, ImportContext], Product]] = {
    "AHSI": read_ahsi,
    "AVIRIS": read_aviris,
    "DESIS": read_desis,
    "EMIT": read_emit,
    "EnMAP": read_enmap,
    "Hyperion": read_hyperion,
    "NEON": read_neon,
    "PRISMA": read_prisma,
    "Tanager": read_tanager,
}
ARCHIVE_SUFFIXES = {".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"}


def open_product(dataset_name: str, context: ImportContext) -> Product:
    """Open the product that a file or a subdataset belongs to."""
    path = get_product_path(dataset_name).absolute()
    if not path.is_file():
        raise HyperVegError(tr("INPUT '{path}' is not a file.", path=dataset_name))
    if path.suffix.lower() in ARCHIVE_SUFFIXES:
        raise HyperVegError(
            tr("INPUT '{path}' is an archive. Extract it, and choose a file in it.", path=path)
        )
    sensor = identify_sensor(path)
    return READERS[sensor](path, context) if sensor else read_generic(dataset_name, context)
