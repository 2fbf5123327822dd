"""XML parsing for KML and ENVI ROI files."""

from __future__ import annotations

import codecs
from xml.etree.ElementTree import Element, TreeBuilder  # nosec B405
from xml.parsers import expat

import numpy as np

from ...errors import HyperVegError
from ...i18n import tr
from .sheets import decode_text


def parse_xml(content: bytes, encoding: str, name: str) -> Element:
    """Return the root, with tags free of namespaces. An `encoding` other than UTF-8 overrides the file's."""
    # Without namespace processing, since some GIS programs export prefixes that they never declare.
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    try:
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        parser.Parse((content if is_utf8 else decode_text(content, encoding, name)).lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise HyperVegError(
            tr("'{name}' is not valid XML ({reason}). Check the file, and ENCODING.", name=name, reason=error)
        ) from error
    return builder.close()


def parse_vertices(pairs: list[list[str]], feature_name: str, name: str) -> np.ndarray:
    """Convert the texts of x and y to finite values of shape (vertex_count, 2)."""
    try:
        vertices = np.array([(float(x), float(y)) for x, y, *_ in pairs])
        if len(vertices) and np.isfinite(vertices).all():
            return vertices
    except ValueError:
        pass
    raise HyperVegError(
        tr("'{feature}' in '{name}' has invalid coordinates.", feature=feature_name, name=name)
    )
