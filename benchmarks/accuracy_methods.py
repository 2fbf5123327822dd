"""The methods of the accuracy benchmark. All are scored by scikit-learn, on the same validation pixels."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from measurement import time_call
from scenes import create_directory, load_training_data, read_raster
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import f1_score

from hyperveg.core.api import MapFiles, Run, classify, map_vegetation
from hyperveg.core.settings.scene import MAPPING_PIXELS_PER_CLASS

CALIBRATION_BIN_COUNT = 10


class Scores(NamedTuple):
    accuracy: float
    macro_f1: float  # over the classes that have validation pixels
    calibration_error: float
    seconds: float


class Split:
    """A scene with a validation layer, and its validation pixels that share no cube pixel with training."""

    def __init__(self, scene):
        self.scene, self.paper_scene = scene, replace(scene, extra_images=())
        self.data = load_training_data(self.paper_scene, MAPPING_PIXELS_PER_CLASS)
        reference, self.band_indices = self.data.split.validation, self.data.find_spectral_indices()
        pixels, geometry_indices = reference.mask.to_pixels()
        spectra, valid_mask = self.data.stack.sample_pixels(pixels, self.band_indices, Run())
        self.pixels, self.spectra = pixels.select(valid_mask), spectra[valid_mask]
        self.class_keys = np.array([item.key for item in self.data.inputs.samples.classes])
        reference_keys = np.array([item.key for item in reference.samples.classes])
        self.expected = reference_keys[reference.samples.labels[geometry_indices[valid_mask]]]

    def compute_scores(self, class_indices, confidences, seconds):
        predictions = self.class_keys[class_indices]
        correct = predictions == self.expected
        bins = np.minimum(confidences * CALIBRATION_BIN_COUNT, CALIBRATION_BIN_COUNT - 1).astype(int)
        return Scores(
            correct.mean(),
            f1_score(self.expected, predictions, labels=np.unique(self.expected), average="macro"),
            np.abs(np.bincount(bins, confidences - correct)).sum() / len(correct),
            seconds,
        )


def score_forest(split, uses_position=False):
    table = split.data.table
    if uses_position:
        X_train, X_test = np.transpose(table.pixels), np.transpose(split.pixels)
    else:
        X_train, X_test = table.X[:, split.band_indices], split.spectra
    forest = RandomForestClassifier(n_jobs=-1, random_state=split.scene.seed)
    probabilities, seconds = time_call(lambda: forest.fit(X_train, table.labels).predict_proba(X_test))
    return split.compute_scores(probabilities.argmax(axis=1), probabilities.max(axis=1), seconds)


def score_workflow(workflow, scene, split):
    directory = create_directory()
    files = MapFiles(directory / "map.tif", confidence=directory / "confidence.tif")
    result, seconds = time_call(workflow, scene, files)
    codes, confidences = (read_raster(path)[split.pixels] for path in (files.map, files.confidence))
    class_mask = codes[:, None] == [item.code for item in result.model.classes]
    assert class_mask.any(axis=1).all(), "A validation pixel has no class."
    scores = split.compute_scores(class_mask.argmax(axis=1), confidences, seconds)
    assert np.isclose(scores.accuracy, result.overall_accuracy), "The reported accuracy is not the map's."
    return scores


METHODS = {
    "position": ("Position alone", partial(score_forest, uses_position=True)),
    "forest": ("Forest on the bands", score_forest),
    "mpa": ("MPA-RF", lambda split: score_workflow(classify, split.paper_scene, split)),
    "mapvegetation": ("`mapvegetation`", lambda split: score_workflow(map_vegetation, split.scene, split)),
}
