"""The GLCM texture parameters."""

from ...core.errors import HyperVegError
from ...core.i18n import tr
from ...core.settings.texture import (
    DIRECTION_OFFSETS,
    MAX_DISTANCE,
    MAX_LEVELS,
    MAX_WINDOW,
    MEASURES,
    TextureSettings,
)
from .parameter_builder import ParameterBuilder
from .parameter_reader import ParameterReader


def declare_textures(builder: ParameterBuilder) -> None:
    defaults = TextureSettings()
    measure_labels = [
        tr("Mean"),
        tr("Variance"),
        tr("Homogeneity"),
        tr("Contrast"),
        tr("Dissimilarity"),
        tr("Entropy"),
        tr("Second moment"),
        tr("Correlation"),
    ]
    builder.add_string(
        "WINDOWS",
        tr("Texture windows"),
        tr("Odd sizes from 3 to {limit} pixels, separated by commas.", limit=MAX_WINDOW),
        ",".join(map(str, defaults.windows)),
    )
    builder.add_multiple_enum(
        "DIRECTIONS",
        tr("Texture directions"),
        tr(
            "In degrees. 0 pairs a pixel with the one to its right, 45 with the one below left, 90 below, "
            "and 135 below right."
        ),
        [str(direction) for direction in DIRECTION_OFFSETS],
    )
    builder.add_multiple_enum(
        "MEASURES",
        tr("Texture measures"),
        tr("As ENVI's co-occurrence measures define them."),
        measure_labels,
    )
    builder = builder.advanced
    builder.add_integer(
        "DISTANCE",
        tr("Pair distance"),
        tr("How many pixels apart the two pixels of a pair are."),
        default=defaults.distance,
        limits=(1, MAX_DISTANCE),
    )
    builder.add_integer(
        "LEVELS",
        tr("Gray levels"),
        tr("The image is reduced to this many levels first."),
        default=defaults.levels,
        limits=(2, MAX_LEVELS),
    )
    builder.add_float(
        "RANGE_MIN",
        tr("Value of the lowest gray level"),
        tr("After the file's scale and offset. By default, the image's 0.1 percentile."),
        default=None,
    )
    builder.add_float(
        "RANGE_MAX",
        tr("Value of the highest gray level"),
        tr("After the file's scale and offset. By default, the image's 99.9 percentile."),
        default=None,
    )
    builder.add_boolean(
        "SYMMETRIC",
        tr("Symmetric pairs"),
        tr("Count each pair in both orders, as Haralick did. ENVI does not."),
    )
    builder.add_boolean(
        "AVERAGE_DIRECTIONS",
        tr("Average the directions"),
        tr("One band for each window and measure, in place of one for each direction."),
    )


def read_textures(reader: ParameterReader) -> TextureSettings:
    windows = reader.read_list("WINDOWS")
    if not all(window.isdecimal() for window in windows):
        raise HyperVegError(
            tr("WINDOWS is '{value}'; expected integers, such as 3,5,7.", value=reader.read_string("WINDOWS"))
        )
    range_min, range_max = (
        reader.read_float(key) if reader.has_value(key) else None for key in ("RANGE_MIN", "RANGE_MAX")
    )
    return TextureSettings(
        windows=tuple(map(int, windows)),
        directions=reader.read_multiple_enum("DIRECTIONS", list(DIRECTION_OFFSETS)),
        measures=reader.read_multiple_enum("MEASURES", MEASURES),
        distance=reader.read_integer("DISTANCE"),
        levels=reader.read_integer("LEVELS"),
        range_min=range_min,
        range_max=range_max,
        symmetric=reader.read_boolean("SYMMETRIC"),
        average_directions=reader.read_boolean("AVERAGE_DIRECTIONS"),
    )
