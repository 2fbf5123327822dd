"""The inputs of a training workflow, opened and validated."""

from __future__ import annotations

from ..errors import HyperVegError
from ..features.specs import compute_output_grid
from ..i18n import tr
from ..raster.band_kinds import select_data_bands
from ..raster.fill import enable_fill_detection
from ..raster.layer_warnings import warn_about_layers
from ..runtime.run import Run
from ..samples.coverage import find_usable_geometries
from ..samples.labeled_geometries import load_labeled_geometries
from ..settings.inputs import DEFAULT_VALIDATION_PERCENT
from ..settings.scene import CUBE_INPUT, FINE_INPUT, Scene, name_images
from .coregistration import align_cube
from .input_files import list_input_files
from .input_images import open_images


class TrainingInputs:
    """The inputs of a scene, opened and validated as far as is possible before the long work."""

    def __init__(self, scene: Scene, run: Run, fuses_inputs: bool = False) -> None:
        """`fuses_inputs` selects the features, pixel draw and validation of `map_vegetation`."""
        if scene.extra_images and not fuses_inputs:
            raise HyperVegError(
                tr("Scene.extra_images is read only by map_vegetation. Stack the images into one.")
            )
        self.scene, self.fuses_inputs = scene, fuses_inputs
        self.cross_validates = fuses_inputs and scene.validation is None and scene.validation_share is None
        self.validation_percent = scene.validation_share
        if scene.validation_share is None and not fuses_inputs:
            self.validation_percent = DEFAULT_VALIDATION_PERCENT
        images = name_images(scene.image, scene.texture_image, scene.extra_images)
        self.rasters = open_images(images, scene.area)
        self.cube_shift = None
        if fuses_inputs:
            self.rasters[CUBE_INPUT], self.cube_shift = align_cube(self.rasters, scene.area, run)
        self.cube, self.fine_image = self.rasters[CUBE_INPUT], self.rasters.get(FINE_INPUT)
        required_bands = [(self.cube, select_data_bands(self.cube.bands))]
        if self.fine_image:
            required_bands.append((self.fine_image, [self.fine_image.get_band(scene.texture_band)]))
        self.grid = compute_output_grid(self.rasters, scene.finest)
        rasters, vectors = list(self.rasters.values()), [scene.training, scene.validation, scene.area.mask]
        warn_about_layers(rasters, vectors, run)
        self.files = list_input_files(rasters, vectors)

        samples = load_labeled_geometries(scene.training, run)
        samples.check_two_classes()
        for raster in rasters:
            enable_fill_detection(raster, run)
        self.samples = samples.drop_unusable_classes(
            find_usable_geometries(samples, self.grid, required_bands, run), run
        )
        self.validation = (
            load_labeled_geometries(scene.validation, run, split_patches=False) if scene.validation else None
        )
        class_keys = {item.key for item in self.samples.classes}
        if self.validation and class_keys.isdisjoint(item.key for item in self.validation.classes):
            raise HyperVegError(
                tr(
                    "TRAINING '{training}' and VALIDATION '{validation}' have no class in common.",
                    training=scene.training.name,
                    validation=self.validation.layer.name,
                )
            )
