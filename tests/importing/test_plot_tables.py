import numpy as np
import pytest
from osgeo import ogr, osr
from support import create_crs, create_layer

from hyperveg.core.api import HyperVegError, Run, import_samples, read_vector

CLEAN = "plot,lon,lat,class,cover\nA1,13.125,52.5,grass,0.25\nA2,-13.5,-52.25,tree,1\nA3,113.75,2,grass,\n"
EXPECTED = [
    ((13.125, 52.5), ["grass", "A1", 0.25]),
    ((-13.5, -52.25), ["tree", "A2", 1]),
    ((113.75, 2), ["grass", "A3", None]),
]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
VARIANTS = {
    "clean": CLEAN,
    "decimal_commas": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "title": "Plots of 2026; lon; lat\n\nsep=;\n" + SEMICOLONS,
    "total_row": CLEAN + "Total,113.375,2.25,,1.25\n",
    "empty_rows": CLEAN.replace("\n", "\n\n,,,,\n"),
    "bom_and_crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "letter_case": CLEAN.replace("lon,lat,class", "Longitude (°), GPS_LAT ,CLASS").replace(
        "2,grass", "2,grass "
    ),
    "repeated_header": CLEAN.replace("A2", CLEAN.splitlines()[0] + "\nA2"),
    "quoted_commas": CLEAN.replace("13.125", '"13,125"').replace("0.25", '"0,25"'),
    "sexagesimal": CLEAN.replace("13.125,52.5", "13°07'30\"E,N52 30").replace(
        "-13.5,-52.25", "13.5 W,−52°15′"
    ),
    "omitted_percent_sign": CLEAN.replace("0.25", "25%").replace(",1\n", ",100\n"),
    "percent_and_null": CLEAN.replace("0.25", "25 %")
    .replace(",1\n", ",100%\n")
    .replace("grass,\n", "grass,NA\n"),
}


def read_rows(path):
    dataset = ogr.Open(str(path))
    return [(row.GetGeometryRef().GetPoint_2D(), list(row.items().values())) for row in dataset.GetLayer(0)]


@pytest.fixture
def import_text(tmp_path):
    def import_text(text, file_encoding="utf-8", **arguments):
        (tmp_path / "plots.csv").write_bytes(text.encode(file_encoding))
        import_samples(tmp_path / "plots.csv", tmp_path / "samples.gpkg", **arguments)
        return read_rows(tmp_path / "samples.gpkg")

    return import_text


@pytest.mark.parametrize("variant", VARIANTS)
def test_import_samples_reads_table_variant(import_text, variant):
    assert import_text(VARIANTS[variant]) == EXPECTED


@pytest.mark.parametrize("encoding", ["GBK", "UTF-16"])
def test_import_samples_requires_encoding_other_than_utf8(import_text, encoding):
    text = "经度,纬度,植被类型\n100.5,36.5,芦苇\n100.5,36.75,柽柳\n"
    with pytest.raises(HyperVegError, match="Line 1 .*ENCODING"):
        import_text(text, encoding)
    assert [values[0] for _, values in import_text(text, encoding, encoding=encoding)] == ["芦苇", "柽柳"]


@pytest.mark.parametrize(
    "row", ["500123.5;4000123", "500.123,5;4.000.123", "500,123.5;4,000,123", "500 123,5;4\u00a0000\u00a0123"]
)
def test_import_samples_reads_thousands_separators(import_text, row):
    rows = import_text(f"Easting (m);Northing (m);N;class\n{row};3;a\n", crs="EPSG:32633")
    assert rows == [((500123.5, 4000123), ["a", 3])]


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("Title\n\n" + CLEAN.replace("-13.5", "?"), {}, r"Row 5 .*'\?' in column 'lon'"),
        (CLEAN.replace("52.5", ""), {}, "Row 2 .*'' in column 'lat'"),
        (CLEAN.replace("52.5", "52°75'"), {}, "Row 2 .*'lat'"),
        (CLEAN.replace("13.125,52.5", "0,0"), {}, "Row 2 .*x 0 and y 0"),
        (CLEAN.replace("-13.5", "-13,5"), {}, "Row 3 .*6 cells.*5"),
        (CLEAN.replace("tree", '"tree'), {}, "Row 3 .*quote"),
        (CLEAN.replace("lon,lat", "lat,lon"), {}, "Row 4 .*Longitude and latitude are swapped"),
        (CLEAN.replace("13.125", "13 N"), {}, "Row 2 .*swapped"),
        (CLEAN, {"crs": "EPSG:32633"}, "Row 2 .*not a position in .*33N"),
        (CLEAN, {"crs": "EPSG:1"}, "CRS 'EPSG:1'"),
        (CLEAN, {"encoding": "utf-9"}, "ENCODING 'utf-9'"),
        (CLEAN, {"class_field": "species"}, "no field 'species'.*plot, class, cover"),
        (CLEAN, {"class_field": "cover"}, "CLASS_FIELD is 0.25"),
        (CLEAN, {"x_field": "east"}, "X_FIELD.*plot, lon"),
        (CLEAN, {"radius": -1}, "RADIUS"),
        ("lon start,lon end,lat\n1,2,3\n", {}, "X_FIELD: lon start, lon end"),
        ("x,y,class\n500000,4000000,a\n", {}, "CRS is required"),
        ("x,y,class\n4000000,500000,a\n", {"crs": "EPSG:32633"}, "Easting and northing are swapped"),
        ("x;y;class\n500,123;400,123;a\n", {"crs": "EPSG:32633"}, "Row 2 .*thousands separator"),
        ("lon,lat,class\n", {}, "no points"),
        ("", {}, "no header"),
    ],
)
def test_import_samples_names_cause_of_invalid_table(import_text, tmp_path, capfd, text, arguments, message):
    with pytest.raises(HyperVegError, match=message):
        import_text(text, **arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["plots.csv"]
    assert capfd.readouterr().err == ""


def test_import_samples_keeps_identifiers_and_reserved_names(import_text, tmp_path):
    text = "fid,plot,tag,a,b,class,Species\n1,1.1,007,1,2,x,Oak\n1,1.10,7,1,2,y,oak\n2,2,8,1,2,y,Oak\n"
    rows = import_text(text, x_field="A", y_field="b", crs="EPSG:4326", class_field="species")
    assert [values for _, values in rows[:2]] == [
        ["Oak", 1, "1.1", "007", "x", "Oak"],
        ["Oak", 1, "1.10", "7", "y", "oak"],
    ]
    samples = read_vector(tmp_path / "samples.gpkg", "class", "plot")
    assert [feature.group for feature in samples.features] == ["1.1", "1.10", "2"]


def test_import_samples_does_not_use_cover_or_plot_as_class(import_text):
    run = Run()
    rows = import_text("plot,lon,lat,cover\nA,1,2,10\nB,1,3,20\nC,1,4,20\n", run=run)
    assert rows[0] == ((1, 2), [None, "A", 10])
    assert "CLASS_FIELD can be: plot, cover" in run.warnings[0]


@pytest.mark.smoke
@pytest.mark.parametrize("driver", ["XLSX", "ODS"])
def test_import_samples_reads_all_sheets(tmp_path, driver):
    sheets = {
        "notes": [["Collected in June"]],
        "north": [[], ["Plots"], [], ["Lat", "Lon", "Class"], [52.123456789, "13,5", 7], [], [52, 13, 8]],
        "south": [["lon", "lat", "class", "cover"], [1.125, -2, 7, 0.125]],
    }

    def write_workbook(path):
        dataset = ogr.GetDriverByName(driver).CreateDataSource(str(path))
        for name, rows in sheets.items():
            layer = dataset.CreateLayer(name)
            # GDAL writes no header row for these field names.
            for index in range(4):
                layer.CreateField(ogr.FieldDefn(f"Field{index + 1}"))
            for row in rows:
                feature = ogr.Feature(layer.GetLayerDefn())
                for index, value in enumerate(row):
                    feature.SetField(index, str(value))
                layer.CreateFeature(feature)
        return path

    run = Run()
    import_samples(write_workbook(tmp_path / f"a.{driver.lower()}"), tmp_path / "a.gpkg", run=run)
    assert read_rows(tmp_path / "a.gpkg") == [
        ((13.5, 52.123456789), [7, "north", None]),
        ((13, 52), [8, "north", None]),
        ((1.125, -2), [7, "south", 0.125]),
    ]
    assert "notes" in run.warnings[0]
    sheets["north"][-1][0] = "lost"
    with pytest.raises(HyperVegError, match="Row 7 of .*north' has 'lost'"):
        import_samples(write_workbook(tmp_path / f"b.{driver.lower()}"))


@pytest.mark.smoke
@pytest.mark.parametrize("epsg", [4326, 3857, 32618, 2263])
def test_import_samples_radius_is_in_ground_meters(tmp_path, epsg):
    crs, local_crs = create_crs(f"EPSG:{epsg}"), create_crs("+proj=aeqd +lat_0=40.7 +lon_0=-74 +datum=WGS84")
    x, y, _ = osr.CoordinateTransformation(local_crs, crs).TransformPoint(0, 0)
    (tmp_path / "a.csv").write_text(f"x,y,class\n{x},{y},a\n")
    (feature,) = import_samples(tmp_path / "a.csv", crs=f"EPSG:{epsg}", radius=15).features
    disc = ogr.CreateGeometryFromWkb(feature.wkb)
    disc.Transform(osr.CoordinateTransformation(crs, local_crs))
    np.testing.assert_allclose(np.hypot(*np.transpose(disc.GetGeometryRef(0).GetPoints(2))), 15, atol=1e-3)


@pytest.mark.parametrize("latitude", [15.005, 115])
def test_classify_names_swapped_axes(synthetic_scene, tmp_path, capfd, latitude):
    rows = [(f"POINT (36.14 {latitude})", "a"), (f"POINT (36.138 {latitude})", "b")]
    with pytest.raises(HyperVegError, match="(?i)longitude and latitude.* swapped"):
        synthetic_scene.classify(
            tmp_path, training=create_layer(rows, wkt=create_crs("EPSG:4326").ExportToWkt())
        )
    assert capfd.readouterr().err == ""
