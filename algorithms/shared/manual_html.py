"""Markdown to HTML by Qt, the only converter that every QGIS has."""

import re
from pathlib import Path

from qgis.PyQt.QtGui import QFont, QTextDocument

# Qt writes inline styles and no code elements: code is what has a font of its own, in blocks without margins.
STYLE = """
body { font: 15px/1.5 system-ui, "Segoe UI", "Microsoft YaHei", sans-serif; color: #1c1c1c; background: #fff;
  max-width: 56em; margin: 2em auto; padding: 0 1.5em; }
h2 { margin-top: 1.6em; border-bottom: 1px solid #bbb; }
a span { color: #0060a0 !important; }
img { max-width: 100%; }
span[style*="font-family"] { font: 0.9em Consolas, monospace !important; }
body > p[style*="margin-top:0px; margin-bottom:0px"] {
  white-space: pre-wrap; padding: 0 0.8em; background: #f4f4f4; }
p[style*="paragraph-type:empty"] { line-height: 0.5; }
table { border-collapse: collapse; margin: 1em 0; font-size: 0.92em; border: 0; }
tr:first-child { background: #f4f4f4; }
td { border: 1px solid #ccc; padding: 0.3em 0.6em; vertical-align: top; }
"""


def render_markdown(markdown: str, source_directory: Path) -> str:
    """Return a page whose links to Markdown pages lead to HTML pages. Images stay in `source_directory`."""
    document = QTextDocument()
    # Qt writes the font of code only if it differs from the default, and no font has this name.
    document.setDefaultFont(QFont("body", 12))
    document.setMarkdown(markdown)
    body = re.sub(r"(?s).*?<body[^>]*>", "", document.toHtml(), count=1)
    body = re.sub(r"<h([1-6])[^>]*>(.*?)</h\1>", _format_heading, body)
    body = re.sub(r'(href|src)="([^":#]+)', lambda match: _resolve_link(match, source_directory), body)
    title = _strip_tags(body.partition("</h1>")[0]).strip()
    head = f'<meta charset="utf-8"><title>{title} - HyperVeg</title><style>{STYLE}</style>'
    return f"<!DOCTYPE html>\n<html><head>{head}</head><body>{body}"


def _strip_tags(html: str) -> str:
    return re.sub(r"<[^>]*>", "", html)


def _format_heading(match: re.Match[str]) -> str:
    """Give the heading the anchor that Markdown viewers give it."""
    level, text = match[1], _strip_tags(match[2])
    anchor = re.sub(r"&\w+;|[^\w -]", "", text.lower()).replace(" ", "-")
    return f'<h{level} id="{anchor}">{text}</h{level}>'


def _resolve_link(match: re.Match[str], source_directory: Path) -> str:
    attribute, target = match.groups()
    if match.string[match.end()] == ":":  # `target` is the scheme of an absolute URL
        return match[0]
    if re.fullmatch(r"[\w-]+\.md", target):
        return f'{attribute}="{target.removesuffix(".md")}.html'
    return f'{attribute}="{(source_directory / target).resolve().as_uri()}'
