import pytest
from file_limits import limit_file_size, read_files
from osgeo import ogr
from support import UTM, create_crs, format_box, write_vector

from hyperveg.core.api import HyperVegError, read_vector
from hyperveg.core.output.vector_writer import FORMATS, stage_vector_output
from hyperveg.core.runtime.output_transaction import OutputTransaction
from hyperveg.core.settings.feature_table import FeatureTable, OutputFeature, VectorStyle

ROWS = [("草地 <&>", 2**40, 0.25), ("crop", None, 1.5)] * 20


def write_table(path):
    features = (
        OutputFeature(bytes(ogr.CreateGeometryFromWkt(format_box(-index, 0, 1, 1)).ExportToWkb()), row)
        for index, row in enumerate(ROWS)
    )
    fields, style = {"class": str, "plot": int, "cover": float}, VectorStyle("class", {"crop": "#102030"})
    with OutputTransaction() as outputs:
        stage_vector_output(outputs, path)(FeatureTable("Polygon", UTM, fields, features, style))


@pytest.mark.parametrize("extension", FORMATS)
def test_vector_writer_preserves_values_and_coordinates(tmp_path, extension):
    write_table(tmp_path / f"a{extension}")
    dataset = ogr.Open(str(tmp_path / f"a{extension}"))
    features = list(dataset.GetLayer(0))
    actual = [(row["class"], row["plot"] and int(row["plot"]), row["cover"]) for row in features]
    assert actual == ROWS
    geometry = features[0].GetGeometryRef()
    geometry.TransformTo(create_crs())
    assert geometry.GetEnvelope() == pytest.approx((500_000, 500_030, 3_999_970, 4_000_000), abs=0.01)


@pytest.mark.parametrize("extension", FORMATS)
def test_vector_writer_preserves_existing_file_on_write_failure(tmp_path, extension):
    write_table(tmp_path / f"a{extension}")
    expected = read_files(tmp_path)
    largest_size = max(map(len, expected.values()))
    for size in (largest_size - 1, largest_size // 2):
        with pytest.raises(HyperVegError, match=f"a{extension}"), limit_file_size(size):
            write_table(tmp_path / f"a{extension}")
        assert read_files(tmp_path) == expected


def test_read_vector_ignores_style_table(tmp_path):
    write_table(tmp_path / "a.gpkg")
    assert len(read_vector(tmp_path / "a.gpkg", "class").features) == len(ROWS)


def test_stage_vector_output_rejects_unknown_format_and_multilayer_file(tmp_path):
    for name in ("first", "second"):
        write_vector(tmp_path / "a.gpkg", [(format_box(0, 0, 1, 1), "crop")], name=name)
    with pytest.raises(HyperVegError, match="other layers"):
        write_table(tmp_path / "a.gpkg")
    with pytest.raises(HyperVegError, match=r"a\.tif.*\.gpkg"):
        write_table(tmp_path / "a.tif")
