"""A rotated grid of parcels with random properties."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..runtime.random_streams import RandomStream, create_rng


class CoverType(NamedTuple):
    name: str
    color: str
    material: str
    cover_fraction: float  # of the ground, in a typical parcel
    pattern: str
    spacing: float  # meters


COVER_TYPES = (
    CoverType("old wolfberry", "#882255", "wolfberry", 0.40, "rows", 7.5),
    CoverType("new wolfberry", "#ee99aa", "wolfberry", 0.19, "rows", 7.5),
    CoverType("grass", "#88bb44", "grass", 0.27, "patches", 45),
    CoverType("Haloxylon", "#44aa99", "haloxylon", 0.17, "crowns", 11),
    CoverType("poplar", "#0b5527", "poplar", 0.58, "crowns", 9),
    CoverType("buildings", "#332288", "roof", 0.33, "blocks", 26),
    CoverType("bare ground", "#eedd99", "grass", 0.04, "patches", 70),
)
POPLAR, BARE = 4, 6
ROTATION_RADIANS = np.radians(17)
PARCEL_SIZE_METERS = 190
WINDBREAK_WIDTH_METERS = 55  # a windbreak takes this much of its parcel's width
PLOT_SIZE_METERS = 90
MAX_PLOTS_PER_CLASS = 52


class Parcels:
    """Positions are in meters from the scene center. `along` and `across` are the rotated axes."""

    def __init__(self, scene_size: float, seed: int) -> None:
        rng = create_rng(seed, RandomStream.SYNTHETIC_PARCELS)
        mean_size = min(PARCEL_SIZE_METERS, scene_size / 7)
        count = int(1.3 * scene_size / mean_size) + 3
        self.edges = (np.arange(count + 1) - count / 2 + rng.uniform(-0.15, 0.15, (2, count + 1))) * mean_size
        rows, cols = np.divmod(np.arange(count**2), count)
        midpoints = (self.edges[:, 1:] + self.edges[:, :-1]) / 2
        self.centers = np.array([midpoints[0, rows], midpoints[1, cols]])
        self.sizes = np.array([np.diff(self.edges[0])[rows], np.diff(self.edges[1])[cols]])

        # Round-robin assignment, interior parcels first, gives even a small scene all seven classes.
        distances = np.abs(rotate_to_map_axes(*self.centers)).max(axis=0)
        self._is_inside = distances < scene_size / 2 - 0.5 * mean_size
        self._order = np.lexsort((rng.random_sample(count**2), ~self._is_inside))
        self.cover_indices = np.empty(count**2, np.int64)
        self.cover_indices[self._order] = np.arange(count**2) % len(COVER_TYPES)

        self.vigor = rng.lognormal(0, 0.25, count**2)
        self.dryness = rng.beta(2, 6, count**2)
        self.soil_darkness = rng.beta(2, 3, count**2)
        self.brightness = rng.normal(1, 0.06, count**2)
        self.pattern_scale = rng.uniform(0.85, 1.2, count**2)
        self.is_transposed = rng.random_sample(count**2) < 0.5

    def find_parcel_indices(self, along: np.ndarray, across: np.ndarray) -> np.ndarray:
        rows, cols = (
            np.searchsorted(edges, position) - 1 for edges, position in zip(self.edges, (along, across))
        )
        return rows * (self.edges.shape[1] - 1) + cols

    def create_sample_plots(self) -> list[tuple[int, np.ndarray]]:
        """Return the cover index and (5, 2) ring of a polygon at the center of each sampled parcel."""
        selected = self._order[: min(int(self._is_inside.sum()), MAX_PLOTS_PER_CLASS * len(COVER_TYPES))]
        corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) / 2
        plots = []
        for parcel in sorted(selected):
            size = np.minimum(0.6 * self.sizes[:, parcel], PLOT_SIZE_METERS)
            if self.cover_indices[parcel] == POPLAR:
                size[1] = min(size[1], 0.7 * WINDBREAK_WIDTH_METERS)
            ring = rotate_to_map_axes(*(self.centers[:, parcel] + corners * size).T).T
            plots.append((int(self.cover_indices[parcel]), ring))
        return plots


def rotate_to_parcel_axes(x: np.ndarray, y: np.ndarray, angle: float = ROTATION_RADIANS) -> np.ndarray:
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return np.array([cos * x + sin * y, cos * y - sin * x])


def rotate_to_map_axes(along: np.ndarray, across: np.ndarray) -> np.ndarray:
    return rotate_to_parcel_axes(along, across, -ROTATION_RADIANS)
