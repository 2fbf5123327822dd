"""The attribute columns of imported samples, their types, and the column that holds the class."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...errors import build_missing_field_error
from ..fields import CLASS_FIELD_PATTERNS, MAX_EXACT_FLOAT, suggest_class_field
from .header import normalize_name, split_words
from .numbers import infer_decimal_mark, is_null_text, parse_number
from .records import SampleRecord

Column = list[object]
IDENTIFIER_WORDS = {
    "id",
    "no",
    "nr",
    "number",
    "code",
    "name",
    "plot",
    "subplot",
    "site",
    "transect",
    "class",
}


def build_columns(records: Sequence[SampleRecord], decimal_mark: str) -> dict[str, Column]:
    """Return each field's values, all int, all float or all str, with None for null.

    Names that differ only in letter case, as between sheets, are one field.
    """
    names: dict[str, str] = {}
    columns: dict[str, Column] = {}
    for index, record in enumerate(records):
        for name, value in record.values.items():
            if (name := names.setdefault(name.casefold(), name)) not in columns:
                columns[name] = [None] * len(records)
            columns[name][index] = None if isinstance(value, str) and is_null_text(value) else value
    return {name: _convert_column(name, values, decimal_mark) for name, values in columns.items()}


def get_column_type(values: Column) -> type:
    return next((type(value) for value in values if value is not None), str)


def select_class_field(
    columns: dict[str, Column], class_field: str, fallback_fields: Sequence[str], file_name: str
) -> str:
    """Return the field that `class_field` names or, without one, the likely class field, or ""."""
    name_by_key = {normalize_name(name): name for name in columns}
    if name := name_by_key.get(normalize_name(class_field or "class")):
        return name
    if class_field:
        raise build_missing_field_error(file_name, class_field, list(columns))
    # Numbers in a column such as "cover" are measurements, unless its name says that they are classes.
    named_columns = {
        name: values
        for name, values in columns.items()
        if re.search(
            "|".join(CLASS_FIELD_PATTERNS[: -1 if get_column_type(values) is str else -2]), name, re.I
        )
    }
    fallback_names = (name_by_key[key] for key in fallback_fields if key in name_by_key)
    return suggest_class_field(named_columns) or next(
        (name for name in fallback_names if _has_class_names(columns[name])), ""
    )


def _has_class_names(values: Column) -> bool:
    """Return whether the values vary, and are not serial names such as "Plot 1" and "Plot 2"."""
    texts = [str(value) for value in values if value is not None]
    has_repeats = 2 * len(set(texts)) <= len(texts)
    return len(set(texts)) > 1 and (has_repeats or not any(re.search(r"\d", text) for text in texts))


def _convert_column(name: str, values: Column, decimal_mark: str) -> Column:
    types = {type(value) for value in values} - {type(None)}
    if types <= {int} or types == {float}:
        return values
    texts = [None if value is None else str(value) for value in values]
    distinct_texts = {text for text in texts if text is not None}
    decimal_mark = infer_decimal_mark(distinct_texts) or decimal_mark
    numbers: dict[str | None, float] = {}
    for text in distinct_texts:
        number = parse_number(text.removesuffix("%").rstrip(), decimal_mark)
        # As a number, an identifier such as 007 would change.
        if number is None or abs(number) >= MAX_EXACT_FLOAT or re.match(r"0\d", text):
            return list(texts)
        numbers[text] = number
    # A spreadsheet stores 35% as 0.35. Beside 35%, a plain 40 is a percentage without its sign.
    percent_texts = {text for text in distinct_texts if text.endswith("%")}
    if percent_texts and any(abs(numbers[text]) > 1 for text in distinct_texts - percent_texts):
        percent_texts = distinct_texts
    numbers |= {text: numbers[text] / 100 for text in percent_texts}
    if all(number.is_integer() for number in numbers.values()):
        return [None if text is None else int(numbers[text]) for text in texts]
    # Plots 1.1 and 1.10 differ.
    is_identifier = IDENTIFIER_WORDS.intersection(split_words(name)[-1:])
    return list(texts) if is_identifier else [numbers.get(text) for text in texts]
