"""Writing a product as a raster file, or as a VRT that links the delivered files where it can."""

from __future__ import annotations

import copy
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ..output.linked_vrt import build_linked_vrt
from ..output.raster_writer import COMPRESSION_OPTIONS, RasterProfile, RasterWriter
from ..output.sidecars import register_sidecars
from ..output.styles import TRUE_COLOR_WAVELENGTHS, ContrastStretch
from ..raster.bands import BandMetadata
from ..runtime.output_transaction import OutputTransaction, write_text
from ..runtime.run import Run
from ..sensors.blocks import Block, plan_blocks, read_block
from ..sensors.product import Product


class ProductWriter:
    """The constructor checks the outputs. Beside NAME.vrt go NAME.pixels.tif or NAME.mask.tif, if needed."""

    def __init__(self, outputs: OutputTransaction, path: str | Path, product: Product) -> None:
        self._outputs, self._product, self._path = outputs, product, Path(os.path.abspath(path))
        metadata = {"sensor": product.sensor, "quantity": product.quantity} if product.sensor else {}
        bands = [band.metadata for band in product.bands]
        self._profile = RasterProfile(
            bands, product.dtype.name, product.nodata, {**metadata, **product.metadata}
        )
        self._stretch = ContrastStretch(bands, TRUE_COLOR_WAVELENGTHS, product.nodata)
        self._staged_vrt, self._pixels_path, self._writer = None, self._path, None
        if self._path.suffix.lower() == ".vrt":
            self._staged_vrt = outputs.stage_file(self._path)
            self._pixels_path = self._path.with_suffix(".pixels.tif")
            register_sidecars(outputs, self._path)
        if not self._staged_vrt or product.warp or not all(band.cube.is_linkable for band in product.bands):
            self._writer = RasterWriter(outputs, self._pixels_path, product.grid, self._profile)

    def write(self, cloud_mask: np.ndarray | None, run: Run) -> None:
        """Write the product, with nodata where `cloud_mask`, of shape (height, width), is true."""
        product, mask_path = self._product, None
        if self._writer:
            with self._writer.open(run) as write:
                for block, values in self._read_blocks(range(len(product.bands)), cloud_mask, run):
                    write(block.window, values, block.band_indices[0])
            sources = [(str(self._pixels_path), index + 1) for index in range(len(product.bands))]
        else:
            mask_path = self._write_mask(cloud_mask, run)
            sources = [(band.cube.name, band.source_index + 1) for band in product.bands]
        if self._staged_vrt:
            text = build_linked_vrt(self._path, product.grid, self._profile, sources, mask_path)
            write_text(self._staged_vrt, text)
            write_text(self._staged_vrt.with_suffix(".qml"), self._stretch.build_style())
        elif self._writer:
            self._writer.write_style(self._stretch.build_style())

    def _write_mask(self, cloud_mask: np.ndarray | None, run: Run) -> Path | None:
        """Sample the displayed bands, and write the pixels that the VRT must hide, if there are any."""
        product, grid = self._product, self._product.grid
        mask = np.zeros((grid.height, grid.width), bool) if cloud_mask is None else cloud_mask.copy()
        band_indices = (
            range(len(product.bands)) if product.has_zero_fill else sorted(set(self._stretch.display_indices))
        )
        for block, values in self._read_blocks(band_indices, cloud_mask, run):
            if product.has_zero_fill:
                mask[block.window.slices] = (values == product.nodata).all(axis=0)
        if not mask.any():
            return None
        path = self._path.with_suffix(".mask.tif")
        profile = RasterProfile([BandMetadata(1, "mask")], "uint8", 0, geotiff_options=COMPRESSION_OPTIONS)
        RasterWriter(self._outputs, path, grid, profile).write_tiles([(grid.window, mask)], run)
        return path

    def _read_blocks(
        self, band_indices: Sequence[int], cloud_mask: np.ndarray | None, run: Run
    ) -> Iterator[tuple[Block, np.ndarray]]:
        blocks = plan_blocks(self._product, band_indices, run.tile_size)
        # One thread reads while this one writes. More would share datasets, and HDF5 has a global lock.
        stage = copy.copy(run)
        stage.threads = 1
        results = stage.map(lambda block: read_block(self._product, block, cloud_mask), blocks)
        for values, block in zip(results, blocks):
            self._stretch.sample_tile(values, block.band_indices)
            yield block, values
