"""Numbers and angles as people type them into tables."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable

NULL_TEXTS = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null"}
NUMBER_PATTERNS = {
    mark: re.compile(
        rf"[+-]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{separators} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:e[+-]?\d+)?",
        re.ASCII | re.IGNORECASE,
    )
    for mark, separators in ((".", ","), (",", "."))
}
ANGLE_PATTERN = re.compile(
    r"([NSEW]?) *([+-]?)([\d.]+) *[°o度:]? *(?:(?<![\d.])([\d.]+) *['′’分:]? *)?"
    r"(?:(?<![\d.])([\d.]+) *(?:[\"”秒]|['′’]{2})? *)?([NSEW]?)"
)
MAX_NUMBER_LENGTH = 64


def is_null_text(text: str) -> bool:
    return text.casefold() in NULL_TEXTS


def list_readings(text: str) -> dict[str, float]:
    """Return the value of `text` under each decimal mark with which it is a finite number."""
    text = _normalize_text(text)
    readings = {
        mark: float(re.sub(rf"[^\deE+\-{mark}]", "", text).replace(",", "."))
        for mark, pattern in NUMBER_PATTERNS.items()
        if pattern.fullmatch(text)
    }
    return {mark: value for mark, value in readings.items() if math.isfinite(value)}


def infer_decimal_mark(texts: Iterable[str]) -> str:
    """Return the mark that the unambiguous numbers in `texts` agree on, or ""."""
    marks = {mark for text in set(texts) if len(readings := list_readings(text)) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else ""


def parse_number(text: str, decimal_mark: str) -> float | None:
    """Return the number, or None. Without `decimal_mark`, 1.234 is a decimal and 1,234 is ambiguous."""
    readings = list_readings(text)
    if len(set(readings.values())) == 1:
        return readings.popitem()[1]
    return readings.get(decimal_mark or ("." if "." in text else ""))


def parse_angle(text: str, hemispheres: str) -> float | None:
    """Return degrees from decimal degrees, or from degrees, minutes and seconds; None if invalid.

    `hemispheres` is "EW" or "NS", the letters that may precede or follow the value.
    """
    text = _normalize_text(text).replace(",", ".")
    if not (match := ANGLE_PATTERN.fullmatch(text)):
        return list_readings(text).get(".") if "e" in text.lower() else None
    prefix, sign, *parts, suffix = match.groups()
    parts, hemisphere = [part for part in parts if part], prefix + suffix
    is_valid = all(map(str.isdecimal, parts[:-1])) and "." in list_readings(parts[-1])
    if not is_valid or hemisphere not in ("", *hemispheres) or (sign == "-" and hemisphere == hemispheres[0]):
        return None
    if any(float(part) > 60 for part in parts[1:]):
        return None
    degrees = sum(float(part) / 60**index for index, part in enumerate(parts))
    return -degrees if sign == "-" or hemisphere == hemispheres[1] else degrees


def _normalize_text(text: str) -> str:
    """Return `text` with ASCII digits, spaces and signs, or "" if it is too long for a number."""
    return unicodedata.normalize("NFKC", text).replace("−", "-") if len(text) <= MAX_NUMBER_LENGTH else ""
