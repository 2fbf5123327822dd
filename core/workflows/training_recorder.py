"""The passing of training pixels from a run, or from a saved model, to the map."""

from __future__ import annotations

from dataclasses import replace

from ..model.model import Model
from ..model.predictor import Predictor
from ..raster.run_length import RunLengthMask
from ..raster.training_record import read_training_record
from ..runtime.run import Run
from ..samples.training_pixels import collect_training_pixels, find_training_pixels, hash_training_pixels
from ..settings.scene import CUBE_INPUT


class TrainingRecorder:
    def __init__(self, predictor: Predictor, training: RunLengthMask | None, run: Run) -> None:
        """Take the pixels from `training`, on the output grid, or else find them by the model's hashes."""
        model, self._stack = predictor.model, predictor.stack
        self._band_numbers = model.features.inputs[CUBE_INPUT].band_numbers
        self._pixel_set = (
            find_training_pixels(self._stack, self._band_numbers, model.training_hashes, run)
            if training is None
            else collect_training_pixels(self._stack, training, run)
        )

    def build_metadata(self) -> dict[str, str]:
        """Return the map's band metadata. An earlier map among the inputs passes on its own record."""
        inherited = read_training_record(source.raster for source in self._stack.sources)
        return inherited.union(self._pixel_set).to_metadata()

    def add_hashes(self, model: Model, run: Run) -> Model:
        """Return `model` as it is saved, so that its map of the training scene has the record too."""
        hashes = hash_training_pixels(self._stack, self._band_numbers, self._pixel_set, run)
        return replace(model, training_hashes=hashes)
