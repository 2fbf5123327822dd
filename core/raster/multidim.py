"""HDF5 and netCDF files through GDAL's multidimensional API, which keeps the axes in storage order."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from .gdal_errors import translate_gdal_errors

DRIVER_BY_SUFFIX = {".h5": "HDF5", ".hdf5": "HDF5", ".he5": "HDF5", ".nc": "netCDF", ".nc4": "netCDF"}


def format_read_error(path: str | Path) -> str:
    return tr("The product file '{path}' cannot be read. It may be truncated; download it again.", path=path)


class MultidimFile:
    """Groups, arrays and attributes, each addressed by its full name, such as "/location/lon"."""

    def __init__(self, path: Path) -> None:
        self.path = path
        driver_name = DRIVER_BY_SUFFIX[path.suffix.lower()]
        if not gdal.GetDriverByName(driver_name):
            raise HyperVegError(
                tr("'{path}' needs GDAL's {driver} driver, which is missing.", path=path, driver=driver_name)
            )
        self._dataset: gdal.Dataset = None
        try:
            with translate_gdal_errors(format_read_error(path)):
                flags = gdal.OF_MULTIDIM_RASTER | gdal.OF_VERBOSE_ERROR
                self._dataset = gdal.OpenEx(str(path), flags, allowed_drivers=[driver_name])
        except HyperVegError:
            # GDAL also reports HDF-EOS structure text that it cannot parse, and still opens the file.
            if self._dataset is None:
                raise
        self._root = self._dataset.GetRootGroup()

    def __contains__(self, name: str) -> bool:
        return self._find_node(name) is not None

    def list_groups(self, name: str = "/") -> list[str]:
        group = self._find_node(name)
        return list(group.GetGroupNames() or []) if isinstance(group, gdal.Group) else []

    def get_array(self, name: str) -> gdal.MDArray:
        array = self._find_node(name)
        if not isinstance(array, gdal.MDArray):
            raise self._build_missing_item_error(name)
        return array

    def read_array(self, name: str) -> np.ndarray:
        array = self.get_array(name)
        with translate_gdal_errors(format_read_error(self.path)):
            return array.ReadAsArray()

    def read_strings(self, name: str) -> list[str]:
        array = self.get_array(name)
        with translate_gdal_errors(format_read_error(self.path)):
            return array.Read()

    def find_attribute(self, name: str, key: str) -> np.ndarray | None:
        """Return the values of attribute `key` of a group or array, with shape (value_count,), or None."""
        node = self._find_node(name)
        for attribute in (node.GetAttributes() or []) if node else []:
            if attribute.GetName() == key:
                is_string = attribute.GetDataType().GetClass() == gdal.GEDTC_STRING
                return np.array(attribute.ReadAsStringArray() if is_string else attribute.ReadAsDoubleArray())
        return None

    def read_attribute(self, name: str, key: str) -> np.ndarray:
        values = self.find_attribute(name, key)
        if values is None:
            raise self._build_missing_item_error(f"{name.rstrip('/')}/{key}")
        return values

    def _find_node(self, name: str) -> Any:
        node = self._root
        for part in filter(None, name.split("/")):
            if isinstance(node, gdal.Group) and part in (node.GetGroupNames() or []):
                node = node.OpenGroup(part)
            elif isinstance(node, gdal.Group) and part in (node.GetMDArrayNames() or []):
                node = node.OpenMDArray(part)
            else:
                return None
        return node

    def _build_missing_item_error(self, name: str) -> HyperVegError:
        return HyperVegError(tr("The product file '{path}' has no item '{name}'.", path=self.path, name=name))
