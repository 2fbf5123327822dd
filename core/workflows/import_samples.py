"""Convert a file of field data to one sample layer."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from pathlib import Path

from ..errors import check_range
from ..i18n import tr
from ..output.vector_writer import VectorOutput, stage_vector_output
from ..raster.legend import has_text_labels, normalize_label
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.fields import (
    KEY_FIELD_NAMES,
    check_field_values,
    check_not_identifier,
    format_feature_ids,
    is_identifier,
)
from ..samples.formats.attributes import Column, build_columns, get_column_type, select_class_field
from ..samples.formats.geometries import build_geometries, select_usable_records
from ..samples.formats.records import make_unique_names
from ..samples.formats.registry import read_sample_records
from ..samples.labels import build_classes
from ..settings.feature_table import FeatureTable, OutputFeature, VectorStyle
from ..settings.inputs import MAX_RADIUS, VectorFeature, VectorSource
from ..settings.scene import FilePath

RESERVED_FIELD_NAMES = ("class", "geom", "geometry", *KEY_FIELD_NAMES)
UNLABELED_COLOR = "#ffffff"


def import_samples(
    path: FilePath,
    output: VectorOutput = None,
    class_field: str = "",
    x_field: str = "",
    y_field: str = "",
    crs: str = "",
    encoding: str = "UTF-8",
    radius: float = 0,
    run: Run | None = None,
) -> VectorSource:
    """Read a plot table, KML, KMZ, GPX, ENVI ROI XML or label raster, and return its samples.

    `output` gets the field `class` and the file's other attributes. `crs`, such as "EPSG:32633", is that of
    the file's coordinates. `radius` turns points into discs, in meters on the ground.
    """
    run, path = run or Run(), Path(path)
    check_range("RADIUS", radius, 0, MAX_RADIUS)
    with OutputTransaction([str(path)]) as outputs:
        write_table = stage_vector_output(outputs, output)
        content = read_sample_records(path, (x_field, y_field), crs, encoding or "UTF-8", run)
        records, parts = select_usable_records(content.records, path.name, run)
        geometry_type, geometries = build_geometries(parts, radius, content.crs, run)
        columns = build_columns(records, content.decimal_mark)
        class_field = select_class_field(columns, class_field, content.fallback_class_fields, path.name)
        labels = columns[class_field] if class_field else [None] * len(records)
        features = [
            VectorFeature(*items) for items in zip((item.number for item in records), geometries, labels)
        ]
        samples = VectorSource(path.stem, content.crs, features, content.colors, str(path))
        check_field_values(samples)
        if class_field.casefold() != "class":
            check_not_identifier(samples, class_field)
        samples = _unify_labels(samples, run)
        _report_classes(samples, class_field, list(columns), run)
        if write_table:
            write_table(_build_table(samples, geometry_type, columns, class_field))
    # Row numbers repeat between sheets.
    return replace(
        samples, features=[item._replace(id=number) for number, item in enumerate(samples.features, 1)]
    )


def _unify_labels(samples: VectorSource, run: Run) -> VectorSource:
    """Give each class one spelling and a color."""
    classes = build_classes(samples, run)
    # Codes that occur once each are written as text, or they would later be refused as ids.
    are_names = has_text_labels(classes) or is_identifier([item.label for item in samples.features])
    label_by_key = {item.key: item.name if are_names else item.code for item in classes}
    features = [
        item._replace(label=label_by_key.get(normalize_label(item.label))) for item in samples.features
    ]
    return replace(samples, features=features, colours={item.name: item.color for item in classes})


def _report_classes(samples: VectorSource, class_field: str, field_names: list[str], run: Run) -> None:
    run.info(tr("Imported {count} samples.", count=len(samples.features)))
    if not class_field:
        names = ", ".join(field_names)
        run.warn(
            tr("No field looks like a class, so 'class' is empty. CLASS_FIELD can be: {names}.", names=names)
        )
        return
    counts = Counter(str(feature.label) for feature in samples.features)
    rows = [[tr("Class"), tr("Samples")], *([name, str(counts[name])] for name in samples.colours)]
    run.listener.table(tr("Classes, from the field '{field}'", field=class_field), rows)
    if numbers := [feature.id for feature in samples.features if feature.label is None]:
        run.warn(
            tr(
                "Samples without a class: {count} (rows {ids}).",
                count=len(numbers),
                ids=format_feature_ids(numbers),
            )
        )


def _build_table(
    samples: VectorSource, geometry_type: str, columns: dict[str, Column], class_field: str
) -> FeatureTable:
    other_names = [name for name in columns if name != class_field or name.casefold() != "class"]
    names = ["class", *make_unique_names(other_names, RESERVED_FIELD_NAMES)]
    values = [[feature.label for feature in samples.features], *(columns[name] for name in other_names)]
    colors = {**samples.colours, "": UNLABELED_COLOR} if None in values[0] else samples.colours
    features = map(OutputFeature, (feature.wkb for feature in samples.features), zip(*values))
    fields = dict(zip(names, map(get_column_type, values)))
    return FeatureTable(geometry_type, samples.crs, fields, features, VectorStyle("class", colors))
