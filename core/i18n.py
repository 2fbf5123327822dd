"""Translation and formatting of user-facing text."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its {named} fields. Pass a literal, so that it can be extracted."""
    return _translate(text).format(**values)


def format_text_table(title: str, rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join([title, *(" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows)])
