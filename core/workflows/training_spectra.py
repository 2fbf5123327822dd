"""The spectra of the training pixels, summarized for the model and for the report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..assessment.spectral_ranges import ClassSpectra, summarize_spectra
from ..features.band_source import BandSource
from ..features.stack import FeatureStack
from ..model.model import Model
from ..raster.band_kinds import select_spectral_bands
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.fold import Fold
from ..samples.pixel_sampling import SampleTable
from ..settings.scene import CUBE_INPUT
from ..transfer.training_spectra import fit_training_spectra
from .training import TrainingData


class SpectraTable:
    """The cube's spectrum at each row of a sample table. Stacked textures are no part of a spectrum."""

    def __init__(self, data: TrainingData, table: SampleTable, run: Run) -> None:
        cube = data.stack.cube
        numbers = data.features.inputs[CUBE_INPUT].band_numbers
        bands = select_spectral_bands([cube.get_band(number) for number in numbers])
        pixels = data.stack.grid.transform_pixels(cube.grid, table.pixels)
        stack = FeatureStack([BandSource(cube, bands)], cube.grid, cube)
        self._spectra, self._valid_mask = stack.sample_pixels(pixels, np.arange(len(bands)), run)
        self._bands, self._table, self._scene = bands, table, data.inputs.scene

    def add_to_model(self, model: Model, rows: np.ndarray | None = None) -> Model:
        """Return `model` with the spectra of the table's `rows` that trained it; None selects all."""
        rows = np.flatnonzero(self._valid_mask) if rows is None else rows[self._valid_mask[rows]]
        spectra = fit_training_spectra(
            tuple(band.number for band in self._bands),
            self._spectra[rows],
            self._table.labels[rows],
            self._table.groups[rows],
            create_rng(self._scene.seed, RandomStream.TRAINING_SPECTRA),
        )
        return replace(model, training_spectra=spectra).with_unclassified(self._scene.leave_unclassified)

    def summarize_classes(self, folds: Sequence[Fold]) -> ClassSpectra:
        """Return each class's spectrum, and the F1 of each range of wavelengths over `folds`."""
        # On a grid coarser than the cube's, a valid row may have nodata at its center.
        spectra = np.where(self._valid_mask[:, None], self._spectra, np.float32(np.nan))
        folds = [Fold(*(rows[self._valid_mask[rows]] for rows in fold)) for fold in folds]
        return summarize_spectra(spectra, self._bands, self._table, folds)
