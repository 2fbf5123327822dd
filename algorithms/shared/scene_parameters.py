"""The parameters of the training images and samples."""

from ...core.i18n import tr
from ...core.settings.scene import MAX_SAMPLES_PER_CLASS, MAX_TREES, Scene
from . import common_parameters
from .parameter_builder import ParameterBuilder
from .parameter_reader import ParameterReader
from .texture_parameters import declare_textures, read_textures


def declare_fusion_images(builder: ParameterBuilder, are_extras_advanced: bool = False) -> None:
    """Declare the images of `mapvegetation`, `mapfractions` and `applymodel`."""
    _declare_cube(builder)
    builder.add_raster(
        "TEXTURE_SOURCE",
        tr("Finer image"),
        tr(
            "Panchromatic, RGB or multispectral, with any number of bands and in any CRS. Its tone and "
            "texture sharpen the map. If the image is shifted against it, the image is moved to fit."
        ),
        optional=True,
    )
    (builder.advanced if are_extras_advanced else builder).add_rasters(
        "EXTRA_IMAGES",
        tr("Extra layers"),
        tr(
            "Rasters at any resolution and in any CRS, such as canopy height, a DEM or a second date. They "
            "may have gaps, and do not change the map's grid or extent."
        ),
        optional=True,
    )


def declare_images(builder: ParameterBuilder, requires_texture: bool = False) -> None:
    """Declare the images of the paper's method."""
    _declare_cube(builder)
    builder.add_raster(
        "TEXTURE_SOURCE",
        tr("Finer image for texture"),
        tr("Usually a panchromatic band. Its pixel size, extent and CRS may differ from the image's."),
        optional=not requires_texture,
    )


def _declare_cube(builder: ParameterBuilder) -> None:
    builder.add_raster("INPUT", tr("Image"), tr("A hyperspectral cube, or any stack of bands."))


def declare_training(builder: ParameterBuilder) -> None:
    builder.add_feature_source(
        "TRAINING", tr("Labeled samples"), tr("Polygons or points of at least two classes.")
    )
    common_parameters.declare_label_fields(builder, "TRAINING")


def declare_scene(builder: ParameterBuilder, samples_per_class: int, fuses_inputs: bool = False) -> None:
    """`fuses_inputs` gives the defaults and help texts of `mapvegetation`."""
    (declare_fusion_images if fuses_inputs else declare_images)(builder)
    declare_training(builder)
    builder.add_feature_source(
        "VALIDATION",
        tr("Separate validation samples"),
        tr(
            "Only scored, never trained on. They need the same class field. Without them, the "
            "labeled samples are split."
        ),
        optional=True,
    )
    advanced = builder.advanced
    common_parameters.declare_validation_percent(advanced, cross_validates=fuses_inputs)
    common_parameters.declare_grid(advanced)
    common_parameters.declare_area(builder)
    common_parameters.declare_excluded_bands(builder)
    advanced.add_integer(
        "SAMPLES_PER_CLASS",
        tr("Training pixels per class"),
        tr("At most this many are drawn, by polygon area. With over 12 classes, fewer are.")
        if fuses_inputs
        else tr("At most this many are drawn, spread evenly over the class's polygons."),
        default=samples_per_class,
        limits=(1, MAX_SAMPLES_PER_CLASS),
    )
    advanced.add_integer(
        "TREES",
        tr("Trees"),
        tr("Has no effect: this algorithm trains no forest.")
        if fuses_inputs
        else tr("The size of each random forest."),
        default=Scene.trees,
        limits=(1, MAX_TREES),
    )
    advanced.add_band(
        "TEXTURE_BAND",
        tr("Texture band"),
        tr("The band of the finer image that GLCM textures are computed from."),
        "TEXTURE_SOURCE",
        optional=True,
    )
    declare_textures(advanced)
    common_parameters.declare_seed(builder)
    common_parameters.declare_threads(builder)


def read_scene(reader: ParameterReader) -> Scene:
    validation = None
    if reader.has_value("VALIDATION"):
        group_field = reader.read_string("GROUP_FIELD")
        has_groups = reader.read_feature_source("VALIDATION").fields().lookupField(group_field) >= 0
        validation = reader.read_vector(
            "VALIDATION", reader.read_string("CLASS_FIELD"), group_field if has_groups else ""
        )
    return Scene(
        image=reader.read_raster("INPUT"),
        training=common_parameters.read_samples(reader, "TRAINING"),
        texture_image=reader.read_optional_raster("TEXTURE_SOURCE"),
        # The dialog's "Not set" is band -1.
        texture_band=max(reader.read_integer("TEXTURE_BAND"), 1),
        texture=read_textures(reader),
        finest=common_parameters.read_uses_finest_grid(reader),
        area=common_parameters.read_area(reader),
        exclude_bands=reader.read_string("EXCLUDE_BANDS"),
        validation=validation,
        validation_share=reader.read_float("VALIDATION_SHARE")
        if reader.has_value("VALIDATION_SHARE")
        else None,
        samples_per_class=reader.read_integer("SAMPLES_PER_CLASS"),
        trees=reader.read_integer("TREES"),
        seed=reader.read_integer("SEED"),
        extra_images=reader.read_rasters("EXTRA_IMAGES"),
    )
