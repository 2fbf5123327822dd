"""Split samples as `classify` does, for use in other steps."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from ..i18n import tr
from ..runtime.run import Run
from ..samples.blocks import CUT_PART_INDEX
from ..samples.group_split import select_validation_groups
from ..samples.labeled_geometries import load_labeled_geometries
from ..settings.inputs import DEFAULT_VALIDATION_PERCENT, VectorSource

# For each feature id, the indices of its parts in the subset; None for the whole feature.
# The only polygon of a class is cut into blocks, which are given as WKB.
FeatureSubset = dict[int, list[int | bytes] | None]


def split_samples(
    layer: VectorSource, share: float = DEFAULT_VALIDATION_PERCENT, seed: int = 0, run: Run | None = None
) -> tuple[FeatureSubset, FeatureSubset]:
    """Return the training and validation subsets, with `share` percent of the groups in validation."""
    run, percent = run or Run(), share
    samples = load_labeled_geometries(layer, run)
    validation_mask = select_validation_groups(samples, percent, seed)
    parts: tuple[dict[int, list[int | bytes]], ...] = (defaultdict(list), defaultdict(list))
    for part, is_validation in zip(samples.geometries, validation_mask.tolist()):
        item = part.feature.wkb if part.part_index == CUT_PART_INDEX else part.part_index
        parts[is_validation][part.feature.id].append(item)
    unsplit_labels = np.setdiff1d(samples.labels, samples.labels[validation_mask])
    if percent and len(unsplit_labels):
        names = ", ".join(samples.classes[label].name for label in unsplit_labels)
        run.warn(tr("These classes have one point or group, which goes to training: {names}.", names=names))
    if percent and samples.within_field_keys:
        run.warn(
            tr(
                "These classes form one patch, which was split into spatial blocks. Their accuracy will be "
                "within-field: {names}.",
                names=", ".join(
                    item.name for item in samples.classes if item.key in samples.within_field_keys
                ),
            )
        )
    training, validation = (
        {fid: sorted(indices) if fid in other else None for fid, indices in subset.items()}
        for subset, other in (parts, parts[::-1])
    )
    run.info(
        tr(
            "{training} features for training and {validation} for validation.",
            training=len(training),
            validation=len(validation),
        )
    )
    return training, validation
