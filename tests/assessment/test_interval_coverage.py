"""Coverage in simulated populations of groups, whose true metrics are known."""

import numpy as np
import pytest
from scipy.stats import binomtest

from hyperveg.core.api import Run
from hyperveg.core.assessment import bootstrap
from hyperveg.core.assessment.bootstrap import GroupedConfusion, compute_intervals
from hyperveg.core.assessment.metrics import compute_metrics
from hyperveg.core.assessment.significance import compare_accuracies

TRIAL_COUNT = 60
POPULATION_SIZE = 20_000
# The mean accuracy of each class, the concentration of its groups' accuracies, and the SD of log group size.
POPULATIONS = {
    "fields that are all correct or all wrong": ([0.9, 0.7, 0.5], 0.3, 0.5),
    "rare failures": ([0.97, 0.9, 0.93], 0.5, 0.3),
    "unequal sizes": ([0.85, 0.6, 0.75], 3, 1.2),
}


def simulate_confusion(rng, group_count, means, concentration, size_sd, method_count=1):
    """Return a confusion for each method, on the same `group_count` groups of each class."""
    labels = np.repeat(np.arange(len(means)), group_count)
    sizes = np.ceil(rng.lognormal(3 + 0.5 * labels, size_sd)).astype(int)
    wrong_labels = (labels + rng.randint(1, len(means), len(labels))) % len(means)
    group_means = np.array(means)[labels]
    accuracies = rng.beta(concentration * group_means, concentration * (1 - group_means))
    confusions = []
    for _ in range(method_count):
        correct = rng.binomial(sizes, accuracies)
        columns = np.array(
            [
                np.tile(np.arange(len(labels)), 2),
                np.append(labels, wrong_labels),
                np.tile(labels, 2),
                np.append(correct, sizes - correct),
            ]
        )
        confusions.append(GroupedConfusion(*columns[:, columns[3] > 0], len(means)))
        # The next method repairs a third of the groups and agrees on the rest.
        accuracies = np.where(rng.random_sample(len(labels)) < 1 / 3, 1, accuracies)
    return confusions


@pytest.fixture
def single_batch(monkeypatch):
    monkeypatch.setattr(bootstrap, "REPLICATE_COUNT", 400)
    monkeypatch.setattr(bootstrap, "REPLICATE_BATCH_SIZE", 400)


@pytest.mark.usefixtures("single_batch")
@pytest.mark.parametrize("population", POPULATIONS)
@pytest.mark.parametrize("group_count", [2, 3, 20])
def test_intervals_cover_the_population_metrics(population, group_count):
    rng, run = np.random.RandomState(0), Run()
    first, second = (
        compute_metrics(confusion.to_matrix())
        for confusion in simulate_confusion(rng, POPULATION_SIZE, *POPULATIONS[population], 2)
    )
    expected = {**first, "gain": second["overall_accuracy"] - first["overall_accuracy"]}
    misses = dict.fromkeys(expected, 0)
    for seed in range(TRIAL_COUNT):
        confusions = simulate_confusion(rng, group_count, *POPULATIONS[population], 2)
        (difference,) = compare_accuracies([[confusion] for confusion in confusions], None, seed, run)
        intervals = {**compute_intervals(confusions[0], seed, run), "gain": (difference.low, difference.high)}
        assert np.isfinite([intervals[name] for name in ("overall_accuracy", "kappa", "gain")]).all()
        for name, (low, high) in intervals.items():
            misses[name] += np.mean((expected[name] < low) | (expected[name] > high))
    assert {name: count for name, count in misses.items() if count > 0.1 * TRIAL_COUNT} == {}


def test_intervals_of_many_groups_are_not_much_wider_than_the_sampling_error():
    rng, parameters = np.random.RandomState(0), ([0.8, 0.7, 0.6], 3, 0.5)
    confusions = [simulate_confusion(rng, 40, *parameters)[0] for _ in range(300)]
    std = np.std([compute_metrics(item.to_matrix())["overall_accuracy"] for item in confusions])
    widths = [np.ptp(compute_intervals(item, 0, Run())["overall_accuracy"]) for item in confusions[:10]]
    assert 0.9 < np.mean(widths) / (2 * 1.96 * std) < 1.4


@pytest.mark.parametrize("correct_count", [0, 14, 20])
def test_single_pixel_groups_give_the_clopper_pearson_interval(correct_count):
    indices = np.arange(20)
    confusion = GroupedConfusion(indices, (indices >= correct_count) * 1, 0 * indices, 0 * indices + 1, 2)
    actual = compute_intervals(confusion, 0, Run())
    expected = tuple(binomtest(correct_count, 20).proportion_ci())
    assert actual["overall_accuracy"] == pytest.approx(expected, abs=0.015)
    assert actual["producers_accuracy"][:, 0] == pytest.approx(expected, abs=0.015)


def test_a_class_with_one_group_has_no_interval():
    labels = np.array([0, 0, 1])
    intervals = compute_intervals(GroupedConfusion(np.arange(3), labels, labels, np.full(3, 9), 2), 0, Run())
    assert np.isnan(intervals["producers_accuracy"]).tolist() == [[False, True], [False, True]]
