import numpy as np
import pytest
from osgeo import gdal, ogr
from scipy import ndimage
from support import create_crs, create_layer, read_raster, write_raster

from hyperveg.core.api import Cancelled, HyperVegError, RasterSource, Run, assess_map, generalize_map
from hyperveg.core.raster import patch_map

PIXEL_HECTARES = 0.09


def create_noisy_map(seed, shape=(45, 70)):
    rng = np.random.default_rng(seed)
    codes = (ndimage.gaussian_filter(rng.normal(size=(4, *shape)), (0, 1, 1)).argmax(axis=0)).astype(np.uint8)
    return np.where(rng.random(shape) < 0.3, rng.choice(np.uint8([0, 1, 2, 3, 255]), shape), codes)


def label_patches(codes):
    labels = np.zeros(codes.shape, int)
    for code in np.setdiff1d(codes, [255]):
        class_labels = ndimage.label(codes == code)[0]
        labels += np.where(class_labels, class_labels + labels.max(), 0)
    return labels


def generalize_codes(tmp_path, rows, pixel_count, names=()):
    path = write_raster(tmp_path / "map.tif", np.array(rows, np.uint8), nodata=255)
    generalize_map(
        RasterSource(path, class_names=dict(enumerate(names))),
        tmp_path / "out.tif",
        pixel_count * PIXEL_HECTARES,
    )
    return read_raster(tmp_path / "out.tif").tolist()


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("seed", "pixel_count", "tile_size"), [(0, 0, 16), (1, 3, 512), (2, 6, 23), (3, 300, 11)]
)
def test_generalize_map_matches_independent_labeling(tmp_path, monkeypatch, seed, pixel_count, tile_size):
    monkeypatch.setattr(patch_map, "TILE_SIZE", tile_size)
    codes = create_noisy_map(seed)
    confidence = np.random.default_rng(seed).random(codes.shape, np.float32)
    result = generalize_map(
        write_raster(tmp_path / "map.tif", codes, nodata=255),
        tmp_path / "out.tif",
        pixel_count * PIXEL_HECTARES,
        tmp_path / "out.gpkg",
        write_raster(tmp_path / "confidence.tif", confidence),
    )
    actual, input_labels = read_raster(tmp_path / "out.tif"), label_patches(codes)
    np.testing.assert_array_equal(actual == 255, codes == 255)
    is_large = np.bincount(input_labels.ravel())[input_labels] >= pixel_count
    np.testing.assert_array_equal(actual[is_large], codes[is_large])
    labels, islands = label_patches(actual), ndimage.label(codes != 255)[0]
    sizes = np.bincount(labels.ravel())
    assert (sizes[labels] >= np.minimum(pixel_count, np.bincount(islands.ravel())[islands]))[
        codes != 255
    ].all()
    assert (result.patch_count, result.small_patch_count) == (labels.max(), (sizes[1:] < pixel_count).sum())
    assert result.hectares == pytest.approx(
        {code: (actual == code).sum() * PIXEL_HECTARES for code in range(4)}
    )

    dataset = ogr.Open(str(tmp_path / "out.gpkg"))
    rasterized = gdal.Translate("", str(tmp_path / "out.tif"), format="MEM", outputType=gdal.GDT_Int32)
    rasterized.GetRasterBand(1).Fill(0)
    for feature in (features := list(dataset.GetLayer(0))):
        assert feature.GetGeometryRef().IsValid()
        assert feature.GetGeometryRef().GetArea() / 1e4 == pytest.approx(feature["hectares"])
    query = dataset.ExecuteSQL("SELECT geom, fid + 0 AS number FROM out")
    gdal.RasterizeLayer(rasterized, [1], query, options=["ATTRIBUTE=number"])
    dataset.ReleaseResultSet(query)
    feature_ids = rasterized.ReadAsArray()
    assert len(features) == labels.max()
    for feature in features:
        pixel_mask = feature_ids == feature.GetFID()
        np.testing.assert_array_equal(pixel_mask, labels == labels[pixel_mask][0])
        assert feature["code"] == actual[pixel_mask][0]
        assert feature["confidence"] == pytest.approx(confidence[pixel_mask].mean(), abs=1e-4)


def test_generalize_map_merges_along_longest_border_not_into_largest_neighbor(tmp_path):
    rows = [[1, 1, 1, 1, 2, 2], [1, 1, 1, 3, 3, 2], [1, 1, 255, 2, 2, 2], [1, 1, 1, 1, 1, 1]]
    assert generalize_codes(tmp_path, rows, 3)[1] == [1, 1, 1, 2, 2, 2]


def test_generalize_map_keeps_patch_of_exactly_min_area(tmp_path):
    assert generalize_codes(tmp_path, [[1] * 9 + [2] * 7], 7) == [[1] * 9 + [2] * 7]


def test_generalize_map_prefers_classes_to_unclassified(tmp_path):
    rows = [
        [0, 0, 0, 0, 0, 1, 1, 1],
        [0, 2, 0, 0, 2, 1, 0, 1],
        [0, 0, 0, 0, 0, 1, 1, 1],
    ]
    assert generalize_codes(tmp_path, rows, 2, ["Unclassified", "crop", "tree"])[1] == [
        0,
        0,
        0,
        0,
        1,
        1,
        1,
        1,
    ]


def test_generalize_map_measures_ground_area_in_geographic_crs(tmp_path):
    codes = np.ones((61, 3), np.int16)
    codes[[0, 60], 1] = 2
    # A pixel of one degree covers 0.61 million hectares at 60 degrees north, and 1.23 at the equator.
    wkt = create_crs("EPSG:4326").ExportToWkt()
    path = write_raster(tmp_path / "map.tif", codes, transform=(0, 1, 0, 61, 0, -1), wkt=wkt)
    generalize_map(path, tmp_path / "out.tif", 1e6)
    assert read_raster(tmp_path / "out.tif")[[0, 60], 1].tolist() == [1, 2]


def test_generalize_map_keeps_code_255_without_nodata(tmp_path):
    generalize_map(write_raster(tmp_path / "map.tif", np.uint8([[255, 255, 0]])), tmp_path / "out.tif", 0.1)
    dataset = gdal.Open(str(tmp_path / "out.tif"))
    assert (dataset.ReadAsArray().tolist(), dataset.GetRasterBand(1).GetNoDataValue()) == ([[255] * 3], 254)


def test_generalize_map_keeps_legend_and_training_record(synthetic_scene, tmp_path):
    synthetic_scene.classify(tmp_path)
    generalize_map(tmp_path / "map.tif", tmp_path / "out.tif")
    expected, actual = (gdal.Info(str(tmp_path / name), format="json") for name in ("map.tif", "out.tif"))
    assert actual.get("rat") == expected.get("rat")
    for key in ("metadata", "noDataValue", "type", "rat"):
        assert actual["bands"][0].get(key) == expected["bands"][0].get(key)
    assert "HYPERVEG_TRAINING_PIXELS" in actual["bands"][0]["metadata"][""]
    assert (tmp_path / "out.qml").read_text() == (tmp_path / "map.qml").read_text()
    assert assess_map(tmp_path / "out.tif", create_layer(synthetic_scene.rows)).overall_accuracy == 1


def test_generalize_map_writes_nothing_when_cancelled_among_polygons(tmp_path, listener):
    path = write_raster(tmp_path / "map.tif", create_noisy_map(0))
    listener.cancelled = lambda: "Writing the polygons" in listener.stages
    with pytest.raises(Cancelled):
        generalize_map(path, tmp_path / "out.tif", polygons=tmp_path / "out.gpkg", run=Run(listener))
    assert [file.name for file in tmp_path.iterdir()] == ["map.tif"]


def test_generalize_map_rejects_invalid_inputs(synthetic_scene, tmp_path):
    codes = create_noisy_map(0)
    path = write_raster(tmp_path / "map.tif", codes)
    for classified, arguments, message in [
        (synthetic_scene.cube, {}, "6 bands"),
        (synthetic_scene.pan, {}, "not a classified raster"),
        (write_raster(tmp_path / "local.tif", codes, wkt=""), {}, "no CRS"),
        (path, {"min_area": -1}, "MIN_AREA"),
        (path, {"confidence": synthetic_scene.cube}, "CONFIDENCE 'cube.tif' has 6 bands"),
    ]:
        with pytest.raises(HyperVegError, match=message):
            generalize_map(classified, tmp_path / "out.tif", **arguments)
