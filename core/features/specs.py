"""The features of a model: named inputs, and the specs that compute features from them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from ..errors import check_choice
from ..estimators.validation import get_integer_array
from ..raster.common_grid import compute_common_grid
from ..raster.grid import Grid
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..settings.scene import CUBE_INPUT, FINE_INPUT
from .band_source import BandSpec
from .filter_bank_source import FilterBankSpec
from .mnf_source import MnfSpec
from .signature import RasterSignature
from .source import FeatureSpec
from .spectral_source import SpectralSpec
from .stack import FeatureStack
from .texture.source import TextureSpec

FEATURE_SPECS: dict[str, type[FeatureSpec]] = {
    spec.kind: spec for spec in (BandSpec, TextureSpec, MnfSpec, SpectralSpec, FilterBankSpec)
}


@dataclass(frozen=True)
class FeatureSet:
    """Features are indexed through `specs` in order. An input's name is its parameter key."""

    inputs: Mapping[str, RasterSignature]
    specs: tuple[FeatureSpec, ...]
    finest: bool  # whether the output is on the finest grid, or on the coarsest

    @property
    def feature_count(self) -> int:
        return sum(spec.feature_count for spec in self.specs)

    def create_stack(self, rasters: Mapping[str, RasterReader], run: Run) -> FeatureStack:
        sources = [spec.create_source(rasters, run) for spec in self.specs]
        grid = compute_output_grid(rasters, self.finest)
        return FeatureStack(sources, grid, rasters[CUBE_INPUT], rasters.get(FINE_INPUT))

    def to_dict(self) -> dict[str, Any]:
        return {
            "inputs": [{"name": name, **signature.to_dict()} for name, signature in self.inputs.items()],
            "finest": self.finest,
            "features": [
                {"kind": spec.kind, "input": spec.input_name, "band_numbers": spec.band_numbers}
                | spec.export_parameters()
                for spec in self.specs
            ],
        }

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> Self:
        """Restore and validate the result of `to_dict`."""
        inputs = {item["name"]: RasterSignature.from_dict(item) for item in document["inputs"]}
        specs = []
        for item in document["features"]:
            check_choice("features.kind", item["kind"], tuple(FEATURE_SPECS))
            check_choice("features.input", item["input"], tuple(inputs))
            band_count = len(inputs[item["input"]].wavelengths)
            band_numbers = tuple(get_integer_array(item, "band_numbers", (None,), 1, band_count).tolist())
            specs.append(FEATURE_SPECS[item["kind"]].from_parameters(item["input"], band_numbers, item))
        check_choice("features.input", CUBE_INPUT, tuple(spec.input_name for spec in specs))
        return cls(inputs, tuple(specs), bool(document["finest"]))


def compute_output_grid(rasters: Mapping[str, RasterReader], finest: bool) -> Grid:
    """Return the grid of the map. Only the cube and the finer image set its pixel size and extent."""
    return compute_common_grid(
        [rasters[name] for name in (CUBE_INPUT, FINE_INPUT) if name in rasters], finest
    )
