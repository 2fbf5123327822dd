import numpy as np
import pytest

from hyperveg.core.samples.allocation import allocate_by_area


def test_allocate_by_area_caps_large_geometry_and_skips_most_slivers():
    sizes = np.array([900, 400, 400, 200, *[1] * 100])
    counts, weights = allocate_by_area(sizes, 150, np.random.RandomState(0))
    assert [*counts[:4], counts[4:].sum()] == [40, 40, 40, 20, 10]
    np.testing.assert_allclose(weights[:5], [22.5, 10, 10, 10, 10])


@pytest.mark.parametrize("seed", range(20))
def test_allocate_by_area_reaches_total_within_sizes(seed):
    rng = np.random.RandomState(seed)
    sizes = np.ceil(rng.lognormal(2, 2, rng.randint(1, 30))).astype(int)
    total_count = rng.randint(1, 2 * sizes.sum())
    counts, _ = allocate_by_area(sizes, total_count, rng)
    assert counts.sum() == min(total_count, sizes.sum())
    assert (counts <= sizes).all()
