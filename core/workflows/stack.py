"""Stack rasters on one grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..errors import HyperVegError, check_range
from ..i18n import tr
from ..output.image import write_image
from ..output.raster_writer import RasterProfile, RasterWriter
from ..output.vrt import VrtWriter
from ..raster.aligned import AlignedRaster
from ..raster.bands import BandMetadata, format_native_grid_metadata
from ..raster.common_grid import compute_common_grid
from ..raster.fill import enable_fill_detection, scan_for_fill
from ..raster.grid import Grid, Window
from ..raster.layer_warnings import warn_about_layers
from ..raster.reader import RasterReader
from ..raster.tiles import map_tiles, plan_tiles
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.inputs import FULL_AREA, MAX_BANDS, Area
from ..settings.scene import FilePath, RasterLike
from .input_files import list_input_files


def stack_rasters(
    layers: Sequence[RasterLike],
    output: FilePath,
    finest: bool = True,
    normalise: bool = False,
    area: Area = FULL_AREA,
    run: Run | None = None,
) -> int:
    """Write the stack and return its band count. `normalise` min-max scales each band to 0 .. 1."""
    run, normalize = run or Run(), normalise
    if not layers:
        raise HyperVegError(tr("LAYERS is empty; at least one raster is required."))
    rasters = [RasterReader(layer, area) for layer in layers]
    warn_about_layers(rasters, [area.mask], run)
    grid = compute_common_grid(rasters, finest)
    aligned = [AlignedRaster(raster, grid) for raster in rasters]
    bands = _build_stack_bands(aligned, grid)
    check_range(tr("The band count of LAYERS"), len(bands), 1, MAX_BANDS)
    tiles = plan_tiles(grid, sum(layer.values_per_pixel for layer in aligned), run, rasters)

    def read_tile(tile: Window) -> np.ndarray:
        return np.concatenate([layer.read(tile) for layer in aligned])

    with OutputTransaction(list_input_files(rasters, [area.mask])) as outputs:
        is_vrt = Path(output).suffix.lower() == ".vrt"
        for raster in rasters:
            enable_fill_detection(raster, run)
            if is_vrt:
                scan_for_fill(raster, run)
        writer = (
            VrtWriter(outputs, output, aligned, RasterProfile(bands))
            if is_vrt
            else RasterWriter(outputs, output, grid, RasterProfile(bands))
        )
        if normalize:
            for index, layer in enumerate(aligned):
                start, end = 0.4 * index / len(aligned), 0.4 * (index + 1) / len(aligned)
                layer.fit_normalization(tiles, run.create_stage(start, end, tr("Reading the images")))
        stage = run.create_stage(0.4 * normalize, 1, tr("Writing the stack"))
        if isinstance(writer, VrtWriter):
            writer.write(tiles, stage)
        else:
            write_image(writer, map_tiles(read_tile, tiles, stage), stage)
    run.info(
        tr(
            "Stacked {count} bands on a grid of {width} x {height} pixels.",
            count=len(bands),
            width=grid.width,
            height=grid.height,
        )
    )
    return len(bands)


def _build_stack_bands(layers: Sequence[AlignedRaster], grid: Grid) -> list[BandMetadata]:
    """Return the output bands, with the source metadata and unique names."""
    band_name_counts = Counter(band.name for layer in layers for band in layer.bands)
    layer_name_counts = Counter(layer.raster.name for layer in layers)
    bands: list[BandMetadata] = []
    for layer_number, layer in enumerate(layers, 1):
        raster = layer.raster
        prefix = raster.name if layer_name_counts[raster.name] == 1 else f"{raster.name} {layer_number}"
        for band in layer.bands:
            metadata = {
                **band.metadata,
                **format_native_grid_metadata(band.get_native_grid(raster.grid), grid),
            }
            name = band.name if band_name_counts[band.name] == 1 else f"{prefix}: {band.name}"
            bands.append(BandMetadata(len(bands) + 1, name, band.wavelength, metadata))
    return bands
