"""The file layout that DLR uses for both EnMAP and DESIS."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree  # nosec B405

import numpy as np

from .cubes import RasterCube
from .files import ProductDirectory, build_level_error, translate_parse_errors

FILE_KIND = re.compile(r"-(SPECTRAL_IMAGE|METADATA|HISTORY|QL_).*", re.IGNORECASE)
NODATA = -32768


class DlrProduct:
    """The files named STEM-KIND.EXTENSION beside `path`."""

    def __init__(self, path: Path, sensor: str) -> None:
        if "L2A" not in path.name.upper():
            raise build_level_error(path, sensor, "L2A")
        self.directory, self.stem = ProductDirectory(path), FILE_KIND.sub("", path.stem)
        pattern = self._build_pattern("SPECTRAL_IMAGE", "tiff?|bsq|bil|bip|jp2")
        self.cube = RasterCube(self.directory.require_file(pattern, f"{self.stem}-SPECTRAL_IMAGE.TIF"))
        declared_nodata = self.cube.dataset.GetRasterBand(1).GetNoDataValue()
        self.nodata = NODATA if declared_nodata is None else declared_nodata

    def find_file(self, kind: str, extension: str = "tiff?") -> Path | None:
        return self.directory.find_file(self._build_pattern(kind, extension))

    def read_metadata(self) -> tuple[Path, ElementTree.Element]:
        path = self.directory.require_file(
            self._build_pattern("METADATA", "xml"), f"{self.stem}-METADATA.XML"
        )
        with translate_parse_errors(path):
            # Expat resolves no external entities, and limits the expansion of internal ones.
            return path, ElementTree.parse(path).getroot()  # nosec B314

    def _build_pattern(self, kind: str, extension: str) -> str:
        return rf"{re.escape(self.stem)}-{kind}(_COG)?\.({extension})"


def read_columns(path: Path, root: ElementTree.Element, parent: str, tags: Sequence[str]) -> list[np.ndarray]:
    """Return, for each of `tags`, its values under every `parent` element, with shape (band_count,)."""
    with translate_parse_errors(path):
        return [
            np.array([float(item.text or "") for item in root.iterfind(f".//{parent}/{tag}")]) for tag in tags
        ]
