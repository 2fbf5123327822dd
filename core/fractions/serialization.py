"""A fraction model as the document of a .hvmodel file, and back. docs/model-format.md describes the keys."""

from __future__ import annotations

from pathlib import Path

from ..errors import check_choice, check_range
from ..estimators.validation import check_ascending, get_array, get_integer_array
from ..features.specs import FeatureSet
from ..model.archive import write_archive
from ..model.format_1 import Document
from ..model.model import Model
from ..model.serialization import export_header, export_model, parse_classes, parse_model, read_model_file
from ..settings.scene import CUBE_INPUT
from ..transfer.training_spectra import TrainingSpectra
from .model import FineClassifier, FractionModel, FractionPipeline
from .regressor import FractionRegressor


def save_fraction_model(model: FractionModel, path: Path) -> None:
    document = export_header(model.name, model.classes, model.features) | {
        "regressors": [
            {"feature_indices": indices, "arrays": regressor.export_arrays()}
            for indices, regressor in model.pipelines
        ],
        "training_spectra": model.training_spectra.to_dict(),
        "classifier": model.classifier
        and export_model(model.classifier.model) | {"class_weights": model.classifier.class_weights},
        "classifier_weight": model.classifier_weight,
    }
    write_archive(document, path)


def load_any_model(path: str | Path) -> Model | FractionModel:
    """Read a model of classes or of fractions, and validate every shape and index in it."""
    return read_model_file(
        path,
        lambda document: (
            _parse_fraction_model(document) if "regressors" in document else parse_model(document)
        ),
    )


def _parse_fraction_model(document: Document) -> FractionModel:
    classes, features = parse_classes(document["classes"]), FeatureSet.from_dict(document)
    classifier = None
    if item := document["classifier"]:
        model, class_weights = parse_model(item), get_array(item, "class_weights", (len(classes),))
        check_range("len(classifier.classes)", len(model.classes), len(classes), len(classes))
        for name in model.features.inputs:
            check_choice("classifier.inputs", name, tuple(features.inputs))
        for weight in class_weights:
            check_range("class_weights", weight, 1e-12, 1e12)
        classifier = FineClassifier(model, class_weights)
    check_range("classifier_weight", document["classifier_weight"], 0, 1)
    check_range("len(regressors)", len(document["regressors"]), 0 if classifier else 1, 2)
    pipelines = []
    for item in document["regressors"]:
        indices = get_integer_array(item, "feature_indices", (None,), 0, features.feature_count - 1)
        check_ascending("feature_indices", indices)
        regressor = FractionRegressor.from_arrays(
            item["arrays"], feature_count=len(indices), class_count=len(classes)
        )
        pipelines.append(FractionPipeline(indices, regressor))
    spectra = TrainingSpectra.from_dict(document["training_spectra"], features.inputs[CUBE_INPUT])
    return FractionModel(
        str(document["name"]),
        classes,
        features,
        pipelines,
        spectra,
        classifier,
        document["classifier_weight"],
    )
