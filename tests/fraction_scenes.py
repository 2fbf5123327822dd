"""Noise-free linear mixtures with known fractions, as images, polygons, plots and libraries."""

import numpy as np
from support import NAMES, create_layer, format_box, format_point, read_raster, write_raster

from hyperveg.core.api import FractionScene, MapFiles, Run, map_fractions

WAVELENGTHS = np.arange(450, 2300, 100)
SIZE, RATIO = 24, 3


def compute_spectra(wavelengths):
    """Return smooth reflectance of shape (3, len(wavelengths))."""
    x = np.asarray(wavelengths) / 1000
    return np.array([0.1 + 0.1 * x, 0.25 + 0.15 * np.sin(2 * x), 0.2 + 0.1 * np.cos(3 * x)])


class MixedScene:
    """Squares of 20 m in three classes, seen by a 30 m cube and a 10 m image."""

    def __init__(self, directory, noise=0):
        rng = np.random.RandomState(3)
        self.directory, self.squares = directory, rng.randint(3, size=(36, 36))
        # Three pure patches of each class, 4 cube pixels a side.
        self.patches = [(8 * row + 2, 8 * col + 2, (row + col) % 3) for row in range(3) for col in range(3)]
        for row, col, label in self.patches:
            self.squares[row * 3 // 2 :, col * 3 // 2 :][:6, :6] = label
        self.fine_labels = self.squares.repeat(2, 0).repeat(2, 1)
        indicators = self.fine_labels == np.arange(3)[:, None, None]
        self.fractions = indicators.reshape(3, SIZE, RATIO, SIZE, RATIO).mean(axis=(2, 4))
        values = np.tensordot(compute_spectra(WAVELENGTHS).T, self.fractions, 1)
        self.values = rng.normal(values, noise).astype(np.float32)
        self.cube = write_raster(directory / "cube.tif", self.values, wavelengths=WAVELENGTHS.tolist())
        self.fine_values = rng.normal(1000 + 1000 * self.fine_labels, 30).astype(np.float32)
        self.fine = write_raster(directory / "fine.tif", self.fine_values, 10)
        self.library = write_table(directory / "library.csv", create_library_rows())

    def create_tiling_rows(self):
        squares = np.ndenumerate(self.squares)
        return [(format_box(row, col, 1, 1, size=20), NAMES[label]) for (row, col), label in squares]

    def create_patch_rows(self):
        return [(format_box(row, col, 4, 4), NAMES[label]) for row, col, label in self.patches]

    def create_plots(self, class_count=3, convert=float):
        pixels = [(row, col) for row in range(0, SIZE, 2) for col in range(0, SIZE, 2)]
        return {
            name: create_layer([(format_point(*pixel), convert(plane[pixel])) for pixel in pixels])
            for name, plane in zip(NAMES[:class_count], self.fractions)
        }

    def map(self, directory, run=None, files=(), **settings):
        """Return the result and the fractions."""
        path, scene = directory / "fractions.tif", FractionScene(**{"image": self.cube, **settings})
        return map_fractions(scene, MapFiles(path, **dict(files)), run or Run()), read_raster(path)


def create_library_rows(wavelengths=WAVELENGTHS, scale=1):
    spectra = (compute_spectra(wavelengths) * scale).round(7).tolist()
    return [
        ["class", *np.asarray(wavelengths).tolist()],
        *([name, *row] for name, row in zip(NAMES, spectra)),
    ]


def write_table(path, rows, delimiter=",", decimal_mark=".", encoding="utf-8"):
    lines = [delimiter.join(str(cell).replace(".", decimal_mark) for cell in row) for row in rows]
    path.write_bytes("\r\n".join([*lines, ""]).encode(encoding))
    return path
