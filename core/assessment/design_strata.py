"""The strata of a sample from `design_sample`, as its points record them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import VectorSource
from ..settings.sampling_design import DesignPoint


class DesignStrata(NamedTuple):
    strata: np.ndarray  # the stratum index of each requested feature
    weights: np.ndarray  # fractions of the sampled area, (stratum_count,)
    drawn_counts: np.ndarray  # (stratum_count,)
    hectares: float  # the sampled area; NaN without a CRS


def read_design_strata(layer: VectorSource, feature_ids: Sequence[int]) -> DesignStrata:
    """Validate `layer.design`, and return the strata of `feature_ids`."""
    points = {key: _parse_point(values, key, layer.name) for key, values in layer.design.items()}
    point_counts = Counter(points.values())
    strata = sorted(point_counts, key=lambda point: point.stratum)
    drawn_counts = np.array([point.stratum_n for point in strata])
    if len({point.stratum for point in strata}) < len(strata) or any(
        point.design_n != drawn_counts.sum() or point_counts[point] > point.stratum_n for point in strata
    ):
        raise HyperVegError(
            tr(
                "The fields {fields} of REFERENCE '{layer}' do not describe one whole design: a stratum is "
                "missing, or points were copied or merged. Use the layer that Design a validation sample "
                "wrote.",
                fields=", ".join(DesignPoint._fields),
                layer=layer.name,
            )
        )
    index_by_point = {point: index for index, point in enumerate(strata)}
    sizes = drawn_counts * np.array([point.weight for point in strata])
    indices = np.array([index_by_point[points[key]] for key in feature_ids])
    return DesignStrata(indices, sizes / sizes.sum(), drawn_counts, strata[0].design_ha or np.nan)


def _parse_point(values: Sequence[Any], feature_id: int, layer_name: str) -> DesignPoint:
    """Convert field values, which a CSV file stores as text."""
    try:
        stratum, weight, stratum_n, design_n = map(float, values[:4])
        if 0 < weight < np.inf:
            return DesignPoint(int(stratum), weight, int(stratum_n), int(design_n), float(values[4] or 0))
    except (TypeError, ValueError):
        pass
    raise HyperVegError(
        tr(
            "Feature {id} of REFERENCE '{layer}' has no valid stratum and weight, so it is not part of the "
            "random sample. Delete it.",
            id=feature_id,
            layer=layer_name,
        )
    )
