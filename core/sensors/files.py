"""Finding and parsing the files that make up a product."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.multidim import format_read_error

TIFF_SUFFIX = r"\.(tiff?|geotiff)"


class ProductDirectory:
    """The files beside `path`. `used_files` lists those that were found, which no output may overwrite."""

    def __init__(self, path: Path) -> None:
        self.used_files = [path]
        self._directory = path.parent
        self.names = sorted(file.name for file in path.parent.iterdir() if file.is_file())

    def find_file(self, pattern: str) -> Path | None:
        """Return the last file, in name order, whose whole name matches `pattern` in any letter case."""
        names = [name for name in self.names if re.fullmatch(pattern, name, re.IGNORECASE)]
        if not names:
            return None
        self.used_files.append(self._directory / names[-1])
        return self.used_files[-1]

    def require_file(self, pattern: str, expected_name: str) -> Path:
        path = self.find_file(pattern)
        if path is None:
            raise HyperVegError(
                tr(
                    "The product file '{name}' is missing from '{directory}'.",
                    name=expected_name,
                    directory=self._directory,
                )
            )
        return path


@contextmanager
def translate_parse_errors(path: Path) -> Iterator[None]:
    """Name `path` when its content cannot be read or parsed. XML errors are SyntaxErrors."""
    try:
        yield
    except (ValueError, IndexError, SyntaxError, OSError) as error:
        raise HyperVegError(f"{format_read_error(path)} ({error})") from error


def build_level_error(path: Path, sensor: str, expected_level: str) -> HyperVegError:
    return HyperVegError(
        tr(
            "'{path}' is not an {level} product, the only {sensor} level that can be imported.",
            path=path,
            sensor=sensor,
            level=expected_level,
        )
    )
