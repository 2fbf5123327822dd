"""Map many scenes with a saved model."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, wait
from dataclasses import replace

from ..errors import HyperVegError, check_range
from ..fractions.serialization import load_any_model
from ..i18n import tr
from ..model.model import Model
from ..results.scene_batch import FAILED, MAPPED, SKIPPED, SceneBatchResult, SceneResult
from ..runtime.run import MAX_THREADS, POLL_INTERVAL_SECONDS, Run
from ..settings.scene import INPUT_SCALE_LIMITS, FilePath, RasterLike
from ..settings.scene_images import SceneImages
from .batch_directory import BatchDirectory
from .batch_outputs import write_batch_outputs
from .scene_record import compute_file_digest, compute_fingerprint
from .scene_task import SceneTask, StepListener


def apply_model_to_scenes(
    model: FilePath,
    scenes: Sequence[SceneImages | RasterLike],
    output_directory: FilePath,
    executor: Executor | None = None,
    run: Run | None = None,
    input_scale: float = 1,
    leave_unclassified: bool = True,
    threads_per_task: int = 1,
) -> SceneBatchResult:
    """Write a map of each scene, a mosaic and tables. Scenes whose maps are up to date are skipped.

    A scene that fails is reported in the result. Without `executor`, the scenes are mapped in turn on the
    threads of `run`. With one, each scene is a task that uses `threads_per_task` threads.
    """
    run = run or Run()
    check_range("INPUT_SCALE", input_scale, *INPUT_SCALE_LIMITS)
    check_range("threads_per_task", threads_per_task, 1, MAX_THREADS)
    if not len(scenes):
        raise HyperVegError(tr("scenes is empty."))
    loaded_model, model_path = load_any_model(model), os.path.abspath(model)
    if isinstance(loaded_model, Model):
        loaded_model = loaded_model.with_unclassified(leave_unclassified)
    images = [
        (item if isinstance(item, SceneImages) else SceneImages(item)).make_absolute() for item in scenes
    ]
    directory = BatchDirectory(output_directory)
    map_paths = directory.build_map_paths(images)
    directory.check_outputs(images)
    settings = (compute_file_digest(model_path), float(input_scale), bool(leave_unclassified))
    thread_count = threads_per_task if executor else run.threads

    with directory.open_run() as marker_path:
        tasks = [
            SceneTask(scene, map_path, model_path, *settings, marker_path, thread_count, run.tile_size)
            for scene, map_path in zip(images, map_paths)
        ]
        results, pending_tasks = _check_scenes(
            tasks, settings, run.create_stage(0, 0.02, tr("Checking the scenes"))
        )
        directory.remove_summaries()
        stage = run.create_stage(0.02, 0.99, tr("Mapping the scenes"))
        for result in (
            _map_on_executor(pending_tasks, executor, stage)
            if executor
            else _map_in_turn(pending_tasks, stage)
        ):
            results[result.name] = _log_result(result, run)
        stage = run.create_stage(0.99, 1, tr("Writing the mosaic"))
        batch = write_batch_outputs(
            directory, [results[path.stem] for path in map_paths], loaded_model, stage
        )
    counts = Counter(scene.status for scene in batch.scenes)
    run.info(
        tr(
            "Scenes mapped: {mapped}. Skipped as up to date: {skipped}. Failed: {failed}.",
            mapped=counts[MAPPED],
            skipped=counts[SKIPPED],
            failed=counts[FAILED],
        )
    )
    if batch.failed:
        names = ", ".join(scene.name for scene in batch.failed)
        run.warn(tr("These scenes failed: {names}. See '{path}'.", names=names, path=batch.scene_table))
    run.listener.progress(1)
    return batch


def _check_scenes(
    tasks: Sequence[SceneTask], settings: tuple[object, ...], run: Run
) -> tuple[dict[str, SceneResult], list[SceneTask]]:
    """Return the results of unreadable and up-to-date scenes by name, and the tasks that remain."""
    results, pending_tasks = {}, []
    for index, task in enumerate(tasks):
        run.report_progress(index / len(tasks))
        try:
            task = replace(task, fingerprint=compute_fingerprint(task.scene, settings))
            result = task.read_finished_result()
        except Exception as error:
            result = task.build_failure(error)
        if result:
            results[result.name] = _log_result(result, run)
        else:
            pending_tasks.append(task)
    return results, pending_tasks


def _map_in_turn(tasks: Sequence[SceneTask], run: Run) -> Iterator[SceneResult]:
    for index, task in enumerate(tasks):
        run.report_progress(index / len(tasks))
        try:
            yield task.map_scene(StepListener(run, index, len(tasks)))
        except Exception as error:
            run.raise_if_cancelled()
            yield task.build_failure(error)


def _map_on_executor(tasks: Sequence[SceneTask], executor: Executor, run: Run) -> Iterator[SceneResult]:
    """Yield the results in order of completion."""
    futures = {}
    try:
        for task in tasks:
            try:
                futures[executor.submit(task.map_scene)] = task
            except BrokenExecutor as error:
                yield task.build_failure(error)
        while futures:
            wait(futures, POLL_INTERVAL_SECONDS, FIRST_COMPLETED)
            # `wait` does not return a future that the executor has cancelled.
            for future in [future for future in futures if future.done()]:
                task = futures.pop(future)
                try:
                    yield future.result()
                except Exception as error:
                    yield task.build_failure(error)
            run.report_progress(1 - len(futures) / len(tasks))
    finally:
        if futures:
            running_futures = [future for future in futures if not future.cancel()]
            tasks[0].marker_path.unlink(missing_ok=True)
            wait(running_futures, timeout=1)


def _log_result(result: SceneResult, run: Run) -> SceneResult:
    if result.status == FAILED:
        run.warn(tr("Scene '{name}' failed: {reason}", name=result.name, reason=result.error))
    elif result.status == MAPPED:
        run.info(tr("Scene '{name}' is mapped.", name=result.name))
    for warning in result.warnings:
        run.warn(f"{result.name}: {warning}")
    return result
