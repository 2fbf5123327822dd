"""hyperveg:comparemethods"""

from pathlib import Path

from qgis.core import QgsProcessingParameterFolderDestination

from ..core.dependencies import SCIKIT_LEARN, SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.scene import MAX_REPEATS, SEARCH_PIXELS_PER_CLASS, list_method_names
from ..core.settings.search import OPTIMIZERS
from .shared.base import BaseAlgorithm, Job
from .shared.common_parameters import declare_json, declare_report
from .shared.destinations import check_not_loaded
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.scene_parameters import declare_scene, read_scene
from .shared.search_parameters import declare_search, get_optimizer_help, read_search


class CompareMethodsAlgorithm(BaseAlgorithm):
    NAME = "comparemethods"
    GROUP = "map"
    LIBRARIES = (SCIPY, SCIKIT_LEARN)

    def displayName(self) -> str:
        return tr("Compare methods")

    def tags(self) -> list[str]:
        return tr("comparison,random forest,feature selection,bootstrap,mcnemar").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Compares a forest on the spectra, a forest on spectra and texture, and each chosen optimizer, "
            "all on one split and one sample.\nThe report has a table of the methods, their maps side by "
            "side, and whether each difference is significant."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_scene(builder, SEARCH_PIXELS_PER_CLASS)
        builder.add_multiple_enum(
            "OPTIMIZERS", tr("Optimizers"), get_optimizer_help(), OPTIMIZERS, optional=True
        )
        builder.add_integer(
            "REPEATS",
            tr("Repeats"),
            tr("Runs each method with this many seeds, and gives the mean and standard deviation."),
            default=1,
            limits=(1, MAX_REPEATS),
        )
        declare_search(builder)
        declare_report(builder, optional=False)
        builder.add_file_output("OUTPUT_TABLE", tr("Table of methods"), tr("One row for each method."), "csv")
        builder.add_parameter(
            QgsProcessingParameterFolderDestination("OUTPUT_FOLDER", tr("Map directory"), None, True, False),
            tr("Gets one map for each method."),
        )
        declare_json(builder)

    def prepare_job(self, reader: ParameterReader) -> Job:
        scene, search, repeats = read_scene(reader), read_search(reader), reader.read_integer("REPEATS")
        optimizers = reader.read_multiple_enum("OPTIMIZERS", OPTIMIZERS)
        html, table, json = map(reader.read_output_path, ("OUTPUT_HTML", "OUTPUT_TABLE", "OUTPUT_JSON"))
        output_directory = reader.read_output_path("OUTPUT_FOLDER")
        for method_name in list_method_names(optimizers) if output_directory else ():
            check_not_loaded(
                "OUTPUT_FOLDER", str(Path(output_directory, f"{method_name}.tif")), reader.context
            )

        def run_workflow(run: Run) -> None:
            from ..core.workflows.compare_methods import compare_methods

            compare_methods(
                scene,
                html=html,
                table=table,
                folder=output_directory,
                json=json,
                optimizers=optimizers,
                search=search,
                repeats=repeats,
                run=run,
            )

        return run_workflow
