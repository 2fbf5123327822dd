"""HyperVeg: vegetation mapping from hyperspectral imagery."""

import sys
from typing import Any

__version__ = "0.1.0"

# This module must parse on Python 3.7, the oldest that QGIS 3.22 accepts, or users get a SyntaxError instead.
if sys.version_info < (3, 11):  # noqa: UP036
    raise ImportError(
        f"HyperVeg requires Python 3.11 or later, but this is Python {sys.version_info[0]}."
        f"{sys.version_info[1]}. Install a QGIS that includes a newer Python, such as QGIS 3.44."
    )


def classFactory(iface: Any) -> Any:
    """Create the plugin for QGIS. The import is local so that the package also works without QGIS."""
    from .provider.plugin import HyperVegPlugin

    return HyperVegPlugin(iface)
