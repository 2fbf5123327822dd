"""hyperveg:classify"""

from qgis.core import QgsProcessingOutputBoolean

from ..core.dependencies import SCIKIT_LEARN, SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.scene import SEARCH_PIXELS_PER_CLASS
from ..core.settings.search import OPTIMIZERS
from .shared.base import BaseAlgorithm, Job, Results
from .shared.map_parameters import declare_map_outputs, get_numeric_outputs, read_map_files
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.scene_parameters import declare_scene, read_scene
from .shared.search_parameters import declare_optimizer, declare_search, read_search


class ClassifyAlgorithm(BaseAlgorithm):
    NAME = "classify"
    GROUP = "map"
    LIBRARIES = (SCIPY, SCIKIT_LEARN)

    def displayName(self) -> str:
        return tr("Classify with feature search (Optimizer-RF)")

    def tags(self) -> list[str]:
        tags = tr("hyperspectral,classification,random forest,feature selection,ga,pso,gndo,aso,mpa")
        return tags.split(",")

    def shortHelpString(self) -> str:
        return tr(
            "The method of Shuai et al. (2023): an optimizer chooses among the spectral bands and textures, "
            "and a random forest maps with them.\nThe accuracy is measured on polygons that neither the "
            "search nor the forest has seen. For the most accurate map, use Map vegetation."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_scene(builder, SEARCH_PIXELS_PER_CLASS)
        declare_optimizer(builder)
        declare_search(builder)
        declare_map_outputs(builder)
        self.addOutput(QgsProcessingOutputBoolean("IS_SEARCH_SCORE", tr("The accuracy is a search score")))

    def prepare_job(self, reader: ParameterReader) -> Job:
        scene, files, search = read_scene(reader), read_map_files(reader), read_search(reader)
        optimizer = reader.read_enum("OPTIMIZER", (None, *OPTIMIZERS))

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.classify import classify

            result = classify(scene, files, optimizer=optimizer, search=search, run=run)
            return {**get_numeric_outputs(result), "IS_SEARCH_SCORE": result.is_search_score}

        return run_workflow
