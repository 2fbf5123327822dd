"""Warnings about the inputs of a run that are known before any pixel is read."""

from __future__ import annotations

from collections.abc import Sequence

from ..i18n import tr
from ..runtime.run import Run
from ..settings.inputs import VectorSource
from .reader import RasterReader

MIN_MASK_COVERAGE = 0.99


def warn_about_layers(
    rasters: Sequence[RasterReader], vectors: Sequence[VectorSource | None], run: Run
) -> None:
    """Warn of each layer without a CRS if another has one, and log the warnings of the readers."""
    layers = [(raster.name, raster.grid.crs) for raster in rasters]
    masks = [raster.raster_mask for raster in rasters if raster.raster_mask]
    layers += [(mask.reader.name, mask.reader.grid.crs) for mask in masks]
    layers += [(vector.name, vector.crs) for vector in vectors if vector]
    reference_name = next((name for name, crs in layers if crs), None)
    for name, crs in layers:
        if not crs and reference_name is not None:
            run.warn(
                tr(
                    "Layer '{layer}' has no CRS, so its coordinates are used as they are. Set its CRS if it "
                    "differs from that of '{reference}'.",
                    layer=name,
                    reference=reference_name,
                )
            )
    # Only the overlap of the images is used, so the mask needs to cover just one of them.
    if masks and (coverage := max(mask.estimate_coverage() for mask in masks)) < MIN_MASK_COVERAGE:
        run.warn(
            tr(
                "MASK_RASTER '{layer}' covers only {coverage:.0%} of the image. The rest is not masked.",
                layer=masks[0].reader.name,
                coverage=coverage,
            )
        )
    for vector in filter(None, vectors):
        for warning in vector.warnings:
            run.warn(warning)
