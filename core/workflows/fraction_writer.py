"""Tiled prediction of fractional cover over a scene."""

from __future__ import annotations

from collections.abc import Sequence

from ..fractions.model import FractionPredictor
from ..fractions.summary import FractionAccumulator, FractionSummary
from ..i18n import tr
from ..output.raster_writer import RasterProfile, RasterWriter
from ..output.styles import build_fraction_style
from ..raster.bands import BandMetadata
from ..raster.grid import Grid
from ..raster.legend import MapClass
from ..raster.tiles import map_tiles
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..settings.scene import MapFiles


class FractionWriter:
    """Writer of `files.map` with a band for each class, in code order."""

    def __init__(
        self,
        transaction: OutputTransaction,
        files: MapFiles,
        grid: Grid,
        classes: Sequence[MapClass],
        run: Run,
    ) -> None:
        if files.probability or files.confidence or files.dissimilarity:
            run.warn(
                tr(
                    "Fractional cover has no probability, confidence or dissimilarity raster, so none is "
                    "written."
                )
            )
        bands = [BandMetadata(number, item.name) for number, item in enumerate(classes, 1)]
        self._writer = RasterWriter(transaction, files.map, grid, RasterProfile(bands))
        self._writer.write_style(build_fraction_style())

    def write(self, predictor: FractionPredictor, run: Run) -> FractionSummary:
        accumulator = FractionAccumulator(predictor.grid, predictor.model.classes)
        tiles = map_tiles(lambda tile: predictor.predict(tile.to_pixels()), predictor.plan_tiles(), run)
        with self._writer.open(run) as write_tile:
            for tile, fractions in tiles:
                planes = fractions.T.reshape(-1, tile.height, tile.width)
                write_tile(tile, planes)
                accumulator.add_tile(tile, planes)
        return accumulator.build_summary()
