"""hyperveg:mapfractions"""

from qgis.core import QgsProcessingParameterField, QgsProcessingParameterFile

from ..core.dependencies import SCIPY
from ..core.errors import HyperVegError
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.fractions import LIBRARY_SCALE_LIMITS, FractionScene
from ..core.settings.inputs import VectorSource
from ..core.settings.scene import MapFiles
from .shared import common_parameters
from .shared.base import BaseAlgorithm, Job, Results
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.scene_parameters import declare_fusion_images


class MapFractionsAlgorithm(BaseAlgorithm):
    NAME = "mapfractions"
    GROUP = "start"
    LIBRARIES = (SCIPY,)

    def displayName(self) -> str:
        return tr("Map fractional cover")

    def tags(self) -> list[str]:
        return tr("fraction,cover,unmixing,subpixel,regression,spectral library,abundance").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Maps the fraction of each pixel that each class covers, where pixels are mixed.\nIt learns from "
            "polygons with a class field, from plots with measured cover, or from a spectral library. With "
            "polygons and a finer image, it also classifies that image and counts the result in each pixel.\n"
            "The error is measured on held-out groups of samples. With a library alone, it is unknown."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        declare_fusion_images(builder, are_extras_advanced=True)
        builder.add_feature_source(
            "TRAINING",
            tr("Labeled samples or cover plots"),
            tr("Polygons or points with a class, or plots with measured cover."),
            optional=True,
        )
        common_parameters.declare_label_fields(builder, "TRAINING", optional=True)
        builder.add_parameter(
            QgsProcessingParameterField(
                "FRACTION_FIELDS", tr("Cover fields"), None, "TRAINING", allowMultiple=True, optional=True
            ),
            tr(
                "One field for each class, from 0 to 1 or in percent, instead of the class field. Any "
                "remainder becomes the class 'other'."
            ),
        )
        self._declare_library(builder)
        common_parameters.declare_area(builder)
        common_parameters.declare_excluded_bands(builder)
        common_parameters.declare_seed(builder)
        common_parameters.declare_threads(builder)
        builder.add_raster_output(
            "OUTPUT", tr("Fractional cover"), tr("One band for each class, from 0 to 1. The bands sum to 1.")
        )
        builder.add_file_output(
            "OUTPUT_MODEL", tr("Model"), tr("The trained model, to apply to another scene."), "hvmodel"
        )
        common_parameters.declare_report(builder)
        common_parameters.declare_json(builder)
        builder.add_number_output("MEAN_ABSOLUTE_ERROR", tr("Mean absolute error"))

    def prepare_job(self, reader: ParameterReader) -> Job:
        training, plots = self._read_samples(reader) if reader.has_value("TRAINING") else (None, None)
        scene = FractionScene(
            image=reader.read_raster("INPUT"),
            training=training,
            plots=plots,
            library=reader.read_file_path("LIBRARY") or None,
            library_field=reader.read_string("LIBRARY_FIELD"),
            library_scale=reader.read_float("LIBRARY_SCALE") if reader.has_value("LIBRARY_SCALE") else None,
            library_encoding=reader.read_string("ENCODING") or FractionScene.library_encoding,
            texture_image=reader.read_optional_raster("TEXTURE_SOURCE"),
            extra_images=reader.read_rasters("EXTRA_IMAGES"),
            area=common_parameters.read_area(reader),
            exclude_bands=reader.read_string("EXCLUDE_BANDS"),
            seed=reader.read_integer("SEED"),
        )
        path, model, html, json = map(
            reader.read_output_path, ("OUTPUT", "OUTPUT_MODEL", "OUTPUT_HTML", "OUTPUT_JSON")
        )

        def run_workflow(run: Run) -> Results:
            from ..core.workflows.map_fractions import map_fractions

            result = map_fractions(scene, MapFiles(path, model=model, html=html, json=json), run)
            return {"MEAN_ABSOLUTE_ERROR": result.mean_absolute_error}

        return run_workflow

    def _declare_library(self, builder: ParameterBuilder) -> None:
        file_filter = tr("Spectral libraries") + " (*.sli *.hdr *.csv *.tsv *.txt *.xlsx *.ods)"
        builder.add_parameter(
            QgsProcessingParameterFile(
                "LIBRARY", tr("Spectral library"), optional=True, fileFilter=file_filter
            ),
            tr(
                "An ENVI library with a CSV file of the same name, or a table of spectra with their "
                "wavelengths."
            ),
        )
        builder.add_string(
            "LIBRARY_FIELD",
            tr("Class column of the library"),
            tr("The column that holds each spectrum's class, if it is not named 'class'."),
        )
        builder.advanced.add_float(
            "LIBRARY_SCALE",
            tr("Factor on the library's values"),
            tr(
                "Converts them to the image's units. If not set, a power of ten is inferred from the spectra."
            ),
            default=None,
            limits=LIBRARY_SCALE_LIMITS,
        )
        builder.advanced.add_string(
            "ENCODING", tr("Encoding of the library's table"), tr("Such as windows-1252 or GBK."), "UTF-8"
        )

    def _read_samples(
        self, reader: ParameterReader
    ) -> tuple[VectorSource | None, dict[str, VectorSource] | None]:
        """Return samples with classes, or plots. Cover fields prevail over a preselected class field."""
        # QGIS 3.32 adds the first, and 3.40 deprecates the second.
        read_fields = getattr(self, "parameterAsStrings", None) or self.parameterAsFields
        if fields := read_fields(reader.parameters, "FRACTION_FIELDS", reader.context):
            group_field = reader.read_string("GROUP_FIELD")
            return None, {field: reader.read_vector("TRAINING", field, group_field) for field in fields}
        if not reader.read_string("CLASS_FIELD"):
            raise HyperVegError(tr("TRAINING needs CLASS_FIELD or FRACTION_FIELDS."))
        return common_parameters.read_samples(reader, "TRAINING"), None
