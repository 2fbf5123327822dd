import numpy as np
import pytest

from hyperveg.core.model.smoothing_selection import select_level


@pytest.mark.parametrize(("error_count", "training_loss", "expected"), [(1, 0, 1), (8, 0, 0), (1, 0.03, 0)])
def test_select_level_prefers_brier_score_unless_accuracy_is_lower(error_count, training_loss, expected):
    # Both levels miss the first 12 rows, the unsmoothed one with full confidence.
    unsmoothed = np.repeat([0.0, 1.0], [12, 28])
    smoothed = np.repeat([0.45, 0.9], [12 + error_count, 28 - error_count])
    smoothed[0] = 0.55
    levels = np.array([np.column_stack([first, 1 - first]) for first in (unsmoothed, smoothed)])
    assert (
        select_level(levels, np.zeros(40, int), np.ones(40), np.arange(40), np.array([1, 1 - training_loss]))
        == expected
    )
