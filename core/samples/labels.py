"""Conversion of class field values to classes with codes, names and colors."""

from __future__ import annotations

from collections import Counter, defaultdict

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.class_colors import derive_class_color
from ..raster.legend import (
    INTEGER_PATTERN,
    MAX_CLASS_CODE,
    MAX_CLASSES,
    MapClass,
    format_label,
    normalize_label,
)
from ..runtime.run import Run
from ..settings.inputs import VectorSource


def build_classes(layer: VectorSource, run: Run) -> list[MapClass]:
    """Return the classes of `layer`. Integers are their own code; text is numbered from 1 in sorted order."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    # Check one feature per distinct label, since a layer may have very many features.
    label_counts = Counter(feature.label for feature in layer.features)
    for feature in {feature.label: feature for feature in layer.features}.values():
        if key := normalize_label(feature.label):
            if isinstance(feature.label, float) and not feature.label.is_integer():
                raise HyperVegError(
                    tr(
                        "CLASS_FIELD is {value} in feature {id} of layer '{layer}'. Use integers or text.",
                        id=feature.id,
                        layer=layer.name,
                        value=feature.label,
                    )
                )
            spelling = feature.label if isinstance(feature.label, str) else key
            spellings[key][spelling] += label_counts[feature.label]
    if len(spellings) > MAX_CLASSES:
        raise HyperVegError(
            tr(
                "CLASS_FIELD of layer '{layer}' has {count} distinct values; the limit is {limit} classes.",
                layer=layer.name,
                count=len(spellings),
                limit=MAX_CLASSES,
            )
        )
    names = {}
    for key, counts in spellings.items():
        names[key] = format_label(min(counts, key=lambda spelling: (-counts[spelling], spelling.strip())))
        if len(counts) > 1:
            variants = ", ".join(f'"{spelling}"' for spelling in sorted(counts))
            run.warn(
                tr(
                    "The labels {variants} are read as one class, '{name}'.",
                    variants=variants,
                    name=names[key],
                ),
                is_routine=True,
            )
    if all(INTEGER_PATTERN.fullmatch(key) and abs(int(key)) <= MAX_CLASS_CODE for key in names):
        codes = {key: int(key) for key in sorted(names, key=int)}
    else:
        codes = {key: code for code, key in enumerate(sorted(names), 1)}
    colors = {normalize_label(label): color for label, color in layer.colours.items()}
    return [
        MapClass(code, names[key], colors.get(key) or derive_class_color(key)) for key, code in codes.items()
    ]
