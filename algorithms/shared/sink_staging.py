"""A vector output is written under a temporary name, and replaces its destination once it reads back.

`write_features` writes to a Processing destination string, and returns the layer's URI and feature count.
"""

import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsDataSourceUri

from ...core.errors import Cancelled, HyperVegError
from ...core.i18n import tr
from ...core.output.vector_writer import finalize_vector_file
from ...core.output.verification import verify_vector
from ...core.raster.gdal_errors import translate_gdal_errors
from ...core.runtime.output_transaction import OutputTransaction

WriteFeatures = Callable[[str], tuple[str, int]]


def write_staged_file(
    transaction: OutputTransaction, qml: str, destination: str, write_features: WriteFeatures
) -> str:
    """Stage the file `destination` with the style `qml` in `transaction`, and return the layer's URI."""
    staged_directory = (staged_path := transaction.stage_file(destination)).parent
    staged_uri, feature_count = write_features(str(staged_path))
    # QGIS adds an extension to a path that has none.
    finalize_vector_file(transaction, Path(staged_uri.partition("|")[0]), feature_count, qml)
    return destination + staged_uri.partition(staged_directory.name)[2][1 + len(Path(destination).name) :]


def write_staged_table(destination: str, write_features: WriteFeatures) -> str:
    """Replace the table of an "ogr:dbname=... table=..." destination, and return the layer's URI.

    The database is changed in place, since it may hold other layers that are open.
    """
    uri = QgsDataSourceUri(destination.removeprefix("ogr:"))
    path, table = Path(uri.database()), uri.table()
    error_message = tr("The output '{path}' cannot be written.", path=destination)
    if not table or path.suffix.lower() != ".gpkg":
        layer_uri, feature_count = write_features(destination)
        with translate_gdal_errors(error_message):
            verify_vector(path, feature_count)
        return layer_uri
    staged_table = f"hyperveg_{uuid.uuid4().hex[:8]}"
    uri.setDataSource("", staged_table, uri.geometryColumn())
    is_new_file = not path.exists()
    try:
        layer_uri, feature_count = write_features(f"ogr:{uri.uri()}")
        with translate_gdal_errors(error_message):
            verify_vector(path, feature_count, staged_table)
        _replace_table(path, staged_table, table, error_message)
    except (Cancelled, HyperVegError):
        if is_new_file:
            path.unlink(missing_ok=True)
        else:
            # On a full disk SQLite may have no space even for DROP TABLE, and the staged table remains.
            with suppress(HyperVegError), translate_gdal_errors(error_message):
                if dataset := gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE):
                    dataset.ExecuteSQL(f"DROP TABLE {staged_table}")
        raise
    return layer_uri.replace(staged_table, table)


def _replace_table(path: Path, staged_table: str, table: str, error_message: str) -> None:
    """Drop `table` and give its name to `staged_table`, in one transaction."""
    quoted_table = '"' + table.replace('"', '""') + '"'
    with translate_gdal_errors(error_message):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR)
    try:
        with translate_gdal_errors(error_message):
            dataset.StartTransaction()
            if dataset.GetLayerByName(table) is not None:
                dataset.ExecuteSQL(f"DROP TABLE {quoted_table}")
            dataset.ExecuteSQL(f"ALTER TABLE {staged_table} RENAME TO {quoted_table}")
        with translate_gdal_errors(error_message):
            dataset.CommitTransaction()
    finally:
        # Closing rolls back a transaction that was not committed.
        del dataset
