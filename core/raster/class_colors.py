"""Default class colors. Each depends on its label alone, so that a class keeps it from map to map."""

from __future__ import annotations

import colorsys
import hashlib
import math
import re
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from .color_terms import COVER_TERMS, NEGATION_PATTERN, OTHER_COLOR, QUALIFIER_SHIFTS
from .legend import INTEGER_PATTERN, MAX_CLASS_CODE, MapClass, get_default_color, normalize_label

MAX_SHIFTS = (0.09, 0.22, 0.3)  # in hue, lightness and saturation
LIGHTNESS_LIMITS = (0.17, 0.88)  # black is Unclassified, and white the background
WATER_HUES = (0.54, 0.65)  # no hashed color has them
GOLDEN_RATIO = (math.sqrt(5) - 1) / 2
MIN_COLOR_DISTANCE = 40  # see `compute_color_distance`


class TermMatch(NamedTuple):
    end: int
    length: int
    color: str
    is_exact: bool


def derive_class_color(label: object) -> str:
    """Return "#rrggbb": a conventional color for a known cover, a shade of it for a variant, else a hash."""
    key = normalize_label(label)
    if INTEGER_PATTERN.fullmatch(key):
        code = int(key)
        return get_default_color(code - 1 if code > 0 else MAX_CLASS_CODE - code)
    name = " ".join(re.findall(r"[^\W_]+", key)) or key
    stem, number = _split_series_number(name)
    if not (match := _find_cover_term(name)):
        return _hash_color(stem, number)
    if re.search(NEGATION_PATTERN, name):
        return _shift_color(OTHER_COLOR, _hash_shift(stem, number))
    remainder = (name[: match.end - match.length] + name[match.end :]).strip()
    if match.is_exact and not remainder:
        return match.color
    for shift, qualifiers in QUALIFIER_SHIFTS.items():
        if match.is_exact and remainder in qualifiers.split(", "):
            return _shift_color(match.color, shift)
    return _shift_color(match.color, _hash_shift(stem, number), wraps=True)


def find_similar_colors(classes: Sequence[MapClass]) -> list[tuple[MapClass, MapClass]]:
    """Return the pairs of classes that are hard to tell apart on a map."""
    return [
        (first, second)
        for first, second in combinations(classes, 2)
        if compute_color_distance(first.color, second.color) < MIN_COLOR_DISTANCE
    ]


def compute_color_distance(first: str, second: str) -> float:
    """Return the RGB distance with weights 2, 4 and 3, from 0 to 765 between black and white."""
    channels = zip((2, 4, 3), bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))
    return math.sqrt(sum(weight * (a - b) ** 2 for weight, a, b in channels))


def _find_cover_term(name: str) -> TermMatch | None:
    """Return the last term in `name`, and the longest of those: both languages put the head noun last."""
    matches = [
        TermMatch(match.end(), len(match[0]), color, is_exact)
        for color, term_lists in COVER_TERMS.items()
        for terms, is_exact in zip(term_lists, (True, False))
        for term in filter(None, terms.split(", "))
        if term in name
        for match in re.finditer(rf"\b{term}(?:e?s)?(?![a-z])" if term.isascii() else term, name)
    ]
    match = max(matches, default=None)
    # "water oak" and 水杉 are trees.
    is_water_modifier = match and match.end < len(name) and name[: match.end].endswith(("water", "水"))
    return None if is_water_modifier and not _split_series_number(name)[1] else match


def _split_series_number(name: str) -> tuple[str, int]:
    """Split "plot 3" or "type c" into the stem and 3. The number is 0 if there is none."""
    if match := re.fullmatch(r"(.*?) ?(\d{1,9})", name):
        return match[1], int(match[2]) + 1
    if match := re.fullmatch(r"(.* |)([a-z])", name):
        return match[1], ord(match[2]) - ord("a") + 1
    return name, 0


def _hash_fractions(text: str) -> list[float]:
    return [byte / 256 for byte in hashlib.sha256(text.encode(errors="replace")).digest()[:3]]


def _hash_color(stem: str, number: int) -> str:
    hue, lightness, saturation = _hash_fractions(stem)
    # Irrational steps keep the members of a series apart.
    hue, lightness = (hue + number * GOLDEN_RATIO) % 1, (lightness + number * math.sqrt(2)) % 1
    hue = (WATER_HUES[1] + hue * (1 + WATER_HUES[0] - WATER_HUES[1])) % 1
    return _format_color(colorsys.hls_to_rgb(hue, 0.25 + 0.55 * lightness, 0.3 + 0.6 * saturation))


def _hash_shift(stem: str, number: int) -> list[float]:
    """Return a point on the ellipsoid of MAX_SHIFTS, so that no shade is close to the color itself."""
    turn, height, _ = _hash_fractions(stem)
    # Saturation is the hardest to see, so it takes at most part of the shift.
    angle, height = (
        math.tau * (turn + number * GOLDEN_RATIO),
        1.4 * ((height + number * math.sqrt(2)) % 1 - 0.5),
    )
    radius = math.sqrt(1 - height**2)
    direction = (radius * math.cos(angle), radius * math.sin(angle), height)
    return [limit * value for limit, value in zip(MAX_SHIFTS, direction)]


def _shift_color(color: str, shift: Sequence[float], wraps: bool = False) -> str:
    """With `wraps`, lightness beyond a limit continues at the far end of the shades, so that none pile up."""
    base = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:])))
    hue, lightness, saturation = (value + step for value, step in zip(base, shift))
    clipped = min(max(lightness, LIGHTNESS_LIMITS[0]), LIGHTNESS_LIMITS[1])
    if wraps and (excess := lightness - clipped):
        clipped = base[1] - math.copysign(MAX_SHIFTS[1], excess) - excess
    return _format_color(colorsys.hls_to_rgb(hue % 1, clipped, min(max(saturation, 0), 1)))


def _format_color(channels: Iterable[float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
