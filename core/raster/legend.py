"""The classes of a map: codes, names and colors."""

from __future__ import annotations

import colorsys
import numbers
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

MAX_CLASSES = 100
MAX_CLASS_CODE = 2**31 - 1
# The name is data, which `accuracy` recognizes, so it is not translated.
UNCLASSIFIED_NAMES = ("Unclassified", "Unclassified (unlike the training data)")
UNCLASSIFIED_CODE, UNCLASSIFIED_COLOR = 254, "#000000"
# What ENVI, ERDAS, ArcGIS and benchmark data sets call pixels without a class.
UNLABELED_NAMES = frozenset(map(str.casefold, UNCLASSIFIED_NAMES)).union(
    ("unlabeled", "unlabelled", "undefined", "no data", "nodata", "未分类", "未标注")
)
UNLABELED_ZERO_NAMES = UNLABELED_NAMES | {"background", "none", "unknown", "masked", "背景"}
INTEGER_PATTERN = re.compile(r"([+-]?\d+)(?:[.,]0{0,2}|\.0+)?", re.ASCII)
# Paul Tol's muted and light schemes, which remain distinct under the common kinds of color blindness.
PALETTE = (
    *("#332288", "#88ccee", "#117733", "#ddcc77", "#cc6677", "#44aa99", "#882255", "#999933", "#aa4499"),
    *("#ee8866", "#77aadd", "#bbcc33", "#ffaabb", "#555555", "#99ddff", "#dddddd"),
)


class MapClass(NamedTuple):
    code: int
    name: str
    color: str

    @property
    def key(self) -> str:
        return normalize_label(self.name)

    @property
    def is_unclassified(self) -> bool:
        """Return whether the name marks pixels that have data and no class."""
        return self.key in map(normalize_label, UNCLASSIFIED_NAMES)


def create_unclassified(classes: Sequence[MapClass]) -> MapClass:
    """Return the legend entry of pixels without a class. Its code and name are those of none of `classes`."""
    code = max(set(range(UNCLASSIFIED_CODE + 1)) - {item.code for item in classes})
    is_name_taken = normalize_label(UNCLASSIFIED_NAMES[0]) in {item.key for item in classes}
    return MapClass(code, UNCLASSIFIED_NAMES[is_name_taken], UNCLASSIFIED_COLOR)


def format_label(value: object) -> str:
    """Return the label with whitespace collapsed and integers in canonical form; "" for null."""
    if value is None or value != value:
        return ""
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real) and float(value).is_integer():
        return str(int(float(value)))
    text = " ".join(str(value).split())
    integer_match = INTEGER_PATTERN.fullmatch(text)
    return str(int(integer_match[1])) if integer_match else text


def normalize_label(value: object) -> str:
    """Return a comparison key, which is equal for labels such as "Grass" and "grass "."""
    return unicodedata.normalize("NFKC", format_label(value)).casefold()


def get_default_color(index: int) -> str:
    if index < len(PALETTE):
        return PALETTE[index]
    channels = colorsys.hls_to_rgb(index * 0.381966 % 1, 0.35 + 0.15 * (index % 3), 0.6)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def is_unlabeled_name(code: int, name: str) -> bool:
    return normalize_label(name) in (UNLABELED_NAMES if code else UNLABELED_ZERO_NAMES)


def has_text_labels(classes: Sequence[MapClass]) -> bool:
    """Return whether the labels were text, in which case the codes are generated."""
    return any(map_class.name != str(map_class.code) for map_class in classes)
