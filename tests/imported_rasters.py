"""Reading imported rasters with plain GDAL."""

from typing import NamedTuple

import numpy as np
import pytest
from osgeo import gdal, osr

from hyperveg.core.api import Run, import_scene

requires_hdf = pytest.mark.skipif(
    not (gdal.GetDriverByName("HDF5") and gdal.GetDriverByName("netCDF")),
    reason="this GDAL lacks the HDF5 or netCDF driver",
)


class ImportedRaster(NamedTuple):
    result: object
    warnings: list
    values: np.ndarray  # physical values; NaN is nodata
    band_items: list
    transform: tuple
    crs: osr.SpatialReference

    @property
    def epsg_code(self):
        return int(self.crs.GetAuthorityCode(None))

    def get_column(self, key):
        return np.array([float(items[key]) for items in self.band_items])

    def locate_pixel_centers(self):
        """Return the longitudes and latitudes, each of shape (rows, columns)."""
        rows, cols = np.indices(self.values.shape[1:]) + 0.5
        west, size, _, north, _, _ = self.transform
        points = np.column_stack([west + size * cols.ravel(), north - size * rows.ravel()])
        target = osr.SpatialReference()
        target.SetFromUserInput("OGC:CRS84")
        positions = osr.CoordinateTransformation(self.crs, target).TransformPoints(points.tolist())
        return np.array(positions).T[:2].reshape(2, *rows.shape)


def read_imported(path, result=None, warnings=()):
    dataset = gdal.Open(str(path))
    bands = [dataset.GetRasterBand(index + 1) for index in range(dataset.RasterCount)]
    values = [
        np.where(
            band.GetMaskBand().ReadAsArray(),
            band.ReadAsArray() * get_scale(band) + (band.GetOffset() or 0),
            np.nan,
        )
        for band in bands
    ]
    items, crs = [band.GetMetadata() for band in bands], dataset.GetSpatialRef().Clone()
    return ImportedRaster(result, warnings, np.array(values), items, dataset.GetGeoTransform(), crs)


def get_scale(band):
    return 1.0 if band.GetScale() is None else band.GetScale()


def import_and_read(path, output, tile_size=0, **options):
    run = Run(tile_size=tile_size)
    return read_imported(output, import_scene(path, output, run=run, **options), run.warnings)


def check_band_table(actual, product):
    np.testing.assert_allclose(actual.get_column("wavelength"), product.wavelengths)
    np.testing.assert_allclose(actual.get_column("fwhm"), product.fwhm)
    assert tuple(actual.get_column("wavelength")[actual.get_column("bbl") == 0]) == product.bad_wavelengths


def check_nearest_pixels(actual, values, rows, cols):
    """Check that `actual` holds `values` at the swath positions `rows` and `cols`, and nodata outside."""
    # Within rounding of a pixel's edge, either neighbor is right.
    is_unambiguous = (np.abs(rows - rows.round()) > 0.02) & (np.abs(cols - cols.round()) > 0.02)
    padded = np.pad(values.astype(float), ((0, 0), (1, 1), (1, 1)), constant_values=np.nan)
    row_indices = np.clip(np.floor(rows).astype(int) + 1, 0, values.shape[1] + 1)
    col_indices = np.clip(np.floor(cols).astype(int) + 1, 0, values.shape[2] + 1)
    expected = padded[:, row_indices, col_indices]
    assert np.isfinite(expected[0]).sum() > 0.9 * values[0].size
    np.testing.assert_allclose(actual.values[:, is_unambiguous], expected[:, is_unambiguous], rtol=1e-6)
