"""Reading the providers' quality rasters."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from ..raster.grid import Window
from ..runtime.run import Run
from .cubes import Cube


def read_flags(mask: Cube, cube: Cube, band_indices: Sequence[int] = (0,)) -> np.ndarray:
    """Return the maximum over `band_indices` of `mask`, with the (height, width) of `cube`."""
    expected_shape = (max(mask.shape[0], max(band_indices) + 1), *cube.shape[1:])
    if mask.shape != expected_shape:
        raise HyperVegError(
            tr(
                "The cloud mask in '{path}' has shape {actual}; expected {expected} (bands, rows, columns).",
                path=mask.name,
                actual=mask.shape,
                expected=expected_shape,
            )
        )
    return mask.read(Window(0, 0, *mask.shape[1:]), band_indices).max(axis=0)


def warn_missing_mask(name: str, run: Run) -> None:
    run.warn(tr("The cloud mask '{name}' is missing, so it is not applied.", name=name))
