"""Checks of third-party dependencies. Importing this module imports none of them."""

import re
import sys
from importlib import import_module
from typing import NamedTuple

from .errors import HyperVegError
from .i18n import tr


class Library(NamedTuple):
    package: str  # the name on PyPI
    module: str  # a module whose import fails if the installation is broken
    minimum_version: tuple[int, ...] = ()

    @property
    def version(self) -> str:
        """Return the version, or "" if the library is not imported."""
        return getattr(sys.modules.get(self.module.partition(".")[0]), "__version__", "")


NUMPY = Library("numpy", "numpy")
GDAL = Library("gdal", "osgeo.gdal")
SCIPY = Library("scipy", "scipy.linalg")
SCIKIT_LEARN = Library("scikit-learn", "sklearn.tree", (1, 2))
MATPLOTLIB = Library("matplotlib", "matplotlib.figure")
JINJA = Library("jinja2", "jinja2")
REPORT_LIBRARIES = (JINJA, MATPLOTLIB)


def require_libraries(*libraries: Library) -> None:
    """Import each library, and raise HyperVegError for the first that is missing, broken or too old."""
    for library in libraries:
        try:
            import_module(library.module)
        except Exception as error:  # A build for another NumPy can raise any exception type.
            raise _build_dependency_error(library, f"{type(error).__name__}: {error}") from error
        if tuple(map(int, re.findall(r"\d+", library.version))) < library.minimum_version:
            minimum = ".".join(map(str, library.minimum_version))
            reason = tr("version {found} is older than {minimum}", found=library.version, minimum=minimum)
            raise _build_dependency_error(library, reason)


def get_library_versions() -> dict[str, str]:
    """Return the version of each imported library, by package name."""
    libraries = (NUMPY, GDAL, SCIPY, SCIKIT_LEARN, MATPLOTLIB)
    return {library.package: library.version for library in libraries if library.version}


def _build_dependency_error(library: Library, reason: str) -> HyperVegError:
    if library in (NUMPY, GDAL):
        return HyperVegError(
            tr(
                "The Python package {package}, which is part of QGIS, cannot be used ({reason}). Remove any "
                "second copy that pip or a plugin installed, or reinstall QGIS.",
                package=library.package,
                reason=reason,
            )
        )
    # Without the pin, pip may replace the NumPy that QGIS's GDAL was compiled against.
    numpy_pin = f" numpy=={NUMPY.version}" if NUMPY.version else ""
    return HyperVegError(
        tr(
            "HyperVeg needs the Python package {package}, which cannot be used ({reason}). Install it into "
            "the Python that QGIS uses, then restart QGIS. On Windows, in the OSGeo4W Shell: {command}",
            package=library.package,
            reason=reason,
            command=f"python -m pip install --upgrade {library.package}{numpy_pin}",
        )
    )
