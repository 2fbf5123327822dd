"""Tiled prediction over a scene, to write rasters or to score the model."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from ..assessment.crosstab import NODATA_CODE, Crosstab, IndexedCodes, crosstab_geometries
from ..assessment.map_summary import MapAccumulator, MapSummary
from ..errors import HyperVegError
from ..i18n import tr
from ..model.predictor import NO_CLASS, Predictor
from ..output.raster_writer import COMPRESSION_OPTIONS, RasterProfile, RasterWriter
from ..output.styles import build_class_style, build_fraction_style
from ..raster.bands import BandMetadata
from ..raster.grid import Grid, Window
from ..raster.legend import MapClass
from ..raster.run_length import RunLengthMask
from ..raster.tiles import map_tiles
from ..runtime.output_transaction import OutputTransaction
from ..runtime.run import Run
from ..samples.reference import ReferencePixels
from ..settings.scene import MapFiles
from .map_prediction import predict_map_values
from .training_recorder import TrainingRecorder

# The smallest type that leaves a value free for nodata.
MAP_DTYPES = (("uint8", 255), ("int16", -(2**15)), ("int32", -(2**31)))
MAX_UNREMARKED_PERCENT = 5


class MapWriter:
    """Writer of the map and of the rasters that accompany it. Without `files` it only summarizes."""

    def __init__(
        self,
        transaction: OutputTransaction,
        files: MapFiles | None,
        grid: Grid,
        classes: Sequence[MapClass],
        unclassified: MapClass | None = None,
    ) -> None:
        legend = [*classes, unclassified] if unclassified else classes
        codes = [item.code for item in legend]
        dtype, nodata = next(
            (dtype, nodata)
            for dtype, nodata in MAP_DTYPES
            if nodata not in codes and np.iinfo(dtype).min <= min(codes) and max(codes) <= np.iinfo(dtype).max
        )
        self._code_by_index = np.array([*codes, nodata], dtype)
        profiles = {
            "map": RasterProfile(
                [BandMetadata(1, "class")],
                dtype,
                nodata,
                classes=legend,
                geotiff_options=COMPRESSION_OPTIONS,
            ),
            "probability": RasterProfile(
                [BandMetadata(number, item.name) for number, item in enumerate(classes, 1)]
            ),
            "confidence": RasterProfile([BandMetadata(1, "confidence")]),
            "dissimilarity": RasterProfile([BandMetadata(1, "dissimilarity")]),
        }
        self._writers = {
            kind: RasterWriter(transaction, path, grid, profile)
            for kind, profile in profiles.items()
            if (path := getattr(files, kind, None))
        }
        for kind, writer in self._writers.items():
            writer.write_style(build_class_style(legend) if kind == "map" else build_fraction_style())

    def write(
        self,
        predictor: Predictor,
        reference: ReferencePixels | None,
        run: Run,
        training: RunLengthMask | None = None,
    ) -> MapSummary:
        """Predict and write every tile, and return the class areas and the crosstab against `reference`.

        The map records the `training` pixels, which are on its grid.
        """
        if "dissimilarity" in self._writers and not predictor.model.training_spectra:
            raise HyperVegError(
                tr("OUTPUT_DISSIMILARITY requires training spectra, which a model of version 0.1 lacks.")
            )
        self.recorder = TrainingRecorder(predictor, training, run)
        if map_writer := self._writers.get("map"):
            band = BandMetadata(1, "class", metadata=self.recorder.build_metadata())
            map_writer.profile = replace(map_writer.profile, bands=[band])
        accumulator = MapAccumulator(predictor.stack.grid, reference)

        def predict_tile(tile: Window) -> dict[str, np.ndarray]:
            if predictor.stack.is_empty(tile):
                class_indices = np.full(tile.size, NO_CLASS)
                arrays = {
                    kind: np.full((len(writer.profile.bands), tile.size), np.nan, np.float32)
                    for kind, writer in self._writers.items()
                    if kind != "map"
                }
            else:
                class_indices, arrays = predict_map_values(predictor, tile.to_pixels(), self._writers)
            accumulator.add_tile(tile, _to_indexed_codes(class_indices, predictor))
            return {"map": self._code_by_index[class_indices], **arrays}

        with ExitStack() as stack:
            writes = {kind: stack.enter_context(writer.open(run)) for kind, writer in self._writers.items()}
            for tile, arrays in map_tiles(predict_tile, predictor.plan_tiles(), run):
                for kind, write_tile in writes.items():
                    write_tile(tile, arrays[kind])
        summary = accumulator.build_summary(predictor.model.classes, predictor.model.unclassified)
        if summary.unclassified_percent > MAX_UNREMARKED_PERCENT:
            run.warn(
                tr(
                    "{percent:.0f} % of the map is Unclassified: its spectra are unlike all training "
                    "pixels, as with cloud or cover without samples. Add samples there, mask it, or turn "
                    "off LEAVE_UNCLASSIFIED.",
                    percent=summary.unclassified_percent,
                )
            )
        return summary


def crosstab_predictions(predictor: Predictor, reference: ReferencePixels, run: Run) -> Crosstab:
    """Predict only the reference pixels, and cross-tabulate them by geometry."""

    def crosstab_tile(tile: Window) -> Crosstab:
        pixels, units = reference.mask.crop(tile).to_pixels()
        class_indices, _ = predict_map_values(predictor, pixels)
        return crosstab_geometries(reference, units, _to_indexed_codes(class_indices, predictor))

    return Crosstab.concatenate(
        run.map(
            crosstab_tile, [tile for tile in predictor.plan_tiles() if reference.mask.crop(tile).pixel_count]
        )
    )


def _to_indexed_codes(class_indices: np.ndarray, predictor: Predictor) -> IndexedCodes:
    # NO_CLASS is -1, which wraps to the last value.
    legend = [*predictor.model.classes, predictor.model.unclassified]
    values = np.array([*(item.code for item in legend if item), NODATA_CODE])
    return IndexedCodes(class_indices % len(values), values)
