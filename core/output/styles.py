"""QGIS layer styles (.qml), which QGIS loads with the raster."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Comment, Element, SubElement, tostring  # nosec B405

import numpy as np

from ..raster.bands import BandMetadata
from ..raster.legend import MapClass

VIRIDIS = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")
FALSE_COLOR_WAVELENGTHS = (830, 660, 560)  # nm
TRUE_COLOR_WAVELENGTHS = (640, 550, 470)


def build_class_style(classes: Sequence[MapClass]) -> str:
    """Return the QML of a paletted renderer."""
    renderer = Element("rasterrenderer", type="paletted", band="1")
    palette = SubElement(renderer, "colorPalette")
    for code, name, color in classes:
        SubElement(palette, "paletteEntry", value=str(code), color=color, alpha="255", label=name)
    return _format_qml(renderer)


def build_fraction_style() -> str:
    """Return the QML of a color ramp over band 1, from 0 to 1."""
    renderer = Element("rasterrenderer", type="singlebandpseudocolor", band="1")
    renderer.attrib.update(classificationMin="0", classificationMax="1")
    shader = SubElement(renderer, "rastershader")
    ramp = SubElement(
        shader, "colorrampshader", colorRampType="INTERPOLATED", minimumValue="0", maximumValue="1"
    )
    for value, color in zip(np.linspace(0, 1, len(VIRIDIS)), VIRIDIS):
        SubElement(ramp, "item", value=f"{value:g}", label=f"{value:g}", color=color, alpha="255")
    return _format_qml(renderer)


class ContrastStretch:
    """Samples the tiles of an image, and builds a 2 to 98 % stretch in RGB or gray."""

    def __init__(
        self,
        bands: Sequence[BandMetadata],
        rgb_wavelengths: Sequence[float] = FALSE_COLOR_WAVELENGTHS,
        nodata: float = np.nan,
    ) -> None:
        self.display_indices = _select_display_bands(bands, rgb_wavelengths)
        self._bands, self._nodata = bands, nodata
        self._samples: dict[int, list[np.ndarray]] = {index: [] for index in self.display_indices}

    def sample_tile(self, planes: np.ndarray, band_indices: Sequence[int] = ()) -> np.ndarray:
        """Record about 1000 pixels of `planes`, which holds `band_indices` or all bands, and return it."""
        for index, plane in zip(band_indices or range(len(planes)), planes):
            if index in self._samples:
                stored = plane.ravel()[:: plane.size // 1000 + 1]
                self._samples[index].append(stored[stored != self._nodata])
        return planes

    def build_style(self) -> str:
        is_gray = len(self.display_indices) == 1
        renderer = Element("rasterrenderer", type="singlebandgray" if is_gray else "multibandcolor")
        channels = ("gray",) if is_gray else ("red", "green", "blue")
        for channel, index in zip(channels, self.display_indices):
            values = (
                np.concatenate(self._samples[index]) * self._bands[index].scale + self._bands[index].offset
            )
            low, high = np.nanpercentile(values, (2, 98)) if np.isfinite(values).any() else (0, 1)
            renderer.set(f"{channel}Band", str(index + 1))
            tag = "contrastEnhancement" if is_gray else f"{channel}ContrastEnhancement"
            stretch = SubElement(renderer, tag)
            SubElement(stretch, "minValue").text = f"{low:g}"
            SubElement(stretch, "maxValue").text = f"{high:g}"
            SubElement(stretch, "algorithm").text = "StretchToMinimumMaximum"
        return _format_qml(renderer)


def _select_display_bands(bands: Sequence[BandMetadata], rgb_wavelengths: Sequence[float]) -> list[int]:
    wavelengths = {index: band.wavelength for index, band in enumerate(bands) if band.wavelength}
    if len(wavelengths) >= 3:
        return [
            min(wavelengths, key=lambda index: abs(wavelengths[index] - target_wavelength))
            for target_wavelength in rgb_wavelengths
        ]
    # Of each measure, the band that comes last has the largest window.
    measures = {band.texture.measure: index for index, band in enumerate(bands) if band.texture}
    if {"dissimilarity", "mean", "homogeneity"} <= set(measures):
        return [measures["dissimilarity"], measures["mean"], measures["homogeneity"]]
    return [0, 1, 2] if len(bands) >= 3 else [0]


def _format_qml(renderer: Element) -> str:
    renderer.attrib.update(opacity="1", alphaBand="-1")
    root = Element("qgis", version="3.22", styleCategories="Symbology")
    root.append(Comment("HyperVeg"))  # `register_sidecars` identifies generated styles by this comment.
    SubElement(root, "pipe").append(renderer)
    return f"<!DOCTYPE qgis>\n{tostring(root, encoding='unicode')}\n"
