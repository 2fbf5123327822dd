import tempfile
from contextlib import closing

import numpy as np
import pytest

from hyperveg.core.api import Run
from hyperveg.core.estimators.forest import ForestClassifier
from hyperveg.core.estimators.trees import LEAF, TreeArrays
from hyperveg.core.estimators.voting import count_votes
from hyperveg.core.runtime.worker import accelerator, client, process

EDGE_VALUES = np.float32([0, -0.0, 1e-45, -1e-45, 0.1, -0.1, 3e38, -3e38, np.inf, -np.inf, np.nan, -np.nan])
# 0.1 lies just below float32(0.1), and 1e300 is beyond every finite float32.
EDGE_THRESHOLDS = [0, -0.0, 1e-50, -1e-50, 0.1, -0.1, float(np.float32(0.1)), 1e300, -1e300]


@pytest.fixture(scope="module", params=["numpy", pytest.param("numba", marks=pytest.mark.numba)])
def count_tree_votes(request):
    def call(function, trees, values, stops):
        arguments = {"values": values, "stops": np.array(stops), "thread_count": np.array(2)}
        return function(**arguments, **trees.traversal_tables)["votes"]

    if request.param == "numpy":
        yield lambda *arguments: call(count_votes, *arguments)
        return
    with closing(client.KernelWorker(Run())) as worker:
        yield lambda *arguments: call(
            lambda **arrays: worker.call_kernel("voting.count_votes", **arrays), *arguments
        )


@pytest.fixture
def workers(monkeypatch):
    """Record the worker processes, and start them for inputs of any size."""
    processes = []

    def start_worker(log_file):
        processes.append(process.start_worker(log_file))
        return processes[-1]

    monkeypatch.setattr(client, "start_worker", start_worker)
    monkeypatch.setattr(accelerator, "SAMPLES_BEFORE_START", 1)
    monkeypatch.setattr(accelerator, "START_TIMEOUT_SECONDS", 0)
    return processes


def create_random_trees(rng, tree_count, class_count):
    """Return trees on 5 features, of which some are one leaf and some have nodes with several parents."""
    sizes = rng.integers(1, 60, tree_count)
    indices = np.concatenate([np.arange(size) for size in sizes])
    ends = np.repeat(sizes, sizes)
    left, right = np.minimum(indices + rng.integers(1, 5, (2, len(indices))), ends - 1)
    left[(indices == ends - 1) | (rng.random(len(indices)) < 0.1)] = LEAF
    thresholds = rng.choice([*EDGE_THRESHOLDS, *rng.normal(size=20)], len(indices))
    features, labels = (rng.integers(limit, size=len(indices)) for limit in (5, class_count))
    return TreeArrays(np.cumsum([0, *sizes]), left, right, features, thresholds, labels, class_count)


def count_expected_votes(trees, sample, stops):
    votes = [0] * trees.class_count
    for tree_count, start in enumerate(trees.starts[:-1], 1):
        node = start
        while trees.left[node] != LEAF:
            goes_left = float(sample[trees.feature[node]]) <= trees.threshold[node]
            node = start + (trees.left if goes_left else trees.right)[node]
        votes[trees.vote[node]] += 1
        if tree_count in stops and sum(count + stops[-1] - tree_count >= max(votes) for count in votes) == 1:
            break
    return votes


@pytest.mark.parametrize(
    ("stops", "class_count"), [([1], 2), ([3, 5], 1), ([19], 256), ([11, 12, 16, 21], 2), ([16, 24, 27], 3)]
)
def test_count_votes_matches_scalar_traversal(count_tree_votes, stops, class_count):
    rng = np.random.default_rng(stops)
    trees = create_random_trees(rng, stops[-1], class_count)
    trees.check_structure()
    values = rng.choice(np.float32([*EDGE_VALUES, *rng.normal(size=20)]), (5, 101))
    expected = np.array([count_expected_votes(trees, sample, stops) for sample in values.T], np.uint16)
    # The repeats span several blocks and threads.
    actual = count_tree_votes(trees, np.tile(values, 43), stops)
    np.testing.assert_array_equal(actual, np.tile(expected, (43, 1)), strict=True)


@pytest.fixture(scope="module")
def forest_and_samples():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 6)).astype(np.float32)
    return ForestClassifier(20).fit(X[:200], X[:200, :3].argmax(axis=1), run=Run()), X


def start_accelerated_forest(forest, X, run):
    accelerated = forest.accelerate(10**9, run)
    np.testing.assert_array_equal(accelerated.predict(X), forest.predict(X))
    return accelerated


@pytest.mark.numba
def test_accelerated_forest_matches_numpy_before_and_after_worker_exits(
    forest_and_samples, workers, monkeypatch, tmp_path
):
    monkeypatch.setattr(accelerator, "BUFFER_BYTES", 20_000)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (forest, X), run = forest_and_samples, Run(threads=3)
    accelerated = start_accelerated_forest(forest, X, run)
    assert accelerated._accelerator._session.ready.wait(120)
    for expected_warning_count in (0, 1):
        actual = np.concatenate(list(run.map(accelerated.predict_proba, np.array_split(X, 3))))
        np.testing.assert_array_equal(actual, forest.predict_proba(X))
        assert len(run.warnings) == expected_warning_count
        workers[0].kill()
    assert f"code {workers[0].returncode}" in run.warnings[0]
    del accelerated
    assert len(workers) == 1 and not list(tmp_path.iterdir())


@pytest.mark.numba
def test_releasing_accelerated_forest_stops_starting_worker(forest_and_samples, workers):
    run = Run()
    start_accelerated_forest(*forest_and_samples, run)
    assert workers[0].poll() is not None
    run.call_cancellable(lambda: None)
    assert not run.warnings


def test_forest_starts_no_worker_for_small_input_or_without_numba(forest_and_samples, workers, monkeypatch):
    forest, X = forest_and_samples
    forest.accelerate(100_000, Run()).predict(X)
    monkeypatch.setattr(accelerator, "find_spec", lambda name: None)
    start_accelerated_forest(forest, X, Run())
    assert not workers
