"""A model as the document of a .hvmodel file, and back. docs/model-format.md describes the keys."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ... import __version__
from ..errors import HyperVegError, ModelFormatError, check_choice, check_range
from ..estimators.base import PipelineStep
from ..estimators.registry import CALIBRATORS, ESTIMATORS, TRANSFORMERS
from ..estimators.validation import check_ascending, get_integer_array
from ..features.mnf_source import MAX_SIGMA
from ..features.specs import FeatureSet
from ..i18n import tr
from ..raster.legend import MAX_CLASS_CODE, MAX_CLASSES, MapClass
from ..settings.scene import CUBE_INPUT
from ..transfer.training_spectra import TrainingSpectra
from .archive import DECODE_ERRORS, read_archive, write_archive
from .diffusion_smoothing import DiffusionSmoothing
from .format_1 import Document, convert_format_1
from .model import Model
from .pipeline import EstimatorPipeline
from .smoothing import Smoothing

Parsed = TypeVar("Parsed")

FORMAT = "hyperveg-model"
VERSION = 2


def save_model(model: Model, path: Path) -> None:
    write_archive(export_model(model), path)


def export_header(name: str, classes: Sequence[MapClass], features: FeatureSet) -> Document:
    """Return the keys that models of classes and of fractions share."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "written_by": f"HyperVeg {__version__}",
        "name": name,
        "classes": [{"code": item.code, "name": item.name, "color": item.color} for item in classes],
        **features.to_dict(),
    }


def export_model(model: Model) -> Document:
    smoothing = model.smoothing
    return export_header(model.name, model.classes, model.features) | {
        "pipelines": [_export_pipeline(pipeline) for pipeline in model.pipelines],
        "smoothing": smoothing
        and {
            "sigma": smoothing.sigma,
            "edge_scale": smoothing.edge_scale,
            "guide_indices": smoothing.guide_indices,
        },
        "diffusion": model.diffusion and model.diffusion.to_dict(),
        "calibrator": model.calibrator and _export_step(model.calibrator),
        "training_spectra": model.training_spectra and model.training_spectra.to_dict(),
        "training_hashes": model.training_hashes if len(model.training_hashes) else None,
    }


def read_model_file(path: str | Path, parse_document: Callable[[Document], Parsed]) -> Parsed:
    """Parse the file's document in the current format. Every failure raises HyperVegError."""
    try:
        document = read_archive(path)
        check_choice("format", document["format"], (FORMAT,))
        if document["version"] <= VERSION:
            return parse_document(convert_format_1(document) if document["version"] == 1 else document)
    except OSError as error:
        raise HyperVegError(tr("MODEL '{path}' cannot be read: {reason}", path=path, reason=error)) from error
    except (HyperVegError, *DECODE_ERRORS) as error:
        raise HyperVegError(
            tr("MODEL '{path}' is damaged or is not a HyperVeg model: {reason}", path=path, reason=error)
        ) from error
    raise HyperVegError(
        tr(
            "MODEL '{path}' has format version {actual}; this HyperVeg reads up to {supported}. Update it.",
            path=path,
            actual=document["version"],
            supported=VERSION,
        )
    )


def _export_step(step: PipelineStep) -> Document:
    return {"kind": step.kind, "arrays": step.export_arrays()}


def _export_pipeline(pipeline: EstimatorPipeline) -> Document:
    return {
        "feature_indices": pipeline.feature_indices,
        "transformers": [_export_step(step) for step in pipeline.transformers],
        "estimator": _export_step(pipeline.estimator),
        "calibrator": pipeline.calibrator and _export_step(pipeline.calibrator),
    }


def parse_model(document: Document) -> Model:
    if "regressors" in document:
        raise ModelFormatError(tr("It maps fractional cover, not classes."))
    classes, features = parse_classes(document["classes"]), FeatureSet.from_dict(document)
    check_range("len(pipelines)", len(document["pipelines"]), 1, float("inf"))
    pipelines = [
        _parse_pipeline(item, features.feature_count, len(classes)) for item in document["pipelines"]
    ]
    smoothing = document["smoothing"] and _parse_smoothing(document["smoothing"], features.feature_count)
    model = Model(str(document["name"]), classes, features, pipelines, smoothing)
    if spectra := document.get("training_spectra"):
        model = replace(
            model, training_spectra=TrainingSpectra.from_dict(spectra, features.inputs[CUBE_INPUT])
        )
    if document.get("training_hashes") is not None:
        hashes = get_integer_array(document, "training_hashes", (None,), -(2**63), 2**63 - 1)
        model = replace(model, training_hashes=np.sort(hashes))
    if not model.is_network:
        return model
    diffusion = document["diffusion"] and DiffusionSmoothing.from_dict(
        document["diffusion"], model.feature_indices
    )
    return replace(
        model, diffusion=diffusion, calibrator=_parse_calibrator(document["calibrator"], len(classes))
    )


def parse_classes(items: list[Document]) -> list[MapClass]:
    check_range("len(classes)", len(items), 2, MAX_CLASSES)
    classes = [MapClass(item["code"], item["name"], item["color"]) for item in items]
    codes = [item.code for item in classes]
    for item in classes:
        if not (
            isinstance(item.code, int)
            and abs(item.code) <= MAX_CLASS_CODE
            and codes.count(item.code) == 1
            and isinstance(item.name, str)
            and re.fullmatch("#[0-9a-fA-F]{6}", item.color)
        ):
            raise ModelFormatError(
                tr("classes has the invalid or repeated entry {entry}.", entry=tuple(item))
            )
    return classes


def _parse_step(step: Document, registry: dict[str, Any], input_count: int) -> Any:
    check_choice("kind", step["kind"], tuple(registry))
    return registry[step["kind"]].from_arrays(step["arrays"], feature_count=input_count)


def _parse_calibrator(step: Document | None, class_count: int) -> Any:
    return step and _parse_step(step, CALIBRATORS, class_count)


def _parse_pipeline(item: Document, feature_count: int, class_count: int) -> EstimatorPipeline:
    feature_indices = get_integer_array(item, "feature_indices", (None,), 0, feature_count - 1)
    check_ascending("feature_indices", feature_indices)
    # One sample passed through the steps gives each the number of its inputs.
    X, transformers = np.zeros((1, len(feature_indices)), np.float32), []
    for step in item["transformers"]:
        transformers.append(_parse_step(step, TRANSFORMERS, X.shape[1]))
        X = transformers[-1].transform(X)
    estimator = _parse_step(item["estimator"], ESTIMATORS, X.shape[1])
    check_range("class_count", estimator.predict_proba(X).shape[1], class_count, class_count)
    calibrator = _parse_calibrator(item["calibrator"], class_count)
    return EstimatorPipeline(feature_indices, tuple(transformers), estimator, calibrator)


def _parse_smoothing(item: Document, feature_count: int) -> Smoothing:
    check_range("smoothing.sigma", item["sigma"], 0.01, MAX_SIGMA)
    if item["guide_indices"]:
        check_ascending(
            "guide_indices", get_integer_array(item, "guide_indices", (None,), 0, feature_count - 1)
        )
    return Smoothing(item["sigma"], float(item["edge_scale"]), tuple(item["guide_indices"]))
