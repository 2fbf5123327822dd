"""Decoded blocks of a cube, shared by all threads and passes, so that each block is decoded once."""

from __future__ import annotations

import hashlib
import itertools
import math
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np
from osgeo import gdal

from .block_storage import create_storage
from .file_layout import FileLayout
from .grid import Window

MIN_BAND_COUNT = 8
# Small blocks are stacked into chunks of this size, and a large block is decoded in parts of this size.
CHUNK_BYTES = 16 << 20
MAX_BLOCK_BYTES = 512 << 20
MAX_DECODING_BYTES = 512 << 20
# A chunk is stored in columns of this width, so that a narrow window maps few pages.
COLUMN_WIDTH = 128


def is_cacheable(layout: FileLayout, band_count: int) -> bool:
    is_small_enough = layout.block_bytes <= MAX_BLOCK_BYTES
    return band_count >= MIN_BAND_COUNT and is_small_enough and not layout.has_random_access


class BlockCache:
    """Holds chunks of whole blocks within `bounds`, a window of the file. The oldest is replaced first."""

    def __init__(
        self,
        open_dataset: Callable[[], gdal.Dataset],
        layout: FileLayout,
        bounds: Window,
        dtype: np.dtype,
        band_count: int,
    ) -> None:
        self._open_dataset, self._layout, self._bounds = open_dataset, layout, bounds
        self._dtype, self._band_count = dtype, band_count
        self._height = layout.block_height * (
            max(CHUNK_BYTES // layout.block_bytes, 1) if layout.is_striped else 1
        )
        shape = self._get_stored_shape(
            Window(0, 0, min(self._height, bounds.height), min(layout.block_width, bounds.width))
        )
        chunk_bytes = math.prod(shape) * dtype.itemsize
        self._storage = create_storage(sum(1 for _ in self._iterate_chunks(bounds)), chunk_bytes)
        # GDAL holds a block encoded and decoded. Through a VRT, its cache and the result hold it too.
        decoding_bytes = max(chunk_bytes, layout.block_bytes) * (4 if layout.driver == "VRT" else 2)
        self._decoding_semaphore = threading.Semaphore(max(MAX_DECODING_BYTES // decoding_bytes, 1))
        self._lock = threading.Lock()
        self._keys: dict[Window, Hashable] = {}
        self._slot_indices: dict[Hashable, int] = {}
        self._free_indices = itertools.cycle(range(self._storage.slot_count))
        self._slot_locks = [threading.Lock() for _ in range(self._storage.slot_count)]
        self._assigned_keys: dict[int, Hashable] = {}
        self._stored_keys: dict[int, Hashable] = {}

    def read(self, window: Window, band_numbers: Sequence[int], dataset: gdal.Dataset) -> np.ndarray:
        """Return stored values of shape (band_count, height, width). `dataset` belongs to this thread."""
        values = np.empty((len(band_numbers), window.height, window.width), self._dtype)
        indices = np.subtract(band_numbers, 1)
        bands = slice(indices[0], indices[-1] + 1) if (np.diff(indices) == 1).all() else indices
        for chunk in self._iterate_chunks(window):
            key, slot_index = self._assign_slot(chunk, dataset)
            with self._slot_locks[slot_index]:
                if self._stored_keys.get(slot_index) != key:
                    self._stored_keys[slot_index] = None
                    with self._decoding_semaphore:
                        self._decode_chunk(chunk, slot_index)
                    self._stored_keys[slot_index] = key
                shape = self._get_stored_shape(chunk)
                stored = self._storage.get_bytes(slot_index, math.prod(shape) * self._dtype.itemsize)
                for index, planes in enumerate(stored.view(self._dtype).reshape(shape)):
                    column = chunk._replace(col=chunk.col + index * shape[3], width=shape[3]).intersect(chunk)
                    if (part := column.intersect(window)).size:
                        values[:, *window.get_slices(part)] = planes[bands, *column.get_slices(part)]
        return values

    def _assign_slot(self, chunk: Window, dataset: gdal.Dataset) -> tuple[Hashable, int]:
        if chunk not in self._keys:
            # The nodata blocks of a mosaic have equal bytes, so they share a slot.
            encoded = self._layout.read_constant_block(dataset, chunk)
            part = chunk._replace(row=chunk.row % self._height, col=chunk.col % self._layout.block_width)
            self._keys[chunk] = chunk if encoded is None else (hashlib.sha256(encoded).digest(), part)
        key = self._keys[chunk]
        with self._lock:
            if key not in self._slot_indices:
                slot_index = next(self._free_indices)
                self._slot_indices.pop(self._assigned_keys.get(slot_index), None)
                self._slot_indices[key], self._assigned_keys[slot_index] = slot_index, key
            return key, self._slot_indices[key]

    def _decode_chunk(self, chunk: Window, slot_index: int) -> None:
        # Only closing a dataset frees its buffers, which are as large as a block.
        dataset, (column_count, band_count, _, width) = self._open_dataset(), self._get_stored_shape(chunk)
        plane_bytes = chunk.height * width * self._dtype.itemsize
        is_one_block = self._layout.driver == "GTiff" and self._height == self._layout.block_height
        step = max(CHUNK_BYTES // (plane_bytes * column_count), 1) if is_one_block else band_count
        for start in range(0, band_count, step):
            numbers = list(range(start + 1, min(start + step, band_count) + 1))
            planes = np.empty((len(numbers), chunk.height, width * column_count), self._dtype)
            buffer, file_window = (
                planes[:, :, : chunk.width],
                (chunk.col, chunk.row, chunk.width, chunk.height),
            )
            if dataset.ReadAsArray(*file_window, buf_obj=buffer, band_list=numbers) is None:
                raise RuntimeError(gdal.GetLastErrorMsg())
            for number in numbers:
                dataset.GetRasterBand(number).FlushCache()
            for index, column in enumerate(np.split(planes, column_count, axis=2)):
                offset = (index * band_count + start) * plane_bytes
                self._storage.write(slot_index, offset, np.ascontiguousarray(column))

    def _get_stored_shape(self, chunk: Window) -> tuple[int, int, int, int]:
        return -(-chunk.width // COLUMN_WIDTH), self._band_count, chunk.height, min(chunk.width, COLUMN_WIDTH)

    def _iterate_chunks(self, window: Window) -> Iterator[Window]:
        height, width = self._height, self._layout.block_width
        for row in range(window.row // height * height, window.row + window.height, height):
            for col in range(window.col // width * width, window.col + window.width, width):
                yield Window(row, col, height, width).intersect(self._bounds)
