"""Every kind of pipeline step that a model file may hold."""

from .base import Estimator, Transformer
from .discriminants import LinearDiscriminants
from .forest import ForestClassifier
from .network import NeuralNetwork
from .svm import SvmClassifier
from .temperature import TemperatureScaling

TRANSFORMERS: dict[str, type[Transformer]] = {step.kind: step for step in (LinearDiscriminants,)}
ESTIMATORS: dict[str, type[Estimator]] = {
    step.kind: step for step in (ForestClassifier, NeuralNetwork, SvmClassifier)
}
CALIBRATORS: dict[str, type[Estimator]] = {TemperatureScaling.kind: TemperatureScaling}
