"""Finds the text passed to `tr`, and updates the .ts files. Qt's own tool cannot find a plain function."""

import ast
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]


def find_source_strings():
    """Return the sorted first arguments of all `tr` calls. Raise ValueError if one is not a literal."""
    files = sorted(
        file for package in ("algorithms", "core", "provider") for file in (ROOT / package).rglob("*.py")
    )
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr")
    return sorted({ast.literal_eval(call.args[0]) for call in calls})


def read_translations(path):
    return {
        message.findtext("source"): message.findtext("translation")
        for message in ElementTree.parse(path).iter("message")
    }


def update_catalog(path):
    translations, tree = read_translations(path), ElementTree.parse(path)
    context = tree.find("context")
    context[1:] = []
    for text in find_source_strings():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = text
        attributes = {} if translations.get(text) else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", attributes).text = translations.get(text)
    ElementTree.indent(tree, "")
    tree.write(path, "utf-8", xml_declaration=True)


if __name__ == "__main__":
    for path in (ROOT / "i18n").glob("*.ts"):
        update_catalog(path)
