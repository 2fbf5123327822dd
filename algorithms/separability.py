"""hyperveg:separability"""

from ..core.dependencies import SCIPY
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.scene import GROUPINGS
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader


class SeparabilityAlgorithm(BaseAlgorithm):
    NAME = "separability"
    GROUP = "samples"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Class separability")

    def tags(self) -> list[str]:
        return tr("jeffries-matusita,jm,bhattacharyya,divergence,separability,spectra").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Measures how well each pair of classes can be told apart: Jeffries-Matusita distance, "
            "Bhattacharyya distance and transformed divergence.\nWith many bands these call even identical "
            "classes separable, so every rating uses a corrected value from held-out polygons."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_raster("INPUT", tr("Image"), tr("A cube, textures, or a stack of both."))
        builder.add_feature_source(
            "SAMPLES", tr("Labeled samples"), tr("Polygons or points of at least two classes.")
        )
        common_parameters.declare_label_fields(builder, "SAMPLES")
        builder.add_enum(
            "GROUP_BY",
            tr("Group bands by"),
            tr(
                "By default, textures are grouped by window and by direction, and other bands are taken "
                "together."
            ),
            [tr("All bands"), tr("Window"), tr("Direction"), tr("Measure"), tr("Single band")],
            default=None,
        )
        common_parameters.declare_area(builder)
        common_parameters.declare_excluded_bands(builder)
        common_parameters.declare_seed(builder)
        common_parameters.declare_threads(builder)
        common_parameters.declare_report(builder, optional=False)
        builder.add_file_output(
            "OUTPUT_TABLE",
            tr("Table of distances"),
            tr("One row for each group of bands and pair of classes."),
            "csv",
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        image, samples = reader.read_raster("INPUT"), common_parameters.read_samples(reader, "SAMPLES")
        group_by = reader.read_enum("GROUP_BY", GROUPINGS) if reader.has_value("GROUP_BY") else None
        area, seed = common_parameters.read_area(reader), reader.read_integer("SEED")
        exclude_bands = reader.read_string("EXCLUDE_BANDS")
        html, table = reader.read_output_path("OUTPUT_HTML"), reader.read_output_path("OUTPUT_TABLE")

        def run_workflow(run: Run) -> None:
            from ..core.workflows.separability import measure_separability

            measure_separability(
                image,
                samples,
                html,
                table,
                group_by=group_by,
                area=area,
                exclude_bands=exclude_bands,
                seed=seed,
                run=run,
            )

        return run_workflow
