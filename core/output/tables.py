"""CSV and JSON."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..runtime.output_transaction import translate_write_errors, write_text

UNDEFINED_TEXT = "n/a"
FORMULA_PATTERN = re.compile(r"(?!-\d+$)[=+\-@\t\r]")


def encode_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Encode `rows` as UTF-8 with a byte-order mark, which Excel needs to detect the encoding."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([_format_cell(value) for value in row] for row in rows)
    return buffer.getvalue().encode("utf-8-sig")


def write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    with translate_write_errors(path):
        path.write_bytes(encode_csv(rows))


def write_records(path: Path, records: Sequence[dict[str, Any]]) -> None:
    """Write JSON if `path` ends in .json, else CSV."""
    if path.suffix.lower() == ".json":
        write_json(path, records)
    else:
        write_csv(path, [list(records[0]), *(list(record.values()) for record in records)])


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(to_builtin(content), ensure_ascii=False, indent=1) + "\n")


def to_builtin(value: Any) -> Any:
    """Convert NumPy values to built-in types, recursively. Non-finite floats become None."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: to_builtin(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [to_builtin(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _format_cell(value: object) -> object:
    value = to_builtin(value)
    if isinstance(value, str):
        # A spreadsheet would run such text as a formula.
        return "'" + value if FORMULA_PATTERN.match(value) else value
    return UNDEFINED_TEXT if value is None else value
