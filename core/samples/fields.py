"""Validation of class and group field values, and suggestion of a class field."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import VectorSource

MAX_LISTED_IDS = 10
MAX_UNIQUE_CODES = 10
IDENTIFIER_DISTINCT_FRACTION = 0.9
MAX_EXACT_FLOAT = 2**53
DELIMITED_SUFFIXES, SPREADSHEET_SUFFIXES = (".csv", ".tsv", ".txt"), (".xlsx", ".xlsm", ".xls", ".ods")
# Files that `import_samples` converts: those that may not open as a layer, and those with several layers.
UNIMPORTED_SUFFIXES = (
    *DELIMITED_SUFFIXES,
    *SPREADSHEET_SUFFIXES,
    ".xml",
    ".roi",
    ".tif",
    ".tiff",
    ".img",
    ".dat",
    ".hdr",
)
MULTILAYER_SUFFIXES = (".kml", ".kmz", ".gpx")
KEY_FIELD_NAMES = ("fid", "ogc_fid", "objectid")
# QGIS decodes an invalid byte as U+FFFD and GDAL as a surrogate. C1 controls come from a wrong Latin-1.
UNDECODED_CHARACTER = re.compile("[\ufffd\ud800-\udfff\x80-\x9f]")
# In order of preference. These match field names, in any interface language.
CLASS_FIELD_PATTERNS = (
    "^class$",
    "^class_?name$",
    "class|klasse|clase|类",
    "label|species|cover|veg|crop|habitat|categor|type|植被|种",
    "name|code|名",
)


def format_feature_ids(feature_ids: Iterable[int]) -> str:
    """Format the lowest distinct ids as a list, which ends in an ellipsis if there are more."""
    ids = sorted(set(feature_ids))
    return ", ".join(map(str, ids[:MAX_LISTED_IDS])) + (", …" if len(ids) > MAX_LISTED_IDS else "")


def format_import_hint() -> str:
    return tr(
        "Import samples (hyperveg:importsamples, or import_samples in Python) makes one sample layer from a "
        "plot table, all folders of a KML file, GPX waypoints, ENVI ROIs or a label raster."
    )


def build_unimported_error(parameter: str, name: object) -> HyperVegError:
    message = tr("{parameter} '{name}' is not a layer of polygons or points.", parameter=parameter, name=name)
    return HyperVegError(f"{message} {format_import_hint()}")


def is_identifier(values: Sequence[object]) -> bool:
    """Return whether the non-null values are numbers, over ten of them distinct, and nearly all distinct."""
    non_null_values = [value for value in values if value is not None]
    distinct_values = set(non_null_values)
    return (
        len(distinct_values) > MAX_UNIQUE_CODES
        and len(distinct_values) >= IDENTIFIER_DISTINCT_FRACTION * len(non_null_values)
        and all(isinstance(value, (int, float)) for value in distinct_values)
    )


def check_not_primary_key(layer_name: str, class_field: str, primary_key: str) -> None:
    """Reject a class field that is the numeric `primary_key`, or a copy of one by its name."""
    if class_field and class_field.casefold() in (primary_key.casefold(), *KEY_FIELD_NAMES):
        raise HyperVegError(
            tr(
                "CLASS_FIELD '{field}' is the primary key of layer '{layer}', so each feature would be a "
                "class. Choose the field that holds the classes.",
                field=class_field,
                layer=layer_name,
            )
        )


def check_not_identifier(layer: VectorSource, class_field: str) -> None:
    """Reject labels that number the features instead of classifying them."""
    labels = [feature.label for feature in layer.features if feature.label is not None]
    if is_identifier(labels):
        raise HyperVegError(
            tr(
                "CLASS_FIELD '{field}' of layer '{layer}' has {distinct} distinct numbers in {count} "
                "features, like an id or a measurement. Choose the field that holds the classes. If these "
                "are class codes, copy them to a text field.",
                field=class_field,
                layer=layer.name,
                distinct=len(set(labels)),
                count=len(labels),
            )
        )


def check_field_values(layer: VectorSource) -> None:
    """Reject labels and group values that were corrupted on reading, since distinct ones may have merged."""
    labels = {feature.label: feature.id for feature in reversed(layer.features)}
    groups = {feature.group: feature.id for feature in reversed(layer.features)}
    for parameter, id_by_value in (("CLASS_FIELD", labels), ("GROUP_FIELD", groups)):
        for value, feature_id in id_by_value.items():
            if isinstance(value, str) and UNDECODED_CHARACTER.search(value):
                raise HyperVegError(
                    tr(
                        "The {parameter} value of feature {id} in layer '{layer}' did not decode: "
                        "'{value}'. Set the encoding in Layer Properties > Source, write its name (such as "
                        "GBK) in a .cpg file beside a shapefile, or save the file as UTF-8.",
                        parameter=parameter,
                        id=feature_id,
                        layer=layer.name,
                        value=UNDECODED_CHARACTER.sub("?", value),
                    )
                )
            if isinstance(value, float) and abs(value) >= MAX_EXACT_FLOAT:
                raise HyperVegError(
                    tr(
                        "The {parameter} value of feature {id} in layer '{layer}' is {value}, too large for "
                        "a decimal field to store exactly. Use a text or 64-bit integer field.",
                        parameter=parameter,
                        id=feature_id,
                        layer=layer.name,
                        value=value,
                    )
                )


def suggest_class_field(values_by_field: Mapping[str, Sequence[object]]) -> str:
    """Return the most likely class field, or "" if none is plausible.

    A field needs two distinct values. Its name ranks it first, then repeated values, then text.
    """
    ranks = {}
    for field, values in values_by_field.items():
        non_null_values = [value for value in values if value not in (None, "")]
        distinct_values = set(non_null_values)
        has_fractions = any(isinstance(value, float) and not value.is_integer() for value in distinct_values)
        if len(distinct_values) < 2 or has_fractions or is_identifier(non_null_values):
            continue
        matches = [bool(re.search(pattern, field, re.IGNORECASE)) for pattern in CLASS_FIELD_PATTERNS]
        has_duplicates = len(distinct_values) < len(non_null_values)
        is_text = all(isinstance(value, str) for value in distinct_values)
        if has_duplicates or is_text or any(matches):
            ranks[field] = (matches[:-1], has_duplicates, matches[-1], is_text)
    return max(ranks, key=ranks.__getitem__, default="")
