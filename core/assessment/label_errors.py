"""Samples ranked by the evidence that their labels are wrong."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from ..samples.labeled_geometries import LabeledGeometries
from ..samples.pixel_sampling import SampleTable
from .class_matching import convert_codes_to_indices
from .crosstab import Crosstab
from .label_evidence import compute_error_scores, predict_from_peers, predict_from_votes, sum_by_index

MIN_SUSPECT_SCORE = 0.1
MIN_PROBABILITY = 1e-4
# The weights of the two models in the logits of a sample's class.
PIXEL_WEIGHT, PEER_WEIGHT = 0.5, 4


class SampleCheck(NamedTuple):
    """One feature of TRAINING, as models that were trained without it see it."""

    feature_id: int
    labeled: str
    alternative: str  # the most probable class other than its label
    predicted: str  # the class of most of its pixels
    error_fraction: float
    pixel_count: int
    found_by: str  # "cross-validation" or "held out"
    score: float  # 0 to 1

    @property
    def is_suspect(self) -> bool:
        return self.score >= MIN_SUSPECT_SCORE


def rank_samples(
    samples: LabeledGeometries,
    table: SampleTable,
    rows: np.ndarray,
    probabilities: np.ndarray,
    crosstab: Crosstab,
    found_by: str,
) -> list[SampleCheck]:
    """Return the features that have an out-of-sample prediction, the highest score first.

    `probabilities` (row_count, class_count) are cross-validated, for `rows` of `table`. `crosstab` counts the
    predictions for all pixels of some geometries, which were `found_by` cross-validation or held out.
    """
    # Geometries are sorted by class and position, so this order is independent of the layer's.
    index_by_id: dict[int, int] = {}
    indices = np.array(
        [index_by_id.setdefault(part.feature.id, len(index_by_id)) for part in samples.geometries]
    )
    count, class_count = len(index_by_id), len(samples.classes)
    labels = np.empty(count, np.int64)
    labels[indices] = samples.labels

    crosstab = crosstab.select(np.isin(crosstab.mapped, [item.code for item in samples.classes]))
    mapped = convert_codes_to_indices(crosstab.mapped, [[item] for item in samples.classes])
    votes, drawn_votes = np.zeros((2, count, class_count), np.int64)
    np.add.at(votes, (indices[crosstab.units], mapped), crosstab.counts)
    row_indices = indices[table.geometry_indices[rows]]
    np.add.at(drawn_votes, (row_indices, probabilities.argmax(axis=1)), 1)
    is_counted, is_drawn = votes.any(axis=1), drawn_votes.any(axis=1)
    votes[~is_counted] = drawn_votes[~is_counted]

    log_sums = sum_by_index(np.log(probabilities + MIN_PROBABILITY), row_indices, count)
    logits = log_sums / np.maximum(drawn_votes.sum(axis=1, keepdims=True), 1)
    peer_scores = predict_from_peers(table.X, indices[table.geometry_indices], labels, class_count)
    logits = np.where(np.isnan(peer_scores), logits, PIXEL_WEIGHT * logits + PEER_WEIGHT * peer_scores)
    posteriors = np.where(is_drawn[:, None], softmax(logits, axis=1), predict_from_votes(votes, labels))
    scores = compute_error_scores(posteriors, labels)
    posteriors[np.arange(count), labels] = -1

    names, feature_ids = [item.name for item in samples.classes], list(index_by_id)
    return [
        SampleCheck(
            feature_ids[index],
            names[labels[index]],
            names[posteriors[index].argmax()],
            names[votes[index].argmax()],
            float(1 - votes[index, labels[index]] / votes[index].sum()),
            int(votes[index].sum()),
            found_by if is_counted[index] else "cross-validation",
            float(scores[index]),
        )
        for index in np.argsort(-scores, kind="stable")
        if votes[index].any()
    ]
