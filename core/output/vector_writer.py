"""The vector writer. A file is verified before it replaces its destination."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from osgeo import gdal

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.gdal_errors import translate_gdal_errors
from ..runtime.output_transaction import OutputTransaction
from ..settings.feature_table import FeatureTable
from .geopackage import write_geopackage
from .vector_styles import build_vector_style, store_default_style
from .verification import verify_appendable, verify_vector

WriteTable = Callable[[FeatureTable], None]

# The driver and layer creation options of each extension.
FORMATS = {
    ".gpkg": ("GPKG", []),
    ".shp": ("ESRI Shapefile", ["ENCODING=UTF-8"]),
    ".geojson": ("GeoJSON", ["RFC7946=YES", "COORDINATE_PRECISION=9"]),
    ".fgb": ("FlatGeobuf", ["SPATIAL_INDEX=NO"]),  # the index would reorder the features
    ".kml": ("KML", []),
}
SHAPEFILE_SIDECARS = (".prj", ".qpj", ".cpg", ".qix", ".sbn", ".sbx", ".idm", ".ind")


class VectorSink:
    """A destination other than a file path, such as a Processing sink."""

    def stage(self, outputs: OutputTransaction) -> WriteTable:
        raise NotImplementedError


VectorOutput = str | Path | VectorSink | None


def stage_vector_output(outputs: OutputTransaction, destination: VectorOutput) -> WriteTable | None:
    """Validate `destination` before the computation. Return its write function, or None if it is empty."""
    if not destination:
        return None
    if isinstance(destination, VectorSink):
        return destination.stage(outputs)
    path = Path(destination)
    if path.suffix.lower() not in FORMATS:
        raise HyperVegError(
            tr(
                "'{path}' is not a vector format that can be written. Use one of: {extensions}.",
                path=path,
                extensions=", ".join(FORMATS),
            )
        )
    _check_single_layer(path)
    return partial(_write_file, outputs, outputs.stage_file(path))


def finalize_vector_file(
    outputs: OutputTransaction, staged_path: Path, feature_count: int, qml: str = ""
) -> None:
    """Add the style `qml` to a staged file, verify the file, and schedule the removal of old sidecars."""
    path = staged_path.parent.parent / staged_path.name
    with translate_gdal_errors(tr("The output '{path}' cannot be written.", path=path)):
        store_default_style(staged_path, qml)
        verify_appendable(staged_path.parent)
        verify_vector(staged_path, feature_count + (bool(qml) and path.suffix.lower() == ".gpkg"))
    outputs.remove_on_commit(path.with_name(path.name + suffix) for suffix in ("-wal", "-shm"))
    if path.suffix.lower() == ".shp":
        outputs.remove_on_commit(path.with_suffix(suffix) for suffix in SHAPEFILE_SIDECARS)


def _check_single_layer(path: Path) -> None:
    """Reject an existing GeoPackage with layers other than the one that the output replaces."""
    if path.suffix.lower() != ".gpkg" or not path.is_file() or not path.stat().st_size:
        return
    with translate_gdal_errors(tr("The output '{path}' cannot be written.", path=path)):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)
    names = {dataset.GetLayer(index).GetName() for index in range(dataset.GetLayerCount())}
    if len(names - {"layer_styles"}) > 1 or dataset.RasterCount or dataset.GetSubDatasets():
        raise HyperVegError(
            tr(
                "'{path}' exists and may hold other layers, which would be lost. Choose a new file.",
                path=path,
            )
        )


def _write_file(outputs: OutputTransaction, staged_path: Path, table: FeatureTable) -> None:
    path = staged_path.parent.parent / staged_path.name
    with translate_gdal_errors(tr("The output '{path}' cannot be written.", path=path)):
        feature_count = _write_features(staged_path, table)
    finalize_vector_file(outputs, staged_path, feature_count, build_vector_style(table))


def _write_features(path: Path, table: FeatureTable) -> int:
    """Create the file, through a temporary GeoPackage for other formats. Return the number of features."""
    driver_name, options = FORMATS[path.suffix.lower()]
    if driver_name == "GPKG":
        return write_geopackage(path, path.stem, table)
    feature_count = write_geopackage(source_path := path.with_name("unconverted.gpkg"), "features", table)
    gdal.VectorTranslate(
        str(path),
        str(source_path),
        options=["-unsetFid"],
        format=driver_name,
        layerName=path.stem,
        layerCreationOptions=options,
    )
    source_path.unlink()
    return feature_count
