"""Subsets of a raster's bands, selected by their metadata alone."""

from __future__ import annotations

from collections.abc import Sequence

from .bands import BandMetadata


def select_spectral_bands(bands: Sequence[BandMetadata]) -> list[BandMetadata]:
    """Return the bands that are not textures; in a stack of textures alone, all."""
    return [band for band in bands if not band.texture] or list(bands)


def select_data_bands(bands: Sequence[BandMetadata]) -> list[BandMetadata]:
    """Return the bands that are neither alpha nor bad; without any, all, for a later check to reject."""
    return [band for band in bands if not (band.is_alpha or band.is_bad)] or list(bands)
