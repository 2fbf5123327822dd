"""Tone, edges and texture of an image at three scales."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from .stencils import Stencils

# Each level of the pyramid smooths the previous one: sigma 0.7, 1.6 and 3.2 pixels.
STRIDES = (1, 2, 4)
# Texture is averaged with a sigma of 6.5 pixels.
TEXTURE_STRIDES = (1, 2, 4, 8)
TOP_HAT_STRIDES = {3: (1,), 7: (1, 2)}
STRUCTURE_CHANNEL_COUNT = 2
# Far below the squared contrast of any texture, in log brightness or in standard deviations.
MIN_ENERGY = 1e-6
HALO = sum(STRIDES) + sum(TEXTURE_STRIDES)


def compute_filter_bank(channels: np.ndarray, with_structure: bool) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the name and the flattened plane of each feature of float32 (channel_count, rows, cols).

    The channels are NaN at the same pixels. Values within HALO of the border are undefined.
    """
    stencils = Stencils(np.isnan(channels[0]))
    for index, channel in enumerate(channels):
        pyramid = [channel.ravel()]
        for stride in STRIDES:
            pyramid.append(stencils.smooth(pyramid[-1], [stride]))
        features = [(f"tone {level}", plane) for level, plane in enumerate(pyramid)]
        if with_structure and index < STRUCTURE_CHANNEL_COUNT:
            features += _compute_structure(stencils, pyramid, with_texture=index == 0)
        elif index == 0:
            variance = stencils.smooth((pyramid[0] - pyramid[2]) ** 2, STRIDES[:2])
            features.append(("local SD", np.sqrt(variance)))
        yield from ((f"channel {index + 1} {name}", plane) for name, plane in features)


def _compute_structure(
    stencils: Stencils, pyramid: list[np.ndarray], with_texture: bool
) -> Iterator[tuple[str, np.ndarray]]:
    for level, stride in enumerate(STRIDES):
        plane = pyramid[level]
        left, right = stencils.get_neighbors(plane, stride)
        above, below = stencils.get_neighbors(plane, stride * stencils.width)
        dx, dy = right - left, below - above
        # Their signs tell the sunlit side of a crown or a roof from the shaded one.
        yield f"x gradient {level}", dx
        yield f"y gradient {level}", dy
        yield f"edge strength {level}", np.sqrt(_compute_norm(dx, dy))
        # Half the difference between the eigenvalues of the Hessian.
        dxy = np.subtract(*stencils.get_neighbors(dx, stride * stencils.width)) / 4
        yield f"ridge strength {level}", _compute_norm((left + right - above - below) / 2, dxy)
        if with_texture:
            detail = plane - pyramid[level + 1]
            squares, xx, yy = detail * detail, dx * dx, dy * dy
            products = squares, squares * detail, xx + yy, xx - yy, 2 * dx * dy
            energy, third_moment, trace, *tensor = (
                stencils.smooth(item, TEXTURE_STRIDES) for item in products
            )
            energy += MIN_ENERGY
            yield f"energy {level}", np.log(energy)
            yield f"skewness {level}", third_moment / (energy * np.sqrt(energy))
            yield f"anisotropy {level}", _compute_norm(*tensor) / (trace + MIN_ENERGY)
    for size, strides in TOP_HAT_STRIDES.items():
        plane = pyramid[0]
        opened = stencils.reduce(stencils.reduce(plane, np.minimum, strides), np.maximum, strides)
        closed = stencils.reduce(stencils.reduce(plane, np.maximum, strides), np.minimum, strides)
        yield f"white top-hat {size}x{size}", plane - opened
        yield f"black top-hat {size}x{size}", closed - plane


def _compute_norm(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    # np.hypot is not vectorized.
    return np.sqrt(first * first + second * second)
