"""Fitting the features of `mapvegetation` to a scene."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from ..raster.band_kinds import select_spectral_bands
from ..raster.band_selection import select_usable_bands
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT, FINE_INPUT
from .band_source import BandSpec
from .filter_bank_source import fit_extra_image_spec, fit_fine_image_spec
from .signature import RasterSignature
from .source import FeatureSpec
from .specs import FeatureSet
from .spectral_fit import fit_spectral_spec
from .texture.source import TextureSpec


def fit_fusion_features(base: FeatureSet, rasters: Mapping[str, RasterReader], run: Run) -> FeatureSet:
    """Derive the features of every raster from `base`, the cube's usable bands and the GLCM textures."""
    cube, signatures = rasters[CUBE_INPUT], dict(base.inputs)
    bands = [cube.get_band(number) for number in signatures[CUBE_INPUT].band_numbers]
    spectral_bands = select_spectral_bands(bands)
    specs: list[FeatureSpec] = [fit_spectral_spec(CUBE_INPUT, cube, spectral_bands, run)]
    if len(spectral_bands) < len(bands):
        specs.append(BandSpec(CUBE_INPUT, tuple(band.number for band in bands if band.texture)))
    for name, raster in rasters.items():
        if name != CUBE_INPUT:
            statistics = select_usable_bands(raster, "", run)
            signatures[name] = RasterSignature.from_raster(raster, statistics)
            fit_spec = fit_fine_image_spec if name == FINE_INPUT else fit_extra_image_spec
            specs.append(fit_spec(name, raster, statistics.bands, run))
    # Rows of plants run in any direction, and each direction would have to be learned from its own samples.
    specs += [
        replace(spec, settings=replace(spec.settings, average_directions=True))
        for spec in base.specs
        if isinstance(spec, TextureSpec)
    ]
    return FeatureSet(signatures, tuple(specs), base.finest)
