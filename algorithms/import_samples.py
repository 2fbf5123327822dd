"""hyperveg:importsamples"""

from qgis.core import QgsProcessingParameterCrs, QgsProcessingParameterFeatureSink, QgsProcessingParameterFile

from ..core.errors import HyperVegError
from ..core.i18n import tr
from ..core.runtime.run import Run
from ..core.settings.inputs import MAX_RADIUS
from .shared.base import BaseAlgorithm, Job
from .shared.parameter_builder import ParameterBuilder
from .shared.parameter_reader import ParameterReader
from .shared.rasters import export_wkt
from .shared.sinks import check_sinks


class ImportSamplesAlgorithm(BaseAlgorithm):
    NAME = "importsamples"
    GROUP = "samples"

    def displayName(self) -> str:
        return tr("Import samples")

    def tags(self) -> list[str]:
        return tr("import,field plots,CSV,Excel,XLSX,KML,KMZ,GPX,ENVI ROI,label raster").split(",")

    def shortHelpString(self) -> str:
        return tr(
            "Turns field data into one sample layer with the field class: a plot table (CSV or a "
            "spreadsheet), KML or KMZ with all its folders, GPX waypoints, an ENVI ROI XML file, or a label "
            "raster.\nOther columns, such as a plot id or measured cover, are kept. A row that cannot be "
            "read stops the run with its number."
        )

    def declare_parameters(self, builder: ParameterBuilder) -> None:
        builder.add_parameter(
            QgsProcessingParameterFile("INPUT", tr("Field data")),
            tr("A CSV, XLSX, ODS, KML, KMZ, GPX or ENVI ROI XML file, a label raster, or a vector file."),
        )
        builder.add_string(
            "CLASS_FIELD",
            tr("Class field"),
            tr("The column that holds the class; for KML also folder or name. The log names the default."),
        )
        builder.add_string(
            "X_FIELD", tr("Longitude or easting column"), tr("By default, it is found in the table's header.")
        )
        builder.add_string(
            "Y_FIELD", tr("Latitude or northing column"), tr("By default, it is found in the table's header.")
        )
        builder.add_parameter(
            QgsProcessingParameterCrs("CRS", tr("CRS of the coordinates"), optional=True),
            tr("By default the file's own, or EPSG:4326 for columns named longitude and latitude."),
        )
        builder.add_string(
            "ENCODING", tr("Text encoding"), tr("Such as UTF-8, windows-1252, GBK or UTF-16."), "UTF-8"
        )
        builder.add_float(
            "RADIUS",
            tr("Plot radius (m)"),
            tr("Turns each point into a disc, in meters on the ground in any CRS. 0 keeps points."),
            default=0,
            limits=(0, MAX_RADIUS),
        )
        builder.add_parameter(
            QgsProcessingParameterFeatureSink("OUTPUT", tr("Imported samples")),
            tr("Points or polygons with the field class."),
        )

    def prepare_job(self, reader: ParameterReader) -> Job:
        path, radius = reader.read_file_path("INPUT"), reader.read_float("RADIUS")
        class_field, x_field, y_field, encoding = map(
            reader.read_string, ("CLASS_FIELD", "X_FIELD", "Y_FIELD", "ENCODING")
        )
        crs = self.parameterAsCrs(reader.parameters, "CRS", reader.context)
        if isinstance(value := reader.parameters.get("CRS"), str) and value and not crs.isValid():
            raise HyperVegError(tr("CRS '{value}' is not a known CRS.", value=value))
        wkt = export_wkt(crs)
        check_sinks(reader, ["OUTPUT"], path)

        def run_workflow(run: Run) -> None:
            from ..core.workflows.import_samples import import_samples
            from .shared.table_sink import TableSink

            output = TableSink(reader, "OUTPUT")
            import_samples(path, output, class_field, x_field, y_field, wkt, encoding, radius, run)

        return run_workflow
