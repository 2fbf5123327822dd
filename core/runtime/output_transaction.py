"""Stage outputs next to their destinations, and commit them together when the run succeeds."""

from __future__ import annotations

import os
import shutil
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import TracebackType

from ..errors import HyperVegError
from ..i18n import tr


@contextmanager
def translate_write_errors(staged_path: Path) -> Iterator[None]:
    """Turn an OSError from writing a staged file into a HyperVegError that names its destination."""
    try:
        yield
    except OSError as error:
        raise _create_write_error(staged_path.parent.parent / staged_path.name, error) from error


def write_text(staged_path: Path, text: str) -> None:
    with translate_write_errors(staged_path):
        staged_path.write_text(text, encoding="utf-8")


def _create_write_error(path: str | Path, error: OSError) -> HyperVegError:
    return HyperVegError(
        tr("The output '{path}' cannot be written: {reason}", path=path, reason=error.strerror)
    )


class OutputTransaction:
    """A context manager that commits on success. Stage every output before the computation starts."""

    def __init__(self, inputs: Iterable[str] = ()) -> None:
        self._input_paths = [Path(path) for path in inputs if os.path.isfile(path)]
        self._staged_paths: dict[Path, Path] = {}
        self._stale_files: list[Path] = []
        self._preserved_files: list[Path] = []
        self._created_directories: list[Path] = []
        self._bytes_by_device: Counter[int] = Counter()

    def __enter__(self) -> OutputTransaction:
        return self

    def __exit__(
        self, error_type: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        try:
            if error is None:
                self._commit()
        finally:
            for staged_path in self._staged_paths.values():
                shutil.rmtree(staged_path.parent, ignore_errors=True)
            for directory in reversed(self._created_directories):
                # A directory that contains an output is not empty, so it is kept.
                with suppress(OSError):
                    directory.rmdir()

    def stage_file(self, path: str | Path, size: int = 0) -> Path:
        """Check that `size` bytes can be written to `path`, and return a path in a new staging directory."""
        target = Path(os.path.abspath(path))
        if target in self._staged_paths:
            raise HyperVegError(tr("Two outputs have the same file, '{path}'.", path=path))
        self.check_not_input(target)
        # Not mkdtemp: on Windows its private permissions would be inherited by the outputs.
        staging_directory = target.parent / f".hyperveg-{uuid.uuid4().hex[:8]}"
        try:
            if target.exists():
                target.open("r+b").close()
            self._created_directories += [
                parent for parent in staging_directory.parents[::-1] if not parent.exists()
            ]
            staging_directory.mkdir(parents=True)
        except OSError as error:
            raise _create_write_error(path, error) from error
        self._staged_paths[target] = staging_directory / target.name
        self.reserve_space(target, size)
        return self._staged_paths[target]

    def stage_optional_file(self, path: str | Path | None) -> Path | None:
        return self.stage_file(path) if path else None

    def reserve_space(self, target: Path, size: int) -> None:
        device, free_bytes = target.parent.stat().st_dev, shutil.disk_usage(target.parent).free
        self._bytes_by_device[device] += size
        if self._bytes_by_device[device] > free_bytes:
            raise HyperVegError(
                tr(
                    "There is not enough disk space for '{path}': {needed:,.0f} MB are needed and "
                    "{free:,.0f} MB are free.",
                    path=target,
                    needed=self._bytes_by_device[device] / 1e6,
                    free=free_bytes / 1e6,
                )
            )

    def check_not_input(self, target: str | Path) -> None:
        if os.path.exists(target) and any(file.samefile(target) for file in self._input_paths):
            raise HyperVegError(tr("The output '{path}' is also an input. Choose another file.", path=target))

    def remove_on_commit(self, files: Iterable[Path]) -> None:
        """Delete `files`, the sidecars of an overwritten output, on commit."""
        self._stale_files += files

    def preserve_file(self, file: Path) -> None:
        """Keep `file`, which is named like a sidecar but belongs to another dataset."""
        self._preserved_files.append(file)

    def _commit(self) -> None:
        moves = [
            (file, target.parent / file.name)
            for target, staged_path in self._staged_paths.items()
            # The main file is moved last, so that it never exists without its sidecars.
            for file in sorted(staged_path.parent.iterdir(), key=lambda file: file == staged_path)
        ]
        for _, destination in moves:
            self.check_not_input(destination)
        moves = [
            (file, destination) for file, destination in moves if destination not in self._preserved_files
        ]
        obsolete_files = dict.fromkeys([*(destination for _, destination in moves), *self._stale_files])
        # Old files are renamed, not overwritten, so that a move that fails can be rolled back.
        backups = {
            file: file.with_name(f".hyperveg-{uuid.uuid4().hex[:8]}.backup")
            for file in obsolete_files
            if file.is_file() and file not in self._preserved_files
        }
        with ExitStack() as rollback:
            for source, destination in [*backups.items(), *moves]:
                try:
                    os.replace(source, destination)
                except OSError as error:
                    raise _create_write_error(source if source in backups else destination, error) from error
                rollback.callback(os.replace, destination, source)
            rollback.pop_all()
        for backup in backups.values():
            with suppress(OSError):
                backup.unlink()
