"""The Processing provider."""

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .. import __version__
from ..algorithms.accuracy import AccuracyAlgorithm
from ..algorithms.apply_model import ApplyModelAlgorithm
from ..algorithms.apply_model_to_scenes import ApplyModelToScenesAlgorithm
from ..algorithms.classify import ClassifyAlgorithm
from ..algorithms.compare_methods import CompareMethodsAlgorithm
from ..algorithms.design_sample import DesignSampleAlgorithm
from ..algorithms.generalize_map import GeneralizeMapAlgorithm
from ..algorithms.glcm_texture import GlcmTextureAlgorithm
from ..algorithms.import_samples import ImportSamplesAlgorithm
from ..algorithms.import_scene import ImportSceneAlgorithm
from ..algorithms.map_fractions import MapFractionsAlgorithm
from ..algorithms.map_vegetation import MapVegetationAlgorithm
from ..algorithms.mnf import MnfAlgorithm
from ..algorithms.paper_workflow import PaperWorkflowAlgorithm
from ..algorithms.sample_scene import SampleSceneAlgorithm
from ..algorithms.separability import SeparabilityAlgorithm
from ..algorithms.shared.groups import get_icon_path
from ..algorithms.split_samples import SplitSamplesAlgorithm
from ..algorithms.stack_features import StackFeaturesAlgorithm
from ..algorithms.suggest_samples import SuggestSamplesAlgorithm

# The model comes last, because it looks up the others.
ALGORITHMS = (
    MapVegetationAlgorithm,
    MapFractionsAlgorithm,
    ApplyModelAlgorithm,
    ApplyModelToScenesAlgorithm,
    ClassifyAlgorithm,
    CompareMethodsAlgorithm,
    GeneralizeMapAlgorithm,
    ImportSceneAlgorithm,
    GlcmTextureAlgorithm,
    MnfAlgorithm,
    StackFeaturesAlgorithm,
    SeparabilityAlgorithm,
    DesignSampleAlgorithm,
    AccuracyAlgorithm,
    ImportSamplesAlgorithm,
    SplitSamplesAlgorithm,
    SuggestSamplesAlgorithm,
    SampleSceneAlgorithm,
    PaperWorkflowAlgorithm,
)


class HyperVegProvider(QgsProcessingProvider):
    ID = "hyperveg"

    def id(self) -> str:
        return self.ID

    def name(self) -> str:
        return "HyperVeg"

    def versionInfo(self) -> str:
        return __version__

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return get_icon_path()

    def load(self) -> bool:
        """Defer loading the algorithms until the provider is registered: the model looks up its steps."""
        return True

    def loadAlgorithms(self) -> None:
        for algorithm in ALGORITHMS:
            self.addAlgorithm(algorithm())
