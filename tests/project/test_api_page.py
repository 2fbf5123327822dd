"""docs/python-api.md ends with the signatures of the API, which are generated from the source."""

import ast
import inspect
import os
import re
from typing import get_args, get_type_hints

from support import ROOT

from hyperveg.core import api

HEADING = "## Functions\n"


def extract_header(node, lines):
    """Return the source lines of a definition up to the end of its docstring."""
    start = min(item.lineno for item in [node, *node.decorator_list]) if node.col_offset else node.lineno
    if ast.get_docstring(node):
        return lines[start - 1 : node.body[0].end_lineno]
    header = lines[start - 1 : node.body[0].lineno - 1]
    return header if isinstance(node, ast.ClassDef) else [*header[:-1], f"{header[-1]} ..."]


def format_definition(value):
    source = inspect.getsource(value)
    (node,), lines = ast.parse(source).body, source.splitlines()
    selected_lines = extract_header(node, lines)
    for member in node.body if inspect.isclass(value) else ():
        if isinstance(member, ast.AnnAssign):
            selected_lines += lines[member.lineno - 1 : member.end_lineno]
        elif isinstance(member, ast.FunctionDef) and is_documented(value, member.name):
            selected_lines += extract_header(member, lines)
    return "\n".join(selected_lines)


def is_documented(owner, method_name):
    return method_name == "__init__" or (owner is not api.Run and not method_name.startswith("_"))


def format_signatures():
    exported = [getattr(api, name) for name in api.__all__]
    functions = [value for value in exported if inspect.isfunction(value)]
    return_types = [get_type_hints(function)["return"] for function in functions]
    result_classes = {
        item.__name__: item
        for annotation in return_types
        for item in (annotation, *get_args(annotation))
        if inspect.isclass(item) and item.__module__.startswith("hyperveg") and item not in exported
    }
    sections = {
        "Functions": functions,
        "Argument classes": [value for value in exported if inspect.isclass(value)],
        "Result classes": [result_classes[name] for name in sorted(result_classes)],
    }
    return "\n".join(
        f"## {title}\n\n```py\n" + "\n\n".join(map(format_definition, values)) + "\n```\n"
        for title, values in sections.items()
    )


def test_api_page_lists_current_signatures():
    """To rewrite the page: HYPERVEG_REWRITE=1 scripts/test -k api_page"""
    page = ROOT / "docs" / "python-api.md"
    introduction = page.read_text(encoding="utf-8").partition(HEADING)[0]
    expected = introduction + format_signatures()
    if os.environ.get("HYPERVEG_REWRITE"):
        page.write_text(expected, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == expected
    function_names = {name for name in api.__all__ if inspect.isfunction(getattr(api, name))}
    assert function_names <= set(re.findall(r"`(\w+)`", introduction))
