"""Write the textures of one band."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from queue import Empty, SimpleQueue

import numpy as np

from ..features.texture.source import TextureSource, build_texture_bands
from ..i18n import tr
from ..output.image import write_image
from ..output.raster_writer import RasterProfile, RasterWriter
from ..raster.fill import enable_fill_detection
from ..raster.grid import Window
from ..raster.layer_warnings import warn_about_layers
from ..raster.reader import RasterReader
from ..raster.tiles import BLOCK_SIZE, map_tiles, plan_tiles
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.inputs import FULL_AREA, Area
from ..settings.scene import FilePath, RasterLike
from ..settings.texture import TextureSettings
from .input_files import list_input_files


def write_textures(
    image: RasterLike,
    output: FilePath,
    band: int = 1,
    settings: TextureSettings | None = None,
    area: Area = FULL_AREA,
    creation_options: Sequence[str] = (),
    run: Run | None = None,
) -> TextureSettings:
    """Write the textures of `band` (from 1), and return `settings` with the resolved value range."""
    run, settings = run or Run(), settings or TextureSettings()
    raster = RasterReader(image, area)
    warn_about_layers([raster], [area.mask], run)
    with OutputTransaction(list_input_files([raster], [area.mask])) as outputs:
        profile = RasterProfile(build_texture_bands(settings), options=creation_options)
        writer = RasterWriter(outputs, output, raster.grid, profile)
        enable_fill_detection(raster, run)
        source = TextureSource(raster, band, settings, run.create_stage(0, 0.02, tr("Reading the images")))
        resolved_settings = source.settings
        metadata_keys = ("range_min", "range_max", "levels", "distance", "symmetric")
        metadata = {name.upper(): repr(getattr(resolved_settings, name)) for name in metadata_keys}
        writer.profile = replace(writer.profile, bands=source.features, metadata=metadata)
        tiles = plan_tiles(raster.grid, 2 * len(source.features) + source.scratch_values, run)
        if tiles[0].height % BLOCK_SIZE == tiles[0].width % BLOCK_SIZE == 0:
            # GDAL has a cost for each block, and these tiles fill the largest blocks in one write.
            block_options = [f"BLOCK{axis}SIZE={BLOCK_SIZE}" for axis in "XY"]
            writer.profile = replace(writer.profile, geotiff_options=block_options)
        stage = run.create_stage(0.02, 1, tr("Computing textures"))
        write_image(writer, _compute_texture_tiles(source, tiles, stage), stage)
    run.info(
        tr(
            "Wrote {count} textures, with {levels} gray levels from {low:g} to {high:g}.",
            count=len(source.features),
            levels=resolved_settings.levels,
            low=resolved_settings.range_min,
            high=resolved_settings.range_max,
        )
    )
    return resolved_settings


def _compute_texture_tiles(
    source: TextureSource, tiles: list[Window], run: Run
) -> Iterator[tuple[Window, np.ndarray]]:
    """Yield each tile and its textures, in a buffer that a later tile reuses to avoid page faults."""
    buffer_pool: SimpleQueue[np.ndarray] = SimpleQueue()

    def compute_tile(tile: Window) -> tuple[np.ndarray, np.ndarray]:
        try:
            buffer = buffer_pool.get_nowait()
        except Empty:
            buffer = np.empty(len(source.features) * tiles[0].size, np.float32)
        return buffer, source.read_window(tile, buffer)

    for tile, (buffer, planes) in map_tiles(compute_tile, tiles, run):
        yield tile, planes
        buffer_pool.put(buffer)
