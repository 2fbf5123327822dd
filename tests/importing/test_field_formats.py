import zipfile

import numpy as np
import pytest
from osgeo import gdal, ogr
from support import NAMES, UTM, create_crs, format_box, get_real_data_path, write_raster, write_vector

from hyperveg.core.api import HyperVegError, Run, import_samples, read_vector

RING = "<LinearRing><coordinates>{0},{0},9 {1}, {0},9 {1},{1},9\n{0},{1},9</coordinates></LinearRing>"
POINT = "<Point><coordinates>15,36,100</coordinates></Point>"
KML = f"""<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document xsi:schemaLocation="undeclared"><name>Survey</name>
<Folder><name>north</name>
  <Folder><name>草地</name><Placemark><name>P1</name>{POINT}
    <ExtendedData><Data name="cover"><value>35</value></Data></ExtendedData></Placemark></Folder>
  <Folder><name>tree</name><Placemark><name>P2</name><MultiGeometry>{POINT}<Polygon>
    <outerBoundaryIs>{RING.format(1, 4)}</outerBoundaryIs>
    <innerBoundaryIs>{RING.format(2, 3)}</innerBoundaryIs></Polygon></MultiGeometry></Placemark></Folder>
</Folder>
<Folder><name>south</name><Folder><name>草地</name><Placemark><name>P3</name>{POINT}</Placemark>
  <Placemark><LineString><coordinates>1,1 2,2</coordinates></LineString></Placemark></Folder></Folder>
</Document></kml>"""
ROI = """<?xml version="1.0" encoding="UTF-8"?><RegionsOfInterest version="1.1">
<Region name="crop" color="255,0,16"><GeometryDef><CoordSysStr>{crs}</CoordSysStr><Polygon>
<Exterior><LinearRing><Coordinates>
500000 4000000 500090 4000000 500090 3999910 500000 3999910 500000 4000000
</Coordinates></LinearRing></Exterior><Interior><LinearRing><Coordinates>
500030 3999970 500060 3999970 500060 3999940 500030 3999940 500030 3999970
</Coordinates></LinearRing></Interior></Polygon></GeometryDef></Region>
<Region name="grass" color="0,128,0"><GeometryDef><CoordSysStr>{crs}</CoordSysStr>
<Point><Coordinates>500105 3999985</Coordinates></Point></GeometryDef></Region>
<Region name="empty" color="0,0,255"/></RegionsOfInterest>"""
GPX = """<gpx version="1.1" creator="test" xmlns="http://www.topografix.com/GPX/1/1">
<wpt lat="36" lon="15"><ele>9.5</ele><name>001</name><cmt>crop</cmt></wpt>
<wpt lat="37" lon="16"><name>002</name><cmt>grass</cmt></wpt>
<trk><trkseg><trkpt lat="1" lon="1"/><trkpt lat="2" lon="2"/></trkseg></trk></gpx>"""


def get_labels(samples):
    return [feature.label for feature in samples.features]


def get_geometries(samples):
    return [ogr.CreateGeometryFromWkb(feature.wkb) for feature in samples.features]


@pytest.mark.smoke
@pytest.mark.parametrize("suffix", ["kml", "kmz"])
def test_import_samples_reads_all_kml_folders(tmp_path, suffix):
    (tmp_path / "a.kml").write_text(KML, encoding="utf-8")
    with zipfile.ZipFile(tmp_path / "a.kmz", "w") as archive:
        archive.write(tmp_path / "a.kml", "doc.kml")
    run = Run()
    import_samples(tmp_path / f"a.{suffix}", tmp_path / "a.gpkg", run=run)
    samples = read_vector(tmp_path / "a.gpkg", "class", "parent_folder")
    assert [feature[2:] for feature in samples.features] == [
        ("草地", "north"),
        ("tree", "north"),
        ("草地", "south"),
    ]
    disc, polygon, _ = get_geometries(samples)
    assert (disc.Centroid().GetPoint_2D(), polygon.GetArea()) == (pytest.approx((15, 36)), 8)
    assert get_labels(read_vector(tmp_path / "a.gpkg", "cover")) == [35, None, None]
    assert "lines" in run.warnings[0]
    assert get_labels(import_samples(tmp_path / f"a.{suffix}", class_field="Name")) == ["P1", "P2", "P3"]


def test_import_samples_reads_gpx_waypoints(tmp_path):
    (tmp_path / "a.gpx").write_text(GPX)
    run = Run()
    samples = import_samples(tmp_path / "a.gpx", run=run)
    assert get_labels(samples) == ["crop", "grass"]
    assert [point.GetPoint_2D() for point in get_geometries(samples)] == [(15, 36), (16, 37)]
    assert "tracks" in run.warnings[0]


def test_import_samples_reads_envi_roi(tmp_path):
    (tmp_path / "a.xml").write_text(ROI.format(crs=create_crs().ExportToWkt(["FORMAT=WKT1_ESRI"])))
    samples = import_samples(tmp_path / "a.xml", radius=10)
    assert samples.colours == {"crop": "#ff0010", "grass": "#008000"}
    assert create_crs(samples.crs).IsSame(create_crs())
    assert [item.GetArea() for item in get_geometries(samples)] == pytest.approx([7200, 314], rel=0.003)
    (tmp_path / "a.xml").write_text(ROI.format(crs="none"))
    polygon, _ = get_geometries(import_samples(tmp_path / "a.xml"))
    assert polygon.GetEnvelope() == (500_000, 500_090, -4_000_000, -3_999_910)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.xml", ROI.replace("GeometryDef", "PixelDef"), "'crop'.*Classification Image from ROIs"),
        ("a.xml", ROI.replace("500105 ", ""), "'grass'.*invalid coordinates"),
        ("a.xml", "<metadata/>", "not an ENVI ROI"),
        ("a.roi", "", "ENVI Classic"),
        ("a.kml", KML[:300], "not valid XML"),
        ("a.kml", KML.replace("15,36", "36,115"), "swapped"),
        ("a.kmz", KML, "cannot be read"),
        ("a.gpx", GPX[:200], "cannot be read"),
        ("a.xlsx", "text", "cannot be read"),
        ("a.csv", None, "cannot be read"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_import_samples_names_cause_of_invalid_file(tmp_path, name, text, message):
    if text is not None:
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(HyperVegError, match=message):
        import_samples(tmp_path / name)


def test_import_samples_merges_layers_of_vector_file(tmp_path):
    for index, name in enumerate(NAMES):
        write_vector(tmp_path / "a.gpkg", [(format_box(0, index, 1, 1), name)], name=f"site {index}")
    assert get_labels(import_samples(tmp_path / "a.gpkg")) == list(NAMES)
    with pytest.raises(HyperVegError, match="also an input|other layers"):
        import_samples(tmp_path / "a.gpkg", tmp_path / "a.gpkg")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ((), [(1, 3), (1, 1), (2, 1)]),
        (("Unclassified", "crop", "grass"), [("crop", 3), ("crop", 1), ("grass", 1)]),
        (("water", "crop", "Unclassified"), [("crop", 3), ("water", 3), ("crop", 1)]),
    ],
)
def test_import_samples_polygonizes_label_raster(tmp_path, names, expected):
    codes = np.array([[1, 1, 0], [1, 0, 0], [2, 9, 1]], np.uint8)
    dataset = gdal.Translate(
        str(tmp_path / "a.dat"), write_raster(tmp_path / "a.tif", codes, nodata=9), format="ENVI"
    )
    if names:
        dataset.GetRasterBand(1).SetCategoryNames(list(names))
    del dataset
    samples = import_samples(tmp_path / "a.hdr")
    actual = zip(get_labels(samples), (polygon.GetArea() / 900 for polygon in get_geometries(samples)))
    assert sorted(actual) == sorted(expected)
    assert create_crs(samples.crs).IsSame(create_crs(UTM))


def test_import_samples_reads_real_label_raster():
    path = get_real_data_path("enmap_potsdam/labels.tif")
    samples, codes = import_samples(path), gdal.Open(path).ReadAsArray()
    areas = np.bincount(get_labels(samples), [polygon.GetArea() / 900 for polygon in get_geometries(samples)])
    np.testing.assert_allclose(areas[1:], np.bincount(codes.ravel())[1:7])


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "lon;lat;class\n1;2;a\n"), ("a.xml", ROI), ("a.kml", KML.replace("xsi:", "")), ("a.gpx", GPX)],
    ids=["csv", "roi", "kml", "gpx"],
)
def test_read_vector_refers_field_data_to_import_samples(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(HyperVegError, match="import_samples"):
        read_vector(tmp_path / name, "class")


def test_import_samples_accepts_label_raster_with_one_patch_per_class(tmp_path):
    import_samples(write_raster(tmp_path / "a.tif", np.arange(13, dtype=np.uint8)[None]), tmp_path / "a.gpkg")
    assert get_labels(read_vector(tmp_path / "a.gpkg", "class")) == [str(code) for code in range(1, 13)]
