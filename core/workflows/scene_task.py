"""Mapping one scene of many, in this process or on a worker."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import Cancelled, HyperVegError
from ..i18n import tr
from ..results.scene_batch import FAILED, MAPPED, SKIPPED, SceneResult
from ..runtime.run import Listener, Run
from ..settings.scene import MapFiles
from ..settings.scene_images import SceneImages
from .apply_model import apply_model
from .scene_record import compute_file_digest, read_record, write_record


@dataclass(frozen=True)
class SceneTask:
    """Picklable. Running it twice writes the same files, so an executor may retry it."""

    scene: SceneImages
    map_path: Path
    model_path: str
    model_digest: str
    input_scale: float
    leave_unclassified: bool
    marker_path: Path  # exists until the run ends or is cancelled
    thread_count: int
    tile_size: int
    fingerprint: str = ""

    def read_finished_result(self) -> SceneResult | None:
        content = read_record(self.map_path, self.fingerprint)
        return self._build_result(SKIPPED, content) if content else None

    def build_failure(self, error: BaseException) -> SceneResult:
        message = str(error) if isinstance(error, HyperVegError) else f"{type(error).__name__}: {error}"
        return SceneResult(self.map_path.stem, self.scene.path, FAILED, error=message)

    def map_scene(self, listener: Listener | None = None) -> SceneResult:
        """Write the map and then its record. `listener` is for a task that runs in this process."""
        run = Run(
            _MarkerListener(self.marker_path, listener or Listener()), self.thread_count, self.tile_size
        )
        try:
            run.raise_if_cancelled()
            content = self._write_map(run)
        except Cancelled:
            raise HyperVegError(
                tr(
                    "The worker cannot find '{path}'. Either it does not share that directory, or another "
                    "run has started there.",
                    path=self.marker_path,
                )
            ) from None
        write_record(self.map_path, self.fingerprint, content)
        return self._build_result(MAPPED, content)

    def _write_map(self, run: Run) -> dict[str, Any]:
        if compute_file_digest(self.model_path) != self.model_digest:
            raise HyperVegError(tr("MODEL '{path}' has changed since the run started.", path=self.model_path))
        summary = apply_model(
            self.model_path,
            self.scene.image,
            MapFiles(self.map_path),
            texture_image=self.scene.texture_image,
            area=self.scene.area,
            run=run,
            extra_images=self.scene.extra_images,
            input_scale=self.input_scale,
            leave_unclassified=self.leave_unclassified,
        ).as_json()
        areas = [
            {key: item.get(key) for key in ("code", "name", "pixels", "hectares")}
            for item in (*summary["classes"], summary.get("unclassified"))
            if item
        ]
        return {"areas": areas, "warnings": run.warnings}

    def _build_result(self, status: str, content: dict[str, Any]) -> SceneResult:
        return SceneResult(self.map_path.stem, self.scene.path, status, str(self.map_path), **content)


class StepListener(Listener):
    """Reports the progress of a task as step `index` of the `step_count` steps of `run`."""

    def __init__(self, run: Run, index: int, step_count: int) -> None:
        self._run, self._index, self._step_count = run, index, step_count

    def progress(self, fraction: float) -> None:
        self._run.report_progress((self._index + fraction) / self._step_count)

    def cancelled(self) -> bool:
        return self._run.listener.cancelled()


class _MarkerListener(Listener):
    """An executor cannot stop a running task, so the task polls the marker file."""

    def __init__(self, marker_path: Path, listener: Listener) -> None:
        self._marker_path, self._listener = marker_path, listener

    def progress(self, fraction: float) -> None:
        self._listener.progress(fraction)

    def cancelled(self) -> bool:
        return self._listener.cancelled() or not self._marker_path.exists()
