import shutil

import pytest
from file_limits import limit_file_size, read_files
from osgeo import ogr
from qgis.core import QgsProcessingException, QgsProcessingOutputLayerDefinition, QgsVectorLayer


@pytest.fixture
def split_samples(run_algorithm, synthetic_scene):
    return lambda **parameters: run_algorithm(
        "splitsamples", INPUT=synthetic_scene.samples, CLASS_FIELD="class", **parameters
    )


def count_features_by_layer(path):
    dataset = ogr.Open(str(path))
    return {layer.GetName(): sum(1 for _ in layer) for layer in dataset}


@pytest.mark.parametrize("extension", ["gpkg", "shp", "geojson", "csv", "kml", "fgb"])
def test_write_sink_preserves_existing_file_on_write_failure(split_samples, tmp_path, extension):
    path = tmp_path / f"a.{extension}"
    assert split_samples(TRAINING=path)["TRAINING"] == str(path)
    assert list(count_features_by_layer(path).values()) == [18]
    expected = read_files(tmp_path)
    largest_size = max(map(len, expected.values()))
    for size in (largest_size - 1, largest_size // 2):
        with pytest.raises(QgsProcessingException, match=path.name), limit_file_size(size):
            split_samples(TRAINING=path)
        assert read_files(tmp_path) == expected


def test_write_sink_replaces_table_only_after_complete_write(split_samples, synthetic_scene, tmp_path):
    path = shutil.copy(synthetic_scene.samples, tmp_path / "a.gpkg")
    destination = f"ogr:dbname='{path}' table=\"训练 set\" (geom)"
    for _ in range(2):
        split_samples(TRAINING=destination)
        assert count_features_by_layer(path) == {"samples": 36, "训练 set": 18}
    for extra_bytes in (0, 4096, 12288):
        with pytest.raises(QgsProcessingException), limit_file_size(path.stat().st_size + extra_bytes):
            split_samples(TRAINING=destination, VALIDATION_SHARE=0)
        assert count_features_by_layer(path).items() >= {"samples": 36, "训练 set": 18}.items()
    layer = QgsVectorLayer(split_samples(TRAINING=destination, VALIDATION_SHARE=0)["TRAINING"])
    assert len(list(layer.getFeatures(layer.extent()))) == 36
    assert count_features_by_layer(path).items() >= {"samples": 36, "训练 set": 36}.items()


def test_write_sink_loads_destination_on_completion(split_samples, tmp_path, project, context):
    split_samples(TRAINING=QgsProcessingOutputLayerDefinition(str(tmp_path / "new" / "a"), project))
    assert list(context.layersToLoadOnCompletion()) == [str(tmp_path / "new" / "a.gpkg")]
    assert count_features_by_layer(tmp_path / "new" / "a.gpkg") == {"a": 18}


def test_write_sink_deletes_stale_spatial_index(split_samples, tmp_path):
    (tmp_path / "a.qix").touch()
    split_samples(TRAINING=tmp_path / "a.shp")
    assert not (tmp_path / "a.qix").exists()


def test_failed_run_leaves_no_directory(split_samples, tmp_path):
    path = tmp_path / "new" / "a.gpkg"
    with pytest.raises(QgsProcessingException, match=r"a\.gpkg"):
        split_samples(TRAINING=path, VALIDATION=path)
    assert list(tmp_path.iterdir()) == []


def test_split_samples_replaces_both_files_or_neither(split_samples, tmp_path):
    paths = {"TRAINING": tmp_path / "a.csv", "VALIDATION": tmp_path / "b.gpkg"}
    split_samples(**paths)
    expected = read_files(tmp_path)
    with pytest.raises(QgsProcessingException, match=r"b\.gpkg"), limit_file_size(10_000):
        split_samples(**paths, SEED=1)
    assert read_files(tmp_path) == expected
