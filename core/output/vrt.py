"""A stack as a VRT, which references the files of its layers."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element  # nosec B405

import numpy as np

from ..raster.aligned import AlignedRaster
from ..raster.bands import BandMetadata
from ..raster.crs import is_same_crs
from ..raster.grid import EDGE_TOLERANCE, Window
from ..raster.tiles import map_tiles, shuffle_tiles
from ..runtime.output_transaction import OutputTransaction, write_text
from ..runtime.run import Run
from .raster_writer import RasterProfile, RasterWriter
from .sidecars import register_sidecars
from .styles import ContrastStretch
from .vrt_xml import build_source, format_vrt


class VrtWriter:
    """Writes the VRT, and NAME.layerN.tif for each layer that GDAL would resample or mask differently."""

    def __init__(
        self,
        outputs: OutputTransaction,
        path: str | Path,
        layers: Sequence[AlignedRaster],
        profile: RasterProfile,
    ) -> None:
        self._output_path, self._layers, self._profile = Path(os.path.abspath(path)), layers, profile
        self._staged_path = outputs.stage_file(path)
        self._copy_paths = {
            layer: self._output_path.with_suffix(f".layer{layer_number}.tif")
            for layer_number, layer in enumerate(layers, 1)
            if _compute_source_rect(layer) is None
        }
        self._writers = {
            layer: RasterWriter(
                outputs,
                copy_path,
                layer.grid,
                RasterProfile([BandMetadata(band.number, band.name) for band in layer.bands]),
            )
            for layer, copy_path in self._copy_paths.items()
        }
        register_sidecars(outputs, self._output_path)

    def write(self, tiles: Sequence[Window], run: Run) -> None:
        for index, (layer, writer) in enumerate(self._writers.items()):
            stage = run.create_stage(index / len(self._writers), (index + 1) / len(self._writers))
            writer.write_tiles(map_tiles(layer.read, tiles, stage), stage)
        sources = [[source] for layer in self._layers for source in self._build_sources(layer)]
        write_text(
            self._staged_path, format_vrt(self._output_path, self._layers[0].grid, self._profile, sources)
        )
        stretch = ContrastStretch(self._profile.bands)
        for tile in shuffle_tiles(tiles)[:2]:
            stretch.sample_tile(np.concatenate([layer.read(tile) for layer in self._layers]))
        write_text(self._staged_path.with_suffix(".qml"), stretch.build_style())

    def _build_sources(self, layer: AlignedRaster) -> Iterator[Element]:
        src_rect = _compute_source_rect(layer)
        path = layer.raster.source.path if src_rect else str(self._copy_paths[layer])
        dst_rect = [0, 0, layer.grid.width, layer.grid.height]
        for index, band in enumerate(layer.bands):
            # A copy is already scaled and normalized.
            minimum, value_range = (layer.minimums[index], layer.value_ranges[index]) if src_rect else (0, 1)
            band = band if src_rect else BandMetadata(index + 1, "")
            offset, ratio = (band.offset - minimum) / value_range, band.scale / value_range
            items = {}
            if (offset, ratio) != (0, 1) or band.nodata:
                nodata = band.nodata[0][0] if band.nodata else np.nan
                items = {"NODATA": nodata, "ScaleOffset": offset, "ScaleRatio": ratio}
            yield build_source(self._output_path, path, band.number, src_rect or dst_rect, dst_rect, items)


def _compute_source_rect(layer: AlignedRaster) -> list[float] | None:
    """Return the stack's x, y, width and height in the layer's file, or None if a VRT would differ."""
    raster, grid = layer.raster, layer.grid
    has_simple_nodata = all(
        len(band.nodata) <= 1 and all(low == high for low, high in band.nodata) for band in layer.bands
    )
    if raster.differs_from_file or not has_simple_nodata or not is_same_crs(raster.grid.crs, grid.crs):
        return None
    corners = np.array([[0, 0], [grid.width, 0], [0, grid.height]], float)
    origin, right, down = grid.transform_positions(raster.file_grid, corners).round(8)
    src_rect = np.array([*origin, right[0] - origin[0], down[1] - origin[1]])
    ratios = src_rect[2:] / [grid.width, grid.height]
    is_axis_aligned = (
        abs(right[1] - origin[1]) + abs(down[0] - origin[0]) < EDGE_TOLERANCE and ratios.min() > 0
    )
    file_size = [raster.file_grid.width, raster.file_grid.height]
    is_inside = src_rect.min() >= 0 and (src_rect[:2] + src_rect[2:] <= file_size).all()
    # GDAL matches `Resampler` only if the stack's grid nests in the layer's; it rounds integer averages.
    target_pixel_counts = np.append(src_rect[:2], [1, 1]) / np.tile(ratios, 2)
    is_nested = np.allclose(target_pixel_counts, target_pixel_counts.round(), rtol=0, atol=EDGE_TOLERANCE)
    return src_rect.tolist() if is_axis_aligned and is_inside and is_nested else None
