import numpy as np
import pytest

from hyperveg.core.search.objective import Objective, create_initial_population
from hyperveg.core.search.optimizers import OPTIMIZERS_BY_NAME, aso, gndo, mpa
from hyperveg.core.settings.search import OPTIMIZERS


def run_optimizer(name, score_masks, feature_count=320, agent_count=20, iterations=200, seed=0):
    objective = Objective(score_masks)
    rng = np.random.default_rng(seed)
    positions = create_initial_population(agent_count, feature_count, rng)
    steps = OPTIMIZERS_BY_NAME[name].iterate(objective, positions, iterations, rng)
    return objective, [objective.best_accuracy for _ in steps]


@pytest.mark.parametrize(
    ("name", "min_accuracy", "calls"),
    [("GA", 0.95, 6390), ("PSO", 0.66, 4000), ("GNDO", 0.64, 4000), ("ASO", 0.77, 4000), ("MPA", 0.78, 8000)],
)
def test_iterate_outperforms_random_search(name, min_accuracy, calls):
    """Random search matches 0.60 of the bits with as many calls."""
    target_mask = np.random.default_rng(99).permutation(320) < 160
    runs = [
        run_optimizer(name, lambda masks: np.mean(masks == target_mask, axis=1), seed=seed)
        for seed in range(10)
    ]
    assert np.median([curve[-1] for _, curve in runs]) >= min_accuracy
    for objective, curve in runs:
        assert len(curve) == 200
        assert curve == sorted(curve)
        assert curve[-1] == np.mean(objective.best_mask == target_mask)
        assert objective.calls == pytest.approx(calls, rel=0.03 if name == "GA" else 0)
        assert objective.calls == pytest.approx(OPTIMIZERS_BY_NAME[name].calls_per_agent * 20 * 200, rel=0.03)


@pytest.mark.parametrize(
    ("name", "max_feature_count"), [("GA", 20), ("PSO", 110), ("GNDO", 120), ("ASO", 80), ("MPA", 3)]
)
def test_iterate_prefers_fewer_features_at_equal_accuracy(name, max_feature_count):
    objective, _ = run_optimizer(name, lambda masks: np.full(len(masks), 0.8))
    assert 1 <= objective.best_mask.sum() <= max_feature_count


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize("iterations", [1, 30])
def test_iterate_handles_one_feature_and_minimum_population(name, iterations):
    for seed in range(20):
        objective, curve = run_optimizer(name, lambda masks: np.zeros(len(masks)), 1, 4, iterations, seed)
        assert objective.best_mask.tolist() == [True]
        assert curve == [0] * iterations


def test_aso_functions_match_reference_values():
    assert aso.compute_attraction(np.array([1.1, 2 ** (1 / 6), 1.24])) == pytest.approx(
        [-0.397, 0, 0.5987], abs=5e-5
    )
    assert [aso.count_neighbors(20, step / 200) for step in (1, 100, 200)] == [19, 8, 2]
    assert aso.compute_masses(np.array([0.2, 0.9])) == pytest.approx([1 / (1 + np.e), np.e / (1 + np.e)])
    assert aso.compute_masses(np.full(4, 0.5)).tolist() == [0.25] * 4


def test_mpa_functions_match_reference_values():
    factors = [mpa.compute_convergence_factor(step / 200) for step in (50, 100, 150, 200)]
    assert factors == pytest.approx([0.8660, 0.5, 0.125, 0], abs=5e-5)
    assert [mpa.get_phase(step, 200) for step in (1, 66, 67, 133, 134, 200)] == [1, 1, 2, 2, 3, 3]
    assert [mpa.get_phase(step, 3) for step in (1, 2, 3)] == [1, 2, 3]
    assert round(mpa.LEVY_SIGMA, 6) == 0.696575


def test_create_local_trials_has_noise_variance_one_half():
    positions = np.zeros((4, 20_000))
    trials = gndo.create_local_trials(positions, np.ones(20_000), np.random.default_rng(0))
    # The anchors 0, 1 and 0 have mean 1/3 and variance 2/9.
    assert (trials.mean(), trials.var()) == pytest.approx((1 / 3, 1 / 9), rel=0.02)
