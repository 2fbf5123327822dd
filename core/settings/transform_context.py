"""The datum transformations that QGIS uses between the inputs of a run, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

PIPELINE_HEADER = "+proj=pipeline"


class CoordinateOperation(NamedTuple):
    """A PROJ pipeline from `source_crs` (WKT). It takes x before y, as QGIS's pipelines do."""

    source_crs: str
    pipeline: str


class ContextCrs(str):
    """WKT with the operations that convert other CRSs to it.

    A raster's CRS reaches every grid derived from it, so no conversion can miss the operations.
    """

    operations: tuple[CoordinateOperation, ...]

    def __new__(cls, wkt: str, operations: Iterable[CoordinateOperation] = ()) -> ContextCrs:
        crs = super().__new__(cls, wkt)
        crs.operations = tuple(operations)
        return crs


def concatenate_pipelines(*pipelines: str) -> str:
    steps = [step for pipeline in pipelines for step in _split_steps(pipeline)]
    return " +step ".join([PIPELINE_HEADER, *steps])


def invert_pipeline(pipeline: str) -> str:
    """Reverse the steps and invert each."""
    steps = [
        step.replace("+inv ", "", 1) if "+inv " in step else f"+inv {step}"
        for step in reversed(_split_steps(pipeline))
    ]
    return concatenate_pipelines(*steps)


def _split_steps(pipeline: str) -> list[str]:
    """Return each step with a trailing space, followed by the pipeline's global parameters."""
    header, *steps = pipeline.split("+step")
    if not steps:
        return [f"{header.strip()} "]
    return [f"{step.strip()} {header.replace(PIPELINE_HEADER, '').strip()} " for step in steps]
