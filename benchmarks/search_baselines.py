"""Score feature sets with HyperVeg's two engines and with their peers, on the same trees and rows.

The baselines get one warm process per core, each with whole feature sets to score. That is faster than
`n_jobs`, whose threads wait for the GIL and for each forest's last tree.
"""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
from joblib.externals.loky import ProcessPoolExecutor
from measurement import time_call
from sklearn.ensemble import RandomForestClassifier

from hyperveg.core.kernels.workspace import BIN_COUNT
from hyperveg.core.runtime.run import Run
from hyperveg.core.search.compiled_engine import CompiledEngine
from hyperveg.core.search.objective import THRESHOLD, Objective
from hyperveg.core.search.problem import SearchProblem
from hyperveg.core.search.sklearn_engine import SklearnEngine

ENGINES = {"compiled": CompiledEngine, "scikit-learn engine": SklearnEngine}
BASELINES = ("scikit-learn loop", "intelex")
SIDES = (*ENGINES, *BASELINES)

_process_state = {}  # what a baseline's process was started with


def score_masks(
    side: str, problem: SearchProblem, masks: np.ndarray, threads: int
) -> tuple[np.ndarray, float]:
    """The accuracy of each mask, and the seconds taken once the side has started and scored one mask."""
    run = Run(threads=threads)
    if side in ENGINES:
        with closing(ENGINES[side](problem, run)) as engine:
            engine.score_masks(masks[:1])
            return time_call(lambda: engine.score_masks(masks))
    with _start_baseline_processes(side, problem, run.threads) as pool:
        return time_call(lambda: np.array(list(pool.map(_score_with_baseline, masks))))


def run_mealpy_mpa(
    problem: SearchProblem, population: int, iterations: int, threads: int
) -> tuple[np.ndarray, int, float]:
    """mealpy's MPA around the scikit-learn loop: the best mask, the fitness calls and the seconds.

    mealpy scores the population once per iteration and the published algorithm twice, so compare per call.
    """
    from mealpy import MPA, FloatVar

    threads = Run(threads=threads).threads
    features = problem.features.shape[1]
    calls = []
    with _start_baseline_processes("scikit-learn loop", problem, threads) as pool:

        def compute_fitness(position):
            # A new Objective has the same tie rule and an empty cache: mealpy has none.
            objective = Objective(lambda masks: [pool.submit(_score_with_baseline, masks[0]).result()])
            calls.append(position)
            return objective(position[None])[0]

        task = {
            "obj_func": compute_fitness,
            "bounds": FloatVar(lb=[0.0] * features, ub=[1.0] * features),
            "minmax": "max",
            "log_to": None,
        }
        optimizer = MPA.OriginalMPA(epoch=iterations, pop_size=population)
        # These threads only wait for the processes. mealpy takes from 2 to 32 of them.
        thread_count = int(np.clip(threads, 2, 32))
        best, seconds = time_call(lambda: optimizer.solve(task, "thread", thread_count, seed=problem.seed))
    return best.solution > THRESHOLD, len(calls), seconds


@contextmanager
def _start_baseline_processes(side: str, problem: SearchProblem, count: int) -> Iterator[ProcessPoolExecutor]:
    if side not in BASELINES:
        raise ValueError(f"{side!r} is not one of {SIDES}")
    with ProcessPoolExecutor(count, initializer=_initialize_baseline, initargs=(side, problem)) as pool:
        ready = set()
        while len(ready) < count:
            ready.update(pool.map(_get_process_id, range(count)))
        yield pool


def _initialize_baseline(side: str, problem: SearchProblem) -> None:
    forest_class = RandomForestClassifier
    if side == "intelex":
        from sklearnex.ensemble import RandomForestClassifier as IntelForest

        # With as few bins as HyperVeg uses, it is faster than with its default of 256.
        forest_class = partial(IntelForest, max_bins=BIN_COUNT)
    _process_state.update(forest_class=forest_class, problem=problem)
    _score_with_baseline(np.arange(problem.features.shape[1]) == 0)


def _get_process_id(_: int) -> int:
    time.sleep(0.05)  # leaves the other jobs to the other processes
    return os.getpid()


def _score_with_baseline(mask: np.ndarray) -> float:
    problem = _process_state["problem"]
    features, labels = problem.features[:, mask], problem.labels
    correct = 0
    for train, test, trees, seed in problem.create_fold_tasks():
        forest = _process_state["forest_class"](n_estimators=trees, random_state=seed, n_jobs=1)
        correct += np.sum(forest.fit(features[train], labels[train]).predict(features[test]) == labels[test])
    return correct / problem.test_count
