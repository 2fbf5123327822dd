"""ENVI headers: their items, and their data files."""

import re
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr

ENVI_SUFFIXES = {"", ".bsq", ".bil", ".bip", ".dat", ".img", ".raw", ".bin", ".envi"}
HEADER_ITEM_PATTERN = re.compile(r"^[ \t]*([^=\n;]+?)[ \t]*=\s*?(?:\s*\{([^}]*)\}|(.*))", re.MULTILINE)


def read_header_items(path: Path) -> dict[str, str]:
    """Return the values by lowercase key, without the braces of a list."""
    matches = HEADER_ITEM_PATTERN.findall(path.read_text("utf-8-sig", "replace"))
    return {key.lower(): (items or value).strip() for key, items, value in matches}


def resolve_data_file(path: str) -> str:
    """Return the data file if `path` is an ENVI header, else `path`."""
    header_path = Path(path)
    if header_path.suffix.lower() != ".hdr" or not header_path.is_file():
        return path
    stem, paths = header_path.stem, filter(Path.is_file, sorted(header_path.parent.iterdir()))
    data_paths = [
        file
        for file in paths
        if file.name == stem or file.stem == stem and file.suffix.lower() in ENVI_SUFFIXES
    ]
    if len(data_paths) != 1:
        raise HyperVegError(
            tr(
                "'{path}' is an ENVI header with {count} data files beside it. Choose the data file.",
                path=path,
                count=len(data_paths),
            )
        )
    return str(data_paths[0])
