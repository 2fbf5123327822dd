import itertools
import sys
from dataclasses import replace

import numpy as np
import pytest

from hyperveg.core import api
from hyperveg.core.errors import Cancelled, HyperVegError
from hyperveg.core.runtime.run import Run
from hyperveg.core.search.objective import Objective
from hyperveg.core.search.optimizers import aso
from hyperveg.core.search.search import check_engine_available, search_features
from hyperveg.core.settings.search import OPTIMIZERS, SearchSettings

both_engines = pytest.mark.parametrize(
    "engine", ["scikit-learn", pytest.param("compiled", marks=pytest.mark.numba)]
)


def summarize_result(result):
    return result.mask.tolist(), result.curve, result.calls, result.evaluations, result.engine


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_search_features_reports_result_and_progress(create_problem, listener, optimizer):
    result = search_features(
        create_problem(), optimizer, SearchSettings(6, 4, engine="scikit-learn"), Run(listener)
    )
    assert result.mask.dtype == bool and result.mask[:6].any()
    assert result.iterations == len(result.curve) == 4
    assert 0.5 < result.score == result.curve[-1] == max(result.curve)
    assert 6 <= result.evaluations <= result.calls
    assert listener.fractions == [0.25, 0.5, 0.75, 1]
    assert optimizer in listener.lines[0] and "scikit-learn" in listener.lines[0]


@both_engines
def test_search_features_depends_on_seed_not_thread_count(create_problem, engine):
    settings = SearchSettings(6, 4, engine=engine)
    single_threaded, multithreaded, reseeded = (
        search_features(create_problem(seed=seed), "MPA", settings, Run(threads=threads))
        for seed, threads in [(0, 1), (0, 5), (1, 5)]
    )
    assert summarize_result(single_threaded) == summarize_result(multithreaded) != summarize_result(reseeded)
    assert single_threaded.engine == engine


def test_search_features_reduces_iterations_reproducibly_for_time_limit(create_problem):
    problem, run = create_problem(feature_count=40), Run()
    settings = SearchSettings(5, 100_000, time_limit=0.005, engine="scikit-learn")
    limited = search_features(problem, "MPA", settings, run)
    assert limited.iterations < 100_000
    assert (
        "TIME_LIMIT = 0.005" in run.warnings[0] and f"ITERATIONS = {limited.iterations} " in run.warnings[0]
    )
    repeated = search_features(
        problem, "MPA", replace(settings, iterations=limited.iterations, time_limit=0), Run()
    )
    assert summarize_result(repeated) == summarize_result(limited)


def test_search_features_ignores_machine_speed_by_default(create_problem, listener, monkeypatch):
    problem, settings = create_problem(feature_count=40), SearchSettings(4, 3, engine="scikit-learn")
    expected = search_features(problem, "MPA", settings, Run())
    monkeypatch.setattr("time.perf_counter", itertools.count(step=3600).__next__)
    actual = search_features(problem, "MPA", settings, Run(listener))
    assert summarize_result(actual) == summarize_result(expected)
    assert "3 iterations take up to about 360 min" in listener.lines[0]
    assert "lower ITERATIONS" in listener.lines[1]


def test_search_features_keeps_iterations_for_few_distinct_masks(create_problem):
    settings = SearchSettings(1000, 300, time_limit=0.1, engine="scikit-learn")
    result = search_features(create_problem(feature_count=2), "PSO", settings, Run())
    assert (result.iterations, result.evaluations) == (300, 3)


@both_engines
@pytest.mark.parametrize("poll_count", [1, 15, 40])
def test_search_features_stops_when_cancelled(
    create_problem, listener, tmp_path, monkeypatch, engine, poll_count
):
    """Cancel during start-up, compilation or the first batch, which would take hours to complete."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    problem = create_problem(sample_count=3000, tree_count=1_000_000)
    polls = itertools.count()
    listener.cancelled = lambda: next(polls) >= poll_count
    with pytest.raises(Cancelled):
        search_features(problem, "GA", SearchSettings(engine=engine), Run(listener))
    assert listener.fractions == []


def test_aso_iterate_stops_within_iteration_when_cancelled(listener):
    polls = itertools.count()
    listener.cancelled = lambda: next(polls) == 2
    objective = Objective(lambda masks: masks.mean(axis=1), Run(listener).raise_if_cancelled)
    rng = np.random.default_rng(0)
    with pytest.raises(Cancelled):
        next(aso.iterate(objective, rng.random((20, 50)), 200, rng))


def test_search_features_uses_scikit_learn_without_numba(create_problem, listener, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    run = Run(listener)
    assert search_features(create_problem(), "GA", SearchSettings(4, 1), run).engine == "scikit-learn"
    assert "Numba" in listener.lines[0] and not run.warnings
    with pytest.raises(HyperVegError, match="ENGINE 'compiled'"):
        check_engine_available(SearchSettings(engine="compiled"))


def test_search_features_rejects_folds_without_test_samples(create_problem):
    problem = create_problem()
    for folds in ([], [problem.folds[0]._replace(test=np.arange(0))]):
        with pytest.raises(HyperVegError, match="samples to score"):
            search_features(replace(problem, folds=folds), "GA", SearchSettings(), Run())


@pytest.mark.parametrize(
    ("field", "value"),
    [("population", 3), ("iterations", 0), ("time_limit", -1), ("fitness", "loss"), ("engine", "gpu")],
)
def test_search_settings_error_names_key_and_value(field, value):
    with pytest.raises(HyperVegError, match=f"^{field.upper()} .*{value}"):
        SearchSettings(**{field: value})


def test_workflows_reject_unknown_optimizer(synthetic_scene, tmp_path):
    with pytest.raises(HyperVegError, match=r"OPTIMIZER .*'ACO'"):
        api.classify(synthetic_scene.create_scene(), api.MapFiles(str(tmp_path / "map.tif")), optimizer="ACO")
    with pytest.raises(HyperVegError, match=r"OPTIMIZERS .*'ACO'"):
        api.compare_methods(synthetic_scene.create_scene(), optimizers=["ACO"])
