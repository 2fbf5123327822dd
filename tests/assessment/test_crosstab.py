from collections import Counter

import numpy as np
import pytest

from hyperveg.core.assessment.crosstab import NODATA_CODE, IndexedCodes, count_pairs


@pytest.mark.parametrize(
    ("dtype", "codes"),
    [
        ("uint8", (1, 2, 7)),
        ("uint8", (0, 254)),
        ("uint8", (0, 255)),
        ("int8", (-128, 127)),
        ("int16", (-300, 0, 300)),
        ("int32", (-5, 70000)),
    ],
)
def test_count_pairs_matches_counter(dtype, codes):
    rng = np.random.RandomState(0)
    first, second = rng.choice(codes, (2, 300_001)).astype(dtype)
    nodata_mask = rng.random_sample(len(first)) < 0.1
    expected = Counter(zip(np.where(nodata_mask, NODATA_CODE, first.astype(int)).tolist(), second.tolist()))
    first_codes, second_codes, counts = count_pairs(
        IndexedCodes.from_array(first, nodata_mask), IndexedCodes.from_array(second)
    )
    assert dict(zip(zip(first_codes, second_codes), counts)) == expected
