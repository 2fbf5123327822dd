"""The default and the limits of the minimum mapping unit, in hectares."""

DEFAULT_MIN_AREA = 0.5
MIN_AREA_LIMITS = (0, 1e9)
