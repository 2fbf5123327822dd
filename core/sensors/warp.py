"""Warping a swath to its UTM zone, by nearest neighbor so that spectra stay unmixed."""

from __future__ import annotations

import uuid
import weakref
from functools import cached_property
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array, osr

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.crs import convert_epsg_to_wkt, reproject_points
from ..raster.gdal_errors import translate_gdal_errors
from ..raster.grid import Grid
from .cubes import Cube

LATTICE_SIZE = 65  # points along each axis that locate and measure the swath
NOMINAL_SIZE_TOLERANCE = 0.2


class SwathWarp:
    """The mapping from the pixels of `dataset` to `grid`. `options` are GDAL's transformer options.

    The pixel size is `nominal_pixel_size` (meters) if the measured size is close to it, so that scenes of
    one sensor share a grid, and otherwise the measured size to two digits.
    """

    def __init__(
        self, dataset: gdal.Dataset, name: str, options: list[str], nominal_pixel_size: float = 0
    ) -> None:
        self._dataset, self._options = dataset, options
        self._error_message = tr("The georeference of '{path}' is invalid.", path=name)
        self.grid = self._compute_grid(nominal_pixel_size)

    @classmethod
    def from_coordinates(
        cls, longitudes: np.ndarray, latitudes: np.ndarray, cube: Cube, nominal_pixel_size: float
    ) -> SwathWarp:
        """Create a warp from the WGS 84 position of each pixel center, both of shape (height, width)."""
        is_valid = (np.abs(longitudes) <= 360) & (np.abs(latitudes) <= 90)
        if is_valid.shape != cube.shape[1:] or not is_valid.any():
            raise HyperVegError(tr("The georeference of '{path}' is invalid.", path=cube.name))
        path = f"/vsimem/hyperveg-{uuid.uuid4().hex}.tif"
        # GDAL leaves gaps along the antimeridian, so longitudes are counted from a meridian in the scene.
        meridian = round(float(longitudes.flat[is_valid.argmax()]))
        longitudes = (longitudes.astype(float) - meridian + 180) % 360 - 180
        crs = osr.SpatialReference()
        crs.ImportFromProj4(f"+proj=longlat +datum=WGS84 +pm={meridian}")
        coordinates = gdal_array.OpenArray(np.where(is_valid, [longitudes, latitudes], -9999.0))
        gdal.Translate(path, coordinates, noData=-9999)
        items = {"X_DATASET": path, "X_BAND": "1", "Y_DATASET": path, "Y_BAND": "2"}
        items |= {"PIXEL_OFFSET": "0", "LINE_OFFSET": "0", "PIXEL_STEP": "1", "LINE_STEP": "1"}
        items |= {"SRS": crs.ExportToWkt(), "GEOREFERENCING_CONVENTION": "PIXEL_CENTER"}
        dataset = gdal.GetDriverByName("VRT").Create("", *longitudes.shape[::-1], 1)
        dataset.SetMetadata(items, "GEOLOCATION")
        weakref.finalize(dataset, gdal.Unlink, path)
        return cls(dataset, cube.name, ["METHOD=GEOLOC_ARRAY"], nominal_pixel_size)

    @cached_property
    def lookup_table(self) -> np.ndarray:
        """Return the flat index of the swath pixel under each pixel of `grid`, or -1 outside the swath.

        Warping indices once and gathering every band is much faster than warping each band.
        """
        height, width = self._dataset.RasterYSize, self._dataset.RasterXSize
        indices = gdal_array.OpenArray(np.arange(height * width, dtype=np.int32).reshape(height, width))
        for domain in ("RPC", "GEOLOCATION"):
            indices.SetMetadata(self._dataset.GetMetadata(domain), domain)
        # Terrain makes the mapping nonlinear, so GDAL must not interpolate it.
        return self.warp_dataset(indices, format="MEM", dstNodata=-1, errorThreshold=0).ReadAsArray()

    def warp_mask(self, mask: np.ndarray) -> np.ndarray:
        """Return the boolean swath `mask` on `grid`."""
        return mask.take(self.lookup_table) & (self.lookup_table >= 0)

    def warp_dataset(self, dataset: gdal.Dataset, **options: Any) -> gdal.Dataset:
        """Return `dataset` on `grid`. `options` are those of `gdal.Warp`."""
        west, size, _, north, _, _ = self.grid.transform
        bounds = (west, north - size * self.grid.height, west + size * self.grid.width, north)
        options.update(outputBounds=bounds, width=self.grid.width, height=self.grid.height)
        with translate_gdal_errors(self._error_message):
            return gdal.Warp("", dataset, dstSRS=self.grid.crs, transformerOptions=self._options, **options)

    def _compute_grid(self, nominal_pixel_size: float) -> Grid:
        height, width = self._dataset.RasterYSize, self._dataset.RasterXSize
        with translate_gdal_errors(self._error_message):
            lattice = locate_lattice(self._dataset, self._options)
        is_valid = np.isfinite(lattice).all(axis=2)
        if not (is_valid[1:, 1:] & is_valid[:-1, 1:] & is_valid[1:, :-1]).any():
            raise HyperVegError(self._error_message)
        longitude, latitude = _find_center(lattice[is_valid])
        crs = convert_epsg_to_wkt((32601 if latitude >= 0 else 32701) + int((longitude + 180) % 360 // 6))
        lattice[is_valid] = reproject_points(lattice[is_valid], convert_epsg_to_wkt(4326), crs)
        down, right = np.diff(lattice, axis=0)[:, 1:], np.diff(lattice, axis=1)[1:]
        cell_area = np.nanmedian(np.abs(down[..., 0] * right[..., 1] - down[..., 1] * right[..., 0]))
        size = float(np.sqrt(cell_area * (LATTICE_SIZE - 1) ** 2 / (height * width)))
        if not size > 0:
            raise HyperVegError(self._error_message)
        is_nominal = abs(size - nominal_pixel_size) < NOMINAL_SIZE_TOLERANCE * nominal_pixel_size
        size = nominal_pixel_size if is_nominal else float(f"{size:.2g}")
        west, south = np.floor(lattice[is_valid].min(axis=0) / size).astype(int).tolist()
        east, north = np.ceil(lattice[is_valid].max(axis=0) / size).astype(int).tolist()
        # A corrupt coordinate would otherwise ask for a raster the size of a continent.
        if max(east - west, north - south) > 10 * (height + width):
            raise HyperVegError(self._error_message)
        return Grid((west * size, size, 0, north * size, 0, -size), north - south, east - west, crs)


def locate_lattice(dataset: gdal.Dataset, options: list[str]) -> np.ndarray:
    """Return (longitude, latitude), or NaN, at evenly spaced points: (LATTICE_SIZE, LATTICE_SIZE, 2)."""
    fractions = np.linspace(0, 1, LATTICE_SIZE)
    positions = np.dstack(np.meshgrid(fractions * dataset.RasterXSize, fractions * dataset.RasterYSize))
    transformer = gdal.Transformer(dataset, None, [*options, f"DST_SRS={convert_epsg_to_wkt(4326)}"])
    if not transformer.this:
        raise RuntimeError(gdal.GetLastErrorMsg())
    points, is_valid = transformer.TransformPoints(0, positions.reshape(-1, 2).tolist())
    return np.where(np.array(is_valid, bool)[:, None], np.array(points)[:, :2], np.nan).reshape(
        positions.shape
    )


def _find_center(points: np.ndarray) -> tuple[float, float]:
    """Return the mean (longitude, latitude). A circular mean also holds across the antimeridian."""
    longitude = np.angle(np.exp(1j * np.radians(points[:, 0])).mean(), deg=True)
    return float(longitude), float(points[:, 1].mean())
