"""The checks and adaptations that precede the mapping of a scene with a saved model."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from ..i18n import tr
from ..model.model import Model
from ..model.reference_spectra import find_reference_spectra
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT, FINE_INPUT
from ..transfer.band_matching import describe_difference
from ..transfer.input_matching import InputMatch, build_mismatch_error, match_input
from ..transfer.unit_check import MIN_BAND_COUNT, SpectraCheck, check_units

# Scenes differ in brightness, but not by this factor unless their units differ.
MAX_MAGNITUDE_RATIO = 20
# The finer image shows the same ground as the cube, so its limit is tighter while the cube is as in training.
MAX_FINE_MAGNITUDE_RATIO, SIMILAR_MAGNITUDE_RATIO = 2.5, 1.25
# Only the training scene has the recorded magnitude to this relative precision.
SAME_SCENE_TOLERANCE = 1e-6


class MatchedInputs(NamedTuple):
    rasters: dict[str, RasterReader]  # with the model's bands, units and pixel sizes
    matches: list[InputMatch]
    spectra_check: SpectraCheck | None


def match_inputs(
    model: Model, rasters: Mapping[str, RasterReader], input_scale: float, run: Run
) -> MatchedInputs:
    """Adapt `rasters` to the inputs of `model`, or refuse one that the model would misread."""
    adapted, matches = {}, {}
    for key, raster in rasters.items():
        reference, scale = (find_reference_spectra(model), input_scale) if key == CUBE_INPUT else (None, 1)
        adapted[key], matches[key] = match_input(
            key, raster, model.features.inputs[key], reference, scale, run
        )
    spectra, spectra_check = model.training_spectra, None
    if spectra and len(spectra.band_numbers) >= MIN_BAND_COUNT:
        match = matches[CUBE_INPUT]
        is_training_scene = math.isclose(
            match.magnitude, match.expected.magnitude, rel_tol=SAME_SCENE_TOLERANCE
        )
        spectra_check = check_units(adapted[CUBE_INPUT], spectra, input_scale, is_training_scene, run)
    is_cube_similar = spectra_check and not _exceeds_ratio(matches[CUBE_INPUT], SIMILAR_MAGNITUDE_RATIO)
    for key, match in matches.items():
        limit = MAX_FINE_MAGNITUDE_RATIO if key == FINE_INPUT and is_cube_similar else MAX_MAGNITUDE_RATIO
        if _exceeds_ratio(match, limit) and not (key == CUBE_INPUT and spectra_check):
            name = tr("Typical value (is a scale factor missing?)")
            reason = describe_difference(name, f"{match.magnitude:.3g}", f"{match.expected.magnitude:.3g}")
            remedy = " " + tr("INPUT_SCALE multiplies the image; it is {actual:g}.", actual=input_scale)
            raise build_mismatch_error(key, match.layer, reason + remedy * (key == CUBE_INPUT))
    return MatchedInputs(adapted, list(matches.values()), spectra_check)


def _exceeds_ratio(match: InputMatch, limit: float) -> bool:
    smaller, larger = sorted((match.magnitude, match.expected.magnitude))
    return larger > smaller * limit > 0
