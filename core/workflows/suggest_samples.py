"""Suggest where to label next."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import HyperVegError, check_range
from ..fractions.model import FractionModel
from ..fractions.serialization import load_any_model
from ..i18n import tr
from ..model.predictor import Predictor
from ..output.vector_writer import VectorOutput, stage_vector_output
from ..raster.geometry import extract_geometry_parts
from ..raster.grid import Grid
from ..raster.legend import MapClass, format_label
from ..raster.rasterize import check_not_swapped, rasterize_geometries
from ..raster.run_length import RunLengthMask
from ..runtime.blas import limit_blas_threads
from ..runtime.output_transaction import OutputTransaction
from ..runtime.random_streams import RandomStream, create_rng
from ..runtime.run import Run
from ..samples.suggestions import Candidates, select_suggestions
from ..settings.feature_table import FeatureTable, OutputFeature, VectorStyle
from ..settings.inputs import FULL_AREA, Area, VectorSource
from ..settings.scene import INPUT_SCALE_LIMITS, FilePath, RasterLike, name_images
from ..settings.suggestions import DEFAULT_SUGGESTION_COUNT, MAX_SUGGESTION_COUNT
from .input_files import list_input_files
from .input_matching import match_inputs
from .model_inputs import open_aligned_inputs
from .suggestion_candidates import MIN_DISTANCE, collect_candidates, compute_min_distance

UNCERTAIN, UNFAMILIAR = "uncertain", "unlike any sample"
REASON_COLORS = {UNFAMILIAR: "#ff00ff", UNCERTAIN: "#00e5ff"}
FIELDS = {"rank": int, "reason": str, "predicted": str, "runner_up": str, "margin": float, "dissim": float}
PIXEL_CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)])


class Suggestion(NamedTuple):
    """A pixel center in the map's CRS. The two classes are None where it is unlike any sample."""

    rank: int
    reason: str
    predicted: str | None
    runner_up: str | None
    margin: float | None  # between the probabilities of the two classes
    dissimilarity: float | None
    x: float
    y: float


@limit_blas_threads()
def suggest_samples(
    model_path: FilePath,
    image: RasterLike,
    training: VectorSource | None = None,
    output: VectorOutput = None,
    count: int = DEFAULT_SUGGESTION_COUNT,
    texture_image: RasterLike | None = None,
    extra_images: Sequence[RasterLike] = (),
    polygons: VectorOutput = None,
    class_field: str = "class",
    input_scale: float = 1,
    area: Area = FULL_AREA,
    seed: int = 0,
    run: Run | None = None,
) -> tuple[Suggestion, ...]:
    """Return up to `count` pixels to label next, away from all features of `training`, labeled or not.

    `output` gets their centers and `polygons` their outlines, both with an empty `class_field`.
    """
    run = run or Run()
    check_range("COUNT", count, 1, MAX_SUGGESTION_COUNT)
    check_range("INPUT_SCALE", input_scale, *INPUT_SCALE_LIMITS)
    if class_field.casefold() in ("", "fid", *FIELDS):
        raise HyperVegError(tr("CLASS_FIELD '{name}' is empty or names a field of OUTPUT.", name=class_field))
    model, images = load_any_model(model_path), name_images(image, texture_image, extra_images)
    if isinstance(model, FractionModel):
        raise HyperVegError(tr("MODEL '{path}' maps fractions. Give a model of classes.", path=model_path))
    rasters, _ = open_aligned_inputs(model_path, model, images, area, run, [training])
    input_files = [str(model_path), *list_input_files(rasters.values(), [training, area.mask])]
    with OutputTransaction(input_files) as outputs:
        writers = stage_vector_output(outputs, output), stage_vector_output(outputs, polygons)
        stage = run.create_stage(0, 0.1, tr("Comparing the scene with the model"))
        stack = model.features.create_stack(match_inputs(model, rasters, input_scale, stage).rasters, run)
        predictor, labeled = Predictor(model, stack, run), _rasterize_samples(training, stack.grid, run)
        stage = run.create_stage(0.1, 0.95, tr("Searching the scene"))
        if not (candidates := collect_candidates(predictor, labeled, seed, stage)):
            raise HyperVegError(
                tr(
                    "INPUT '{layer}' has no valid pixel {distance} or more pixels away from TRAINING.",
                    layer=stack.cube.name,
                    distance=MIN_DISTANCE,
                )
            )
        rng = create_rng(seed, RandomStream.SUGGESTIONS, 0)
        indices = select_suggestions(candidates, count, compute_min_distance(predictor), rng, run)
        selected = candidates.select(indices)
        suggestions = _describe_suggestions(selected, model.classes, stack.grid)
        geometries = {
            "Point": [struct.pack("<BI2d", 1, 1, item.x, item.y) for item in suggestions],
            "Polygon": [
                struct.pack("<B3I10d", 1, 3, 1, 5, *stack.grid.to_world(position + PIXEL_CORNERS).ravel())
                for position in selected.positions
            ],
        }
        fields = {class_field: _infer_label_type(training), **FIELDS}
        for write_table, (geometry_type, wkbs) in zip(writers, geometries.items(), strict=True):
            features = [OutputFeature(wkb, (None, *item[:-2])) for wkb, item in zip(wkbs, suggestions)]
            style = VectorStyle("reason", REASON_COLORS, 1 if geometry_type == "Point" else 0.4)
            if write_table:
                write_table(FeatureTable(geometry_type, stack.grid.crs, fields, features, style))
    _log_suggestions(suggestions, count, run)
    return tuple(suggestions)


def _rasterize_samples(training: VectorSource | None, grid: Grid, run: Run) -> RunLengthMask:
    if not training:
        return RunLengthMask.concatenate([])
    parts = run.call_cancellable(lambda: extract_geometry_parts(training))
    labeled = rasterize_geometries(parts, training.crs, grid)
    if not labeled.pixel_count:
        check_not_swapped(parts, training, grid)
        run.warn(tr("TRAINING '{layer}' has no sample within the searched area.", layer=training.name))
    return labeled


def _infer_label_type(training: VectorSource | None) -> type:
    """Return the type of the class field of `training`. Layers merge only if their field types agree."""
    labels = (item.label for item in (training.features if training else ()) if format_label(item.label))
    label = next(labels, "")
    return next((kind for kind in (int, float) if isinstance(label, kind)), str)


def _describe_suggestions(selected: Candidates, classes: Sequence[MapClass], grid: Grid) -> list[Suggestion]:
    suggestions, margins = [], selected.compute_margins().tolist()
    for index, (x, y) in enumerate(grid.to_world(selected.positions + 0.5).tolist()):
        first, second = np.argsort(-selected.probabilities[index], kind="stable")[:2]
        value = float(selected.dissimilarity[index])
        dissimilarity = None if np.isnan(value) else round(value, 3)
        item = Suggestion(index + 1, UNFAMILIAR, None, None, None, dissimilarity, x, y)
        if not value > 1:
            item = item._replace(reason=UNCERTAIN, margin=round(margins[index], 3))
            item = item._replace(predicted=classes[first].name, runner_up=classes[second].name)
        suggestions.append(item)
    return suggestions


def _log_suggestions(suggestions: Sequence[Suggestion], count: int, run: Run) -> None:
    rows = [
        [
            str(item.rank),
            tr("Uncertain between {first} and {second}", first=item.predicted, second=item.runner_up)
            if item.reason == UNCERTAIN
            else tr("Unlike any sample"),
        ]
        for item in suggestions
    ]
    run.listener.table(tr("Suggested samples"), [[tr("Rank"), tr("Reason")], *rows])
    if len(suggestions) < count:
        run.warn(
            tr(
                "COUNT is {count}, but only {actual} pixels are far enough from TRAINING and one another.",
                count=count,
                actual=len(suggestions),
            )
        )
