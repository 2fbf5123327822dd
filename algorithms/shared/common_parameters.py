"""Parameters that several algorithms take."""

from qgis.core import QgsProcessingParameterExtent

from ...core.i18n import tr
from ...core.runtime.run import MAX_THREADS
from ...core.samples.fields import check_not_identifier
from ...core.settings.inputs import DEFAULT_VALIDATION_PERCENT, MAX_VALIDATION_PERCENT, Area, VectorSource
from ...core.settings.validation import MAX_SEED
from .parameter_builder import POLYGONS, ParameterBuilder
from .parameter_reader import ParameterReader


def declare_label_fields(builder: ParameterBuilder, layer_key: str, optional: bool = False) -> None:
    builder.add_class_field(
        "CLASS_FIELD",
        tr("Class field"),
        tr("Holds each sample's class, as text or a whole number."),
        layer_key,
        optional,
    )
    builder.advanced.add_field(
        "GROUP_FIELD",
        tr("Group field"),
        tr(
            "Samples with the same value here, such as a site or field id, stay together in every split. "
            "Without it, groups are patches of neighboring samples of one class."
        ),
        layer_key,
        optional=True,
    )


def read_samples(reader: ParameterReader, layer_key: str) -> VectorSource:
    samples = reader.read_vector(
        layer_key, reader.read_string("CLASS_FIELD"), reader.read_string("GROUP_FIELD")
    )
    check_not_identifier(samples, reader.read_string("CLASS_FIELD"))
    return samples


def declare_validation_percent(builder: ParameterBuilder, cross_validates: bool = False) -> None:
    help = tr("The percentage of each class's polygons that is kept out of training. 0 holds out none.")
    if cross_validates:
        help += " " + tr("If it is not set, every polygon is scored once by cross-validation.")
    builder.add_float(
        "VALIDATION_SHARE",
        tr("Share held out for validation (%)"),
        help,
        default=None if cross_validates else DEFAULT_VALIDATION_PERCENT,
        limits=(0, MAX_VALIDATION_PERCENT),
    )


def declare_grid(builder: ParameterBuilder) -> None:
    builder.add_enum(
        "GRID",
        tr("Output grid"),
        tr("On the finest grid, coarse pixels are upsampled. On the coarsest, fine pixels are averaged."),
        [tr("Finest input"), tr("Coarsest input")],
    )


def read_uses_finest_grid(reader: ParameterReader) -> bool:
    return reader.read_enum("GRID", (True, False))


def declare_area(builder: ParameterBuilder) -> None:
    builder.advanced.add_parameter(
        QgsProcessingParameterExtent("EXTENT", tr("Extent"), optional=True), tr("Nothing outside it is used.")
    )
    builder.add_feature_source(
        "MASK",
        tr("Areas to leave out"),
        tr("Polygons, such as clouds, whose pixels are treated as nodata."),
        optional=True,
        geometry_types=POLYGONS,
    )
    builder.add_raster(
        "MASK_RASTER",
        tr("Raster of areas to leave out"),
        tr("A cloud mask or quality layer at any resolution. A pixel that is partly masked is left out."),
        optional=True,
    )
    declare_mask_values(builder)


def declare_mask_values(builder: ParameterBuilder) -> None:
    builder.add_string(
        "MASK_VALUES",
        tr("Raster values to leave out"),
        tr("Numbers and ranges, such as: 3, 8-10. By default, every value except 0 and nodata."),
    )


def read_area(reader: ParameterReader) -> Area:
    mask = reader.read_vector("MASK") if reader.has_value("MASK") else None
    return Area(
        reader.read_extent("EXTENT"),
        mask,
        reader.read_optional_raster("MASK_RASTER"),
        reader.read_string("MASK_VALUES"),
    )


def declare_excluded_bands(builder: ParameterBuilder) -> None:
    builder.advanced.add_string(
        "EXCLUDE_BANDS",
        tr("Bands to leave out"),
        tr(
            "Band numbers or wavelengths, such as: 1, 104-108, 1340-1460 nm. Bands on the file's bad-band "
            "list are always left out."
        ),
    )


def declare_seed(builder: ParameterBuilder) -> None:
    builder.advanced.add_integer(
        "SEED", tr("Random seed"), tr("The same seed gives the same result."), default=0, limits=(0, MAX_SEED)
    )


def declare_threads(builder: ParameterBuilder) -> None:
    help = tr("0 uses every core. The result is the same with any number.")
    builder.advanced.add_integer("THREADS", tr("Threads"), help, default=0, limits=(0, MAX_THREADS))


def declare_report(builder: ParameterBuilder, optional: bool = True) -> None:
    builder.add_file_output(
        "OUTPUT_HTML", tr("Report"), tr("One self-contained HTML file."), "html", optional
    )


def declare_json(builder: ParameterBuilder) -> None:
    builder.add_file_output(
        "OUTPUT_JSON", tr("Metrics as JSON"), tr("The results and settings, for scripts."), "json"
    )


def declare_accuracy_outputs(builder: ParameterBuilder) -> None:
    builder.add_number_output("OVERALL_ACCURACY", tr("Overall accuracy"))
    builder.add_number_output("KAPPA", tr("Kappa"))
