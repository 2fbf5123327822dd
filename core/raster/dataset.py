"""Opening and validation of raster datasets."""

from __future__ import annotations

from collections.abc import Sequence

from osgeo import gdal

from ..errors import HyperVegError, build_web_layer_error
from ..i18n import tr
from ..settings.inputs import MAX_BANDS
from .gdal_errors import translate_gdal_errors
from .grid import Grid
from .products import reject_product

WEB_DRIVERS = {"WMS", "WMTS", "WCS", "OGCAPI"}
# QGIS draws an image without georeference below the x axis, one unit to a pixel.
NO_GEOREFERENCE = (0.0, 1.0, 0.0, 0.0, 0.0, -1.0)


def open_dataset(path: str, name: str, open_options: Sequence[str] = ()) -> gdal.Dataset:
    """Open a raster, rejecting web services and subdataset containers. Errors use the layer `name`."""
    with translate_gdal_errors(tr("Raster '{layer}' cannot be opened.", layer=name)):
        dataset = gdal.OpenEx(path, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, open_options=list(open_options))
    if dataset.GetDriver().ShortName in WEB_DRIVERS:
        raise build_web_layer_error(name)
    if not dataset.RasterCount:
        raise HyperVegError(
            tr(
                "'{layer}' holds several rasters. Choose one of: {names}.",
                layer=name,
                names=", ".join(subdataset for subdataset, _ in dataset.GetSubDatasets()),
            )
        )
    if dataset.RasterCount > MAX_BANDS:
        raise HyperVegError(
            tr(
                "'{layer}' has {count} bands. The limit is {limit}.",
                layer=name,
                count=dataset.RasterCount,
                limit=MAX_BANDS,
            )
        )
    return dataset


def open_plain_dataset(path: str, name: str, open_options: Sequence[str] = ()) -> gdal.Dataset:
    """Open a raster as `open_dataset` does, but reject a sensor product that has to be imported first."""
    try:
        dataset = open_dataset(path, name, open_options)
    except HyperVegError:
        reject_product(path)
        raise
    # Where GDAL finds no grid in an HDF5 product, it may also take the wrong axis for the bands.
    if not (dataset.GetGeoTransform(can_return_null=True) and dataset.GetProjection()):
        reject_product(path, is_readable=True)
    return dataset


def read_grid(dataset: gdal.Dataset, name: str, crs: str | None) -> Grid:
    """Return the dataset's grid, rejecting ungridded images. `crs` overrides the file's CRS."""
    transform = dataset.GetGeoTransform(can_return_null=True)
    if transform == (0, 1, 0, 0, 0, 1):
        transform = None
    if not transform and dataset.GetMetadata("GEOLOCATION"):
        raise HyperVegError(
            tr(
                "'{layer}' is a swath with geolocation arrays, not a grid. Warp it with Import a scene "
                "(hyperveg:importscene).",
                layer=name,
            )
        )
    if not transform and (dataset.GetGCPCount() or dataset.GetMetadata("RPC")):
        raise HyperVegError(
            tr(
                "'{layer}' is placed by RPCs or control points, not on a grid. Warp it with Import a scene "
                "(hyperveg:importscene).",
                layer=name,
            )
        )
    if not transform:
        transform = NO_GEOREFERENCE
    return Grid(tuple(transform), dataset.RasterYSize, dataset.RasterXSize, crs or dataset.GetProjection())
