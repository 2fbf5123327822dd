"""The container of a .hvmodel file: a zip of one JSON document and the NumPy arrays that it references."""

from __future__ import annotations

import io
import json
import math
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import ModelFormatError
from ..i18n import tr
from ..runtime.output_transaction import translate_write_errors

DOCUMENT_NAME = "model.json"
MAX_UNPACKED_BYTES = 1 << 30
MAX_DOCUMENT_BYTES = 16 << 20
DECODE_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    tokenize.TokenError,
    EOFError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    RuntimeError,
    MemoryError,
)


def write_archive(document: dict[str, Any], path: Path) -> None:
    """Write `document`, which holds JSON values and NumPy arrays."""
    with translate_write_errors(path), zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:

        def store_array(array: np.ndarray | np.generic) -> object:
            if isinstance(array, np.generic):
                return array.item()
            name = f"{len(archive.namelist())}.npy"
            with archive.open(name, "w") as entry:
                np.save(entry, array, allow_pickle=False)
            return {"array": name}

        text = json.dumps(document, default=store_array, ensure_ascii=False, indent=1)
        with archive.open(DOCUMENT_NAME, "w") as entry:
            entry.write(text.encode())


def read_archive(path: str | Path) -> dict[str, Any]:
    """Return the document with its arrays. A damaged file raises one of DECODE_ERRORS."""
    with zipfile.ZipFile(path) as archive:
        if archive.getinfo(DOCUMENT_NAME).file_size > MAX_DOCUMENT_BYTES:
            raise ModelFormatError(tr("model.json is larger than 16 MiB."))
        text = _read_entry(archive, DOCUMENT_NAME)
        objects: list[dict[str, Any]] = []
        json.loads(text, object_hook=objects.append)
        # An array counts once for each reference to it, since each is loaded separately.
        references = [archive.getinfo(item["array"]) for item in objects if _is_reference(item)]
        for entries in (archive.infolist(), references):
            if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
                raise ModelFormatError(tr("It unpacks to more than 1 GiB."))
        return json.loads(
            text,
            object_hook=lambda item: _read_array(archive, item["array"]) if _is_reference(item) else item,
        )


def _is_reference(item: dict[str, Any]) -> bool:
    return list(item) == ["array"]


def _read_entry(archive: zipfile.ZipFile, name: str) -> bytes:
    """Read the whole entry, which verifies its checksum, but inflate no more than its declared size."""
    with archive.open(name) as entry:
        return entry.read(archive.getinfo(name).file_size)


def _read_array(archive: zipfile.ZipFile, name: str) -> np.ndarray:
    content = _read_entry(archive, name)
    stream = io.BytesIO(content)
    np.lib.format.read_magic(stream)
    shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
    # NumPy allocates what the header claims before it reads any data.
    if 0 in shape or math.prod(shape) * dtype.itemsize != len(content) - stream.tell():
        raise ModelFormatError(
            tr("The shape {shape} of {name} does not match its size.", shape=shape, name=name)
        )
    array = np.load(io.BytesIO(content), allow_pickle=False)
    if array.dtype.kind not in "if" or not np.isfinite(array).all():
        raise ModelFormatError(tr("{name} holds a value that is not a finite number.", name=name))
    return array
