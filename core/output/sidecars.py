"""Sidecar files, which are replaced together with their raster."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..runtime.output_transaction import OutputTransaction

SIDECAR_SUFFIXES = (".aux.xml", ".ovr", ".ovr.aux.xml", ".msk", ".vat.dbf", ".vat.cpg")


def register_sidecars(outputs: OutputTransaction, raster_path: Path, file_names: Sequence[str] = ()) -> None:
    """Remove the old sidecars of `raster_path` on commit, and preserve those of other files."""
    for name in file_names:
        outputs.check_not_input(raster_path.with_name(name))
    outputs.remove_on_commit(raster_path.with_name(raster_path.name + suffix) for suffix in SIDECAR_SUFFIXES)
    style_path = raster_path.with_suffix(".qml")
    # site.qml may be the user's own style for site.gpkg or site.bsq.
    is_stem_shared = any(
        path.stem == raster_path.stem
        and path not in (raster_path, style_path)
        and path.name not in file_names
        for path in raster_path.parent.iterdir()
    )
    if style_path.exists() and is_stem_shared and b"<!--HyperVeg-->" not in style_path.read_bytes():
        outputs.preserve_file(style_path)
    else:
        outputs.remove_on_commit([style_path])
