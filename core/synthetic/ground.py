"""Material abundances of the fine pixels of the synthetic scene."""

import numpy as np

from .parcels import BARE, COVER_TYPES, POPLAR, WINDBREAK_WIDTH_METERS, Parcels, rotate_to_parcel_axes
from .spectra import MATERIALS

TRACK_WIDTH_METERS = 4  # bare, on each side of a parcel
SHADOW_PER_COVER = {"rows": 0.15, "patches": 0.03, "crowns": 0.25, "blocks": 0.2}


def compute_abundances(
    parcels: Parcels, x: np.ndarray, y: np.ndarray, rng: np.random.RandomState
) -> np.ndarray:
    """Return material fractions times parcel brightness, as float32 (material_count, pixel_count).

    `x` and `y` are in meters, right of and below the scene center.
    """
    position = rotate_to_parcel_axes(x, y)
    indices = parcels.find_parcel_indices(*position)
    offset = position - parcels.centers[:, indices]
    cover_indices = parcels.cover_indices[indices]
    bare_mask = (parcels.sizes[:, indices] / 2 - np.abs(offset)).min(axis=0) < TRACK_WIDTH_METERS
    bare_mask |= (cover_indices == POPLAR) & (np.abs(offset[1]) > WINDBREAK_WIDTH_METERS / 2)
    cover_indices[bare_mask] = BARE
    offset = np.where(parcels.is_transposed[indices], offset[::-1], offset) / parcels.pattern_scale[indices]
    # Growth varies over tens of meters, and from plant to plant.
    growth = 1 + 0.2 * np.sin(position[0] / 37 + 2 * np.sin(position[1] / 53))
    growth = (growth + rng.normal(0, 0.25, len(indices))) * parcels.vigor[indices]

    abundances = np.zeros((len(MATERIALS), len(indices)), np.float32)
    for index, cover_type in enumerate(COVER_TYPES):
        pixels = np.flatnonzero(cover_indices == index)
        wave_along, wave_across = np.sin(
            2 * np.pi * offset[:, pixels].astype(np.float32) / cover_type.spacing
        )
        pattern = {
            "rows": 1 + 0.7 * wave_along,
            "patches": 1 + 0.4 * wave_along * wave_across,
            "crowns": 1 + 0.9 * wave_along * wave_across,
            "blocks": 2.8 * ((wave_along > -0.3) & (wave_across > -0.3)),
        }[cover_type.pattern]
        cover_fraction = np.clip(cover_type.cover_fraction * pattern * growth[pixels], 0, 1)
        dry_fraction = parcels.dryness[indices[pixels]]
        abundances[MATERIALS.index(cover_type.material), pixels] = cover_fraction * (1 - dry_fraction)
        abundances[MATERIALS.index("litter"), pixels] = cover_fraction * dry_fraction
        shadow = cover_fraction * SHADOW_PER_COVER[cover_type.pattern]
        abundances[MATERIALS.index("shadow"), pixels] = np.minimum(shadow, 1 - cover_fraction)
    soil = 1 - abundances.sum(axis=0)
    darkness = np.clip(parcels.soil_darkness[indices] + rng.normal(0, 0.12, len(indices)), 0, 1)
    abundances[MATERIALS.index("dark soil")] = soil * darkness
    abundances[MATERIALS.index("light soil")] = soil * (1 - darkness)
    abundances *= parcels.brightness[indices]
    return abundances
