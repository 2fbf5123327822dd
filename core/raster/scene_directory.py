"""Finding the scenes of a directory, and pairing each with its other images by file name."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..errors import HyperVegError
from ..i18n import tr
from ..settings.inputs import Area
from ..settings.scene import CUBE_INPUT, EXTRA_INPUT, FINE_INPUT, FilePath
from ..settings.scene_images import SceneImages
from .envi_header import ENVI_SUFFIXES

RASTER_SUFFIXES = {".tif", ".tiff", ".vrt", ".jp2", ".img", ".kea", ".pix", ".nc", ".h5", ".he5", ".hdf"}
# The files that HyperVeg writes beside a VRT.
VRT_SOURCE_NAME = re.compile(r".*\.((layer\d+|mask|pixels)\.tif|warped\.vrt|classified\.vrt)")
# The styles that HyperVeg writes beside maps, probabilities and fractions, and never beside imagery.
OUTPUT_STYLE = re.compile(rb'<!--HyperVeg-->.*type="(paletted|singlebandpseudocolor)"')


def find_scenes(
    directory: FilePath,
    pattern: str = "*",
    texture_pattern: str = "",
    extra_patterns: Sequence[str] = (),
    mask_pattern: str = "",
    mask_values: str = "",
) -> tuple[SceneImages, ...]:
    """Return the scenes whose cubes match `pattern`, in order of their paths.

    A pattern is a path relative to `directory`, with an optional extension. The text that `*` matches in
    `pattern` replaces `*` in the others. A pattern without `*` names one file for all scenes.
    """
    root = Path(os.path.abspath(directory))
    if not root.is_dir():
        raise HyperVegError(tr("INPUT_DIRECTORY '{path}' is not a directory.", path=directory))
    pattern = pattern or "*"
    patterns = [(FINE_INPUT, texture_pattern), ("MASK_RASTER", mask_pattern), (CUBE_INPUT, pattern)]
    for key, value in [*patterns, *((EXTRA_INPUT, item) for item in extra_patterns)]:
        if value.count("*") > 1:
            raise HyperVegError(tr("{key} '{value}' may contain only one *.", key=key, value=value))

    def build_scene(path: str, scene_key: str) -> SceneImages:
        texture, mask, *extras = (
            _find_raster(root / item.replace("*", scene_key)) if item else None
            for item in (texture_pattern, mask_pattern, *extra_patterns)
        )
        area = Area(mask_raster=mask, mask_values=mask_values)
        return SceneImages(path, texture, [extra for extra in extras if extra], area)

    scenes = [build_scene(*match) for match in _match_rasters(root, pattern)]
    paired_paths = {
        os.path.normcase(source.path)
        for scene in scenes
        for source in scene.list_sources()
        if source.path != scene.path
    }
    scenes = [scene for scene in scenes if os.path.normcase(scene.path) not in paired_paths]
    if not scenes:
        raise HyperVegError(
            tr(
                "INPUT_DIRECTORY '{path}' has no scene that matches INPUT '{pattern}'.",
                path=directory,
                pattern=pattern,
            )
        )
    return tuple(scenes)


def _match_rasters(root: Path, pattern: str) -> list[tuple[str, str]]:
    """Return the path of each image that matches `pattern`, with the text that `*` matched."""
    prefix, wildcard, suffix = os.path.normpath(pattern).partition("*")
    expression = re.compile(f"{re.escape(prefix)}({'.*' * len(wildcard)}){re.escape(suffix)}", re.IGNORECASE)
    matches = []
    # glob leaves out hidden files, which include staged outputs.
    for name in sorted(glob.glob(f"{glob.escape(prefix)}{wildcard}{glob.escape(suffix)}*", root_dir=root)):
        path, (stem, extension) = Path(os.path.normpath(root / name)), os.path.splitext(name)
        if extension and suffix.lower().endswith(extension.lower()):
            match = expression.fullmatch(name)
        else:
            match = _is_raster(path) and (expression.fullmatch(stem) or expression.fullmatch(name)) or None
        if match and path.is_file() and not _is_output(path):
            matches.append((str(path), match[1]))
    return matches


def _find_raster(path: Path) -> str:
    """Return `path`, completed by its extension. The scene is later reported if no such file exists."""
    path = Path(os.path.normpath(path))
    if path.is_file():
        return str(path)
    candidates = sorted(path.parent.glob(f"{glob.escape(path.name)}.*"))
    rasters = [item for item in candidates if item.stem == path.name and _is_raster(item)]
    return str(rasters[0] if len(rasters) == 1 else path)


def _is_raster(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix in RASTER_SUFFIXES | {".bsq", ".bil", ".bip"}:
        return True
    has_header = os.path.isfile(f"{path}.hdr")
    return has_header or suffix in ENVI_SUFFIXES and path.with_suffix(".hdr").is_file()


def _is_output(path: Path) -> bool:
    style_path = path.with_suffix(".qml")
    has_output_style = style_path.is_file() and OUTPUT_STYLE.search(style_path.read_bytes())
    return bool(has_output_style or VRT_SOURCE_NAME.fullmatch(path.name))
