"""The classes of a spectral library's spectra."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.legend import MapClass, normalize_label
from ..runtime.run import Run
from ..samples.fields import check_field_values
from ..samples.labels import build_classes
from ..settings.inputs import VectorFeature, VectorSource
from .library import SpectralLibrary
from .plot_cover import REST_CLASS_NAME


def label_spectra(
    library: SpectralLibrary, classes: Sequence[MapClass] | None, run: Run
) -> tuple[list[MapClass], np.ndarray]:
    """Return the classes, and each spectrum's class index or -1. The samples' `classes` take precedence."""
    features = [VectorFeature(number, b"", label) for number, label in enumerate(library.labels, 1)]
    layer = VectorSource(library.name, "", features)
    check_field_values(layer)
    library_classes = build_classes(layer, run)
    index_by_key = {item.key: index for index, item in enumerate(classes or library_classes)} | {"": -1}
    # Plots that measure only some classes leave the library's others to their remainder.
    rest_index = index_by_key.get(REST_CLASS_NAME, -2)
    labels = np.array([index_by_key.get(normalize_label(label), rest_index) for label in library.labels])
    names = ", ".join(item.name for item in library_classes)
    if classes and set(labels) - {-1} != set(range(len(classes))):
        raise HyperVegError(
            tr(
                "The classes of LIBRARY ({library}) and of TRAINING ({training}) must have the same names.",
                library=names,
                training=", ".join(item.name for item in classes),
            )
        )
    if len(library_classes) < 2:
        raise HyperVegError(
            tr(
                "LIBRARY '{layer}' needs at least two classes; it has: {names}.",
                layer=library.name,
                names=names,
            )
        )
    if skipped_count := int((labels < 0).sum()):
        run.warn(
            tr(
                "Spectra of '{layer}' skipped for having no class: {count}.",
                layer=library.name,
                count=skipped_count,
            )
        )
    return list(classes or library_classes), labels
