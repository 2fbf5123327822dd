"""Search for the feature subset that maximizes the accuracy of a random forest."""

from __future__ import annotations

import time
from contextlib import closing
from importlib.util import find_spec

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..runtime.run import Run, format_duration
from ..runtime.worker.client import WorkerError
from ..settings.search import SearchSettings
from .compiled_engine import CompiledEngine
from .engine import Engine
from .objective import Objective, create_initial_population
from .optimizers import OPTIMIZERS_BY_NAME
from .problem import SearchProblem
from .result import SearchResult

LONG_SEARCH_SECONDS = 120


def check_engine_available(settings: SearchSettings) -> None:
    """Raise HyperVegError if `settings.engine` requires Numba and Numba is not installed."""
    if settings.engine == CompiledEngine.name and not find_spec("numba"):
        raise HyperVegError(
            tr(
                "ENGINE 'compiled' requires Numba. Install the package 'numba' into the Python that QGIS "
                "uses, or set ENGINE to 'automatic' or 'scikit-learn'."
            )
        )


def search_features(
    problem: SearchProblem, optimizer: str, settings: SearchSettings, run: Run
) -> SearchResult:
    """Return the best mask that `optimizer` finds. It depends on the seed and engine, not the thread count.

    The workflows validate `optimizer` and call `check_engine_available` before they read any raster.
    """
    if not problem.create_fold_tasks():
        raise HyperVegError(tr("The search needs samples to train on and other samples to score."))
    start_time = time.monotonic()

    def run_optimizer(engine: Engine) -> SearchResult:
        with closing(engine):
            objective = Objective(engine.score_masks, run.raise_if_cancelled)
            rng = np.random.default_rng(problem.seed)
            positions = create_initial_population(settings.population, problem.features.shape[1], rng)
            iterations = _plan_iterations(objective, positions, optimizer, engine.name, settings, run)
            curve = []
            for _ in OPTIMIZERS_BY_NAME[optimizer].iterate(objective, positions, iterations, rng):
                curve.append(objective.best_accuracy)
                run.report_progress(len(curve) / iterations)
        return SearchResult(
            mask=objective.best_mask,
            score=objective.best_accuracy,
            curve=curve,
            iterations=iterations,
            calls=objective.calls,
            evaluations=objective.evaluations,
            engine=engine.name,
            seconds=time.monotonic() - start_time,
        )

    # Imported here, so that the API can be imported without scikit-learn.
    from .sklearn_engine import SklearnEngine

    if settings.engine != SklearnEngine.name:
        if find_spec("numba"):
            try:
                return run_optimizer(CompiledEngine(problem, run))
            except WorkerError as error:
                # The engines grow different trees, so the cached scores are discarded.
                run.warn(
                    tr(
                        "The compiled engine stopped ({reason}). The search starts again with scikit-learn, "
                        "which is slower.",
                        reason=error,
                    )
                )
        else:
            run.info(tr("Numba is not installed. With it, the search would be many times faster."))
    return run_optimizer(SklearnEngine(problem, run))


def _plan_iterations(
    objective: Objective,
    positions: np.ndarray,
    optimizer: str,
    engine: str,
    settings: SearchSettings,
    run: Run,
) -> int:
    """Time the first population, and return the iteration count that fits `settings.time_limit`.

    The count is fixed in advance because the optimizers' phases are fractions of it.
    """
    start_time = time.perf_counter()
    objective.compute_accuracies(positions)
    seconds_per_mask = (time.perf_counter() - start_time) / objective.evaluations
    masks_per_iteration = OPTIMIZERS_BY_NAME[optimizer].calls_per_agent * settings.population
    # Scores are cached, so the number of distinct masks is an upper bound.
    mask_count = min(masks_per_iteration * settings.iterations, 2 ** positions.shape[1] - 1)
    run.info(
        tr(
            "{optimizer} with the {engine} engine scores {rate:.1f} feature sets a second: "
            "{iterations} iterations take up to about {time}.",
            optimizer=optimizer,
            engine=engine,
            rate=1 / seconds_per_mask,
            iterations=settings.iterations,
            time=format_duration(mask_count * seconds_per_mask),
        )
    )
    if not settings.time_limit and mask_count * seconds_per_mask > LONG_SEARCH_SECONDS:
        run.info(tr("For a shorter search, cancel and lower ITERATIONS, or set TIME_LIMIT."))
    max_mask_count = settings.time_limit * 60 / seconds_per_mask
    if not settings.time_limit or mask_count <= max_mask_count:
        return settings.iterations
    iterations = max(1, int(max_mask_count / masks_per_iteration))
    if iterations < settings.iterations:
        run.warn(
            tr(
                "To fit TIME_LIMIT = {limit:g} min with the {engine} engine, {optimizer} runs {count} of "
                "{requested} iterations. To reproduce this result, set ITERATIONS = {count} and "
                "TIME_LIMIT = 0.",
                limit=settings.time_limit,
                engine=engine,
                optimizer=optimizer,
                count=iterations,
                requested=settings.iterations,
            )
        )
    return iterations
