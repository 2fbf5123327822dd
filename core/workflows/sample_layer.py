"""OUTPUT_SAMPLES: the features of TRAINING with their predictions, the most doubtful label first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from osgeo import ogr

from ..assessment.label_errors import SampleCheck
from ..raster.geometry import iterate_parts
from ..raster.legend import format_label
from ..samples.labeled_geometries import LabeledGeometries
from ..settings.feature_table import FeatureTable, OutputFeature, VectorStyle

SUSPECT, MISCLASSIFIED, CONFIRMED, NOT_SCORED = "check label", "difficult", "agrees", "not scored"
STATUS_COLORS = {SUSPECT: "#ff1a1a", MISCLASSIFIED: "#ffdd55", CONFIRMED: "#77aadd", NOT_SCORED: "#bbbbbb"}
# No name exceeds the 10 characters of a shapefile.
FIELDS = {
    "feature_id": int,
    "class": str,
    "status": str,
    "rank": int,
    "score": float,
    "predicted": str,
    "next_class": str,
    "error_rate": float,
    "pixels": int,
}


def build_sample_table(samples: LabeledGeometries, checks: Sequence[SampleCheck]) -> FeatureTable:
    """Return the ranked features, then the unscored ones. Among points, a polygon becomes its centroid."""
    features = {feature.id: feature for feature in samples.layer.features}
    parts = [*samples.geometries, *samples.dropped_geometries]
    has_points = any(part.is_point for part in parts)

    def convert_geometry(feature_id: int) -> bytes:
        geometry = ogr.CreateGeometryFromWkb(features[feature_id].wkb)
        collection = ogr.Geometry(ogr.wkbMultiPoint if has_points else ogr.wkbMultiPolygon)
        for part in iterate_parts(geometry):
            if not part.IsEmpty():
                collection.AddGeometry(part.Centroid() if has_points and part.GetDimension() else part)
        collection.FlattenTo2D()
        return bytes(collection.ExportToWkb())

    def iterate_features() -> Iterator[OutputFeature]:
        for rank, item in enumerate(checks, 1):
            values = item.feature_id, item.labeled, _get_status(item), rank, round(item.score, 4)
            evidence = item.predicted, item.alternative, round(item.error_fraction, 4), item.pixel_count
            yield OutputFeature(convert_geometry(item.feature_id), (*values, *evidence))
        for feature_id in sorted({part.feature.id for part in parts} - {item.feature_id for item in checks}):
            label = format_label(features[feature_id].label)
            yield OutputFeature(convert_geometry(feature_id), (feature_id, label, NOT_SCORED, *[None] * 6))

    geometry_type, style = (
        "MultiPoint" if has_points else "MultiPolygon",
        VectorStyle("status", STATUS_COLORS, 0.6),
    )
    return FeatureTable(geometry_type, samples.layer.crs, FIELDS, iterate_features(), style)


def _get_status(item: SampleCheck) -> str:
    return SUSPECT if item.is_suspect else CONFIRMED if item.predicted == item.labeled else MISCLASSIFIED
