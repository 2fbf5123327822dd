"""Synthetic reflectance spectra that approximate real materials."""

import numpy as np

WAVELENGTHS = np.concatenate(
    [np.linspace(400, 1330, 94), np.linspace(1470, 1780, 27), np.linspace(1980, 2450, 39)]
).round(1)
PAN_RANGE_NM = (450, 900)
MATERIALS = (
    "light soil",
    "dark soil",
    "litter",
    "shadow",
    "wolfberry",
    "grass",
    "haloxylon",
    "poplar",
    "roof",
)


def build_material_spectra() -> np.ndarray:
    """Return reflectance as float32 (material_count, band_count)."""
    soil = 0.12 + 0.26 * _sigmoid(620, 160) - 0.04 * _gaussian(2200, 45) - 0.05 * _sigmoid(2250, 150)
    spectra = {
        "light soil": soil,
        "dark soil": 0.68 * soil - 0.02 * _gaussian(900, 110) - 0.02 * _gaussian(1980, 120),
        "litter": 0.07 + 0.33 * _sigmoid(720, 140) - 0.07 * _gaussian(2100, 70) - 0.13 * _sigmoid(1850, 200),
        "shadow": 0.05 - 0.03 * _sigmoid(700, 250),
        "wolfberry": _build_leaf_spectrum(plateau=0.42, red_edge=718, green=0.05, water=0.55),
        "grass": _build_leaf_spectrum(plateau=0.39, red_edge=714, green=0.06, water=0.48),
        "haloxylon": _build_leaf_spectrum(plateau=0.34, red_edge=712, green=0.05, water=0.50),
        "poplar": _build_leaf_spectrum(plateau=0.47, red_edge=722, green=0.04, water=0.62),
        "roof": 0.20 + 0.12 * _sigmoid(580, 60) - 0.03 * _gaussian(2330, 50),
    }
    return np.array([spectra[name] for name in MATERIALS], np.float32)


def _build_leaf_spectrum(plateau: float, red_edge: float, green: float, water: float) -> np.ndarray:
    dry_spectrum = 0.045 + green * _gaussian(552, 32) + (plateau - 0.045) * _sigmoid(red_edge, 15)
    absorption = 0.12 * _gaussian(975, 35) + 0.2 * _gaussian(1190, 50) + 0.5 * _gaussian(1450, 70)
    absorption += 0.3 * _gaussian(1940, 90)
    return dry_spectrum * (1 - water * (absorption + 0.7 * _sigmoid(1380, 50) + 0.6 * _sigmoid(1900, 70)))


def _sigmoid(center: float, width: float) -> np.ndarray:
    return 1 / (1 + np.exp((center - WAVELENGTHS) / width))


def _gaussian(center: float, width: float) -> np.ndarray:
    return np.exp(-(((WAVELENGTHS - center) / width) ** 2) / 2)
