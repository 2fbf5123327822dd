"""`splitsamples` writes the blocks of a class that has one polygon."""

import pytest
from qgis.core import QgsVectorLayer
from support import format_ring, write_vector


@pytest.mark.parametrize("template", ["POLYGON ({})", "MULTIPOLYGON (({}))"])
def test_splitsamples_writes_half_of_a_single_polygon_to_each_layer(run_algorithm, tmp_path, template):
    samples = write_vector(tmp_path / "samples.gpkg", [(template.format(format_ring(0, 0, 2, 8)), "crop")])
    paths = {key: tmp_path / f"{key}.gpkg" for key in ("TRAINING", "VALIDATION")}
    run_algorithm("splitsamples", INPUT=samples, CLASS_FIELD="class", **paths)
    for path in paths.values():
        features = list(QgsVectorLayer(str(path)).getFeatures())
        assert [feature["class"] for feature in features] == ["crop"]
        assert sum(feature.geometry().area() for feature in features) == 8 * 30**2
