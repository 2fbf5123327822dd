"""The record beside a finished map, by which a later run recognizes it as up to date."""

from __future__ import annotations

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from osgeo import gdal

from ... import __version__
from ..output.tables import write_json
from ..raster.dataset import open_dataset
from ..raster.reader import RasterReader
from ..runtime.output_transaction import OutputTransaction
from ..settings.scene_images import SceneImages


def compute_file_digest(path: str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def compute_fingerprint(scene: SceneImages, settings: tuple[object, ...]) -> str:
    """Return a hash of the version, `settings`, `scene`, and the size and modification time of its files."""
    files = {file for source in scene.list_sources() for file in RasterReader(source).files}
    pending_files = list(files)
    while pending_files:
        # GDAL does not list the sources of a nested VRT.
        if (file := pending_files.pop()).lower().endswith(".vrt"):
            nested_files = set(open_dataset(file, file).GetFileList() or ()) - files
            files |= nested_files
            pending_files += nested_files
    # Overviews change no pixel at full resolution.
    states = [(file, _read_file_state(file)) for file in sorted(files) if not file.endswith(".ovr")]
    return hashlib.sha256(ascii((__version__, settings, scene, states)).encode()).hexdigest()


def write_record(map_path: Path, fingerprint: str, content: dict[str, Any]) -> None:
    record = {"fingerprint": fingerprint, "map_state": _read_file_state(str(map_path)), "content": content}
    with OutputTransaction() as transaction:
        write_json(transaction.stage_file(map_path.with_suffix(".json")), record)


def read_record(map_path: Path, fingerprint: str) -> dict[str, Any] | None:
    """Return the content of the record, or None unless it has `fingerprint` and the map is unmodified."""
    try:
        record = json.loads(map_path.with_suffix(".json").read_bytes())
        is_current = (record["fingerprint"], record["map_state"]) == (
            fingerprint,
            _read_file_state(str(map_path)),
        )
        return record["content"] if is_current else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _read_file_state(path: str) -> list[int] | None:
    """Return the size and the modification time of a file, which may be in a virtual file system of GDAL."""
    if os.path.exists(path):
        status = os.stat(path)
        return [status.st_size, status.st_mtime_ns]
    virtual_status = gdal.VSIStatL(path)
    return virtual_status and [virtual_status.size, virtual_status.mtime]
