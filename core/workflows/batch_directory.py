"""The files in the output directory of `apply_model_to_scenes`."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr
from ..output.mosaic import CLASSIFIED_SUFFIX, WARPED_SUFFIX
from ..output.sidecars import register_sidecars
from ..runtime.output_transaction import OutputTransaction
from ..settings.scene import FilePath
from ..settings.scene_images import (
    AREA_TABLE_NAME,
    MAP_DIRECTORY_NAME,
    MOSAIC_NAME,
    SCENE_TABLE_NAME,
    SceneImages,
)


class BatchDirectory:
    def __init__(self, path: FilePath) -> None:
        self.path = Path(os.path.abspath(path))
        self.map_directory, self.mosaic = self.path / MAP_DIRECTORY_NAME, self.path / MOSAIC_NAME
        self.area_table, self.scene_table = self.path / AREA_TABLE_NAME, self.path / SCENE_TABLE_NAME
        self._summary_paths = (self.mosaic, self.area_table, self.scene_table)

    def build_map_paths(self, scenes: Sequence[SceneImages]) -> list[Path]:
        """Name each map for its cube. Equal names get the cube's directory, and then a hash of the scene."""
        names = [_sanitize_name(Path(scene.path).stem) for scene in scenes]
        for index in _find_duplicates(names):
            names[index] = _sanitize_name(f"{Path(scenes[index].path).parent.name}_{names[index]}")
        for index in _find_duplicates(names):
            names[index] += "_" + hashlib.sha256(ascii(scenes[index]).encode()).hexdigest()[:8]
        if duplicates := _find_duplicates(names):
            raise HyperVegError(tr("scenes lists '{path}' more than once.", path=scenes[duplicates[0]].path))
        return [self.map_directory / f"{name}.tif" for name in names]

    def check_outputs(self, scenes: Sequence[SceneImages]) -> None:
        """Raise HyperVegError if an output cannot be written, or could replace an input."""
        input_paths = [source.path for scene in scenes for source in scene.list_sources()]
        map_directory = os.path.realpath(self.map_directory)
        for path in input_paths:
            if os.path.dirname(os.path.realpath(path)) == map_directory:
                raise HyperVegError(
                    tr(
                        "The input '{path}' is in '{directory}', where the maps are written. Choose another "
                        "OUTPUT_DIRECTORY.",
                        path=path,
                        directory=self.map_directory,
                    )
                )
        with OutputTransaction(input_paths) as transaction:
            for output_path in (*self._summary_paths, self.map_directory / MOSAIC_NAME):
                transaction.stage_file(output_path)

    @contextmanager
    def open_run(self) -> Iterator[Path]:
        """Yield the marker file of a run. Tasks of an earlier run lose theirs, and so stop."""
        self.map_directory.mkdir(parents=True, exist_ok=True)
        self.remove_partial_files()
        marker_path = self.map_directory / f".hyperveg-{uuid.uuid4().hex[:8]}.running"
        marker_path.touch()
        try:
            yield marker_path
        finally:
            # Without the marker, the partial files belong to a later run.
            if marker_path.exists():
                marker_path.unlink()
                self.remove_partial_files()

    def remove_partial_files(self) -> None:
        """Delete the staged files and markers that a killed process has left."""
        paths = list(self.map_directory.glob(".hyperveg-*"))
        # Other algorithms may be staging their outputs in the output directory itself.
        paths += [
            file.parent for item in self._summary_paths for file in self.path.glob(f".hyperveg-*/{item.name}")
        ]
        for path in paths:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()

    def remove_summaries(self) -> None:
        """Delete the mosaic and the tables, which would misdescribe the maps of an interrupted run."""
        with OutputTransaction() as transaction:
            register_sidecars(transaction, self.mosaic)
            transaction.remove_on_commit(self._summary_paths)
            for suffix in (WARPED_SUFFIX, CLASSIFIED_SUFFIX):
                transaction.remove_on_commit(self.map_directory.glob(f"*{suffix}"))


def _sanitize_name(name: str) -> str:
    """Replace the characters that Windows forbids. A leading dot would hide the file."""
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]+|^\.|^$', "_", name)


def _find_duplicates(names: Sequence[str]) -> list[int]:
    counts = Counter(map(str.casefold, names))
    return [index for index, name in enumerate(names) if counts[name.casefold()] > 1]
