"""The record of the pixels that trained a map: pixel positions only, in one band metadata item."""

from __future__ import annotations

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError
from ..i18n import tr
from .bands import TRAINING_RECORD_KEY
from .grid import Grid, PixelIndices
from .reader import RasterReader

MAX_RECORD_BYTES = 256 << 20


class PixelSet(NamedTuple):
    """Pixels of `grid`, as the ascending flat indices at which a run starts or ends."""

    grid: Grid
    boundaries: np.ndarray

    @staticmethod
    def from_flat_indices(grid: Grid, flat_indices: np.ndarray) -> PixelSet:
        starts = np.unique(flat_indices)
        return PixelSet(grid, np.setxor1d(starts, starts + 1, assume_unique=True))

    @property
    def pixel_count(self) -> int:
        return int(np.diff(self.boundaries)[::2].sum())

    def contains(self, grid: Grid, pixels: PixelIndices) -> np.ndarray:
        """Return whether the center of each pixel of `grid` is in the set, shape (pixel_count,)."""
        pixels, window = grid.transform_pixels(self.grid, pixels), self.grid.window
        run_indices = np.searchsorted(self.boundaries, window.ravel_indices(pixels), side="right")
        return window.contains(pixels) & (run_indices % 2 == 1)


@dataclass(frozen=True)
class TrainingRecord:
    """A union of pixel sets. A map has several if another map was among its inputs."""

    pixel_sets: tuple[PixelSet, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.pixel_sets)

    def union(self, pixel_set: PixelSet) -> TrainingRecord:
        return TrainingRecord((*self.pixel_sets, pixel_set)) if pixel_set.pixel_count else self

    def contains(self, grid: Grid, pixels: PixelIndices) -> np.ndarray:
        """Return whether each pixel of `grid` trained the map, shape (pixel_count,)."""
        mask = np.zeros(len(pixels.rows), bool)
        for pixel_set in self.pixel_sets:
            mask |= pixel_set.contains(grid, pixels)
        return mask

    def estimate_pixel_count(self, grid: Grid) -> float:
        """Return the recorded area in pixels of `grid`. Overlaps between the sets count twice."""
        return sum(
            item.pixel_count * item.grid.compute_pixel_size_ratio(grid) ** 2 for item in self.pixel_sets
        )

    def to_metadata(self) -> dict[str, str]:
        """Return the band metadata that `read_training_record` reads; empty for an empty record."""
        items = [
            [astuple(grid), np.diff(boundaries, prepend=0).tolist()] for grid, boundaries in self.pixel_sets
        ]
        # Some drivers split a metadata item at every "=", so the padding is left out.
        text = b64encode(zlib.compress(json.dumps(items).encode())).decode().rstrip("=")
        return {TRAINING_RECORD_KEY: text} if items else {}


def read_training_record(rasters: Iterable[RasterReader]) -> TrainingRecord:
    """Return the union of the records in all bands of `rasters`."""
    name_by_text = {
        band.metadata[TRAINING_RECORD_KEY]: raster.name
        for raster in rasters
        for band in raster.bands
        if TRAINING_RECORD_KEY in band.metadata
    }
    return TrainingRecord(tuple(item for entry in name_by_text.items() for item in _decode_record(*entry)))


def copy_training_record(raster: RasterReader) -> dict[str, str]:
    """Return the `BandMetadata.metadata` that carries the record of `raster` over to a derived raster."""
    return read_training_record([raster]).to_metadata()


def _decode_record(text: str, layer_name: str) -> list[PixelSet]:
    try:
        items = json.loads(zlib.decompressobj().decompress(b64decode(text + "=="), MAX_RECORD_BYTES))
        return [
            PixelSet(Grid(tuple(transform), height, width, crs), np.cumsum(deltas, dtype=np.int64))
            for (transform, height, width, crs), deltas in items
        ]
    except (ValueError, TypeError, zlib.error) as error:
        raise HyperVegError(
            tr("The metadata item {key} of '{layer}' is damaged.", key=TRAINING_RECORD_KEY, layer=layer_name)
        ) from error
