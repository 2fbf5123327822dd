"""The inputs of `map_fractions`, opened and validated."""

from __future__ import annotations

from ..features.specs import compute_output_grid
from ..fractions.library import read_library
from ..i18n import tr
from ..raster.band_kinds import select_data_bands
from ..raster.fill import enable_fill_detection
from ..raster.layer_warnings import warn_about_layers
from ..runtime.run import Run
from ..samples.coverage import find_usable_geometries
from ..samples.labeled_geometries import load_labeled_geometries
from ..settings.fractions import FractionScene
from ..settings.scene import CUBE_INPUT, FINE_INPUT, name_images
from .coregistration import align_cube
from .input_files import list_input_files
from .input_images import open_images


class FractionInputs:
    """The inputs of a scene, opened and validated as far as is possible before the long work."""

    def __init__(self, scene: FractionScene, run: Run) -> None:
        self.scene = scene
        self.layer = scene.training or next(iter((scene.plots or {}).values()), None)
        images = name_images(scene.image, scene.texture_image, scene.extra_images)
        if not self.layer and len(images) > 1:
            run.warn(tr("TEXTURE_SOURCE and EXTRA_IMAGES are ignored: they require TRAINING."))
            images = {CUBE_INPUT: scene.image}
        self.rasters = open_images(images, scene.area)
        self.rasters[CUBE_INPUT], self.cube_shift = align_cube(self.rasters, scene.area, run)
        self.cube, grid = self.rasters[CUBE_INPUT], compute_output_grid(self.rasters, finest=True)
        self.counts_fine_map = bool(scene.training) and grid.is_finer_than(self.cube.grid)
        self.library = None
        if scene.library:
            self.library = read_library(scene.library, scene.library_field, scene.library_encoding)
        rasters, vectors = list(self.rasters.values()), [self.layer, scene.area.mask]
        warn_about_layers(rasters, vectors, run)
        self.files = list_input_files(rasters, vectors)
        self.files += self.library.files if self.library else []
        for raster in rasters:
            enable_fill_detection(raster, run)
        self.samples = None
        if scene.training:
            samples = load_labeled_geometries(scene.training, run)
            samples.check_two_classes()
            required_bands = [
                (raster, select_data_bands(raster.bands))
                for name, raster in self.rasters.items()
                if name == CUBE_INPUT or (name == FINE_INPUT and self.counts_fine_map)
            ]
            grid = grid if self.counts_fine_map else self.cube.grid
            self.samples = samples.drop_unusable_classes(
                find_usable_geometries(samples, grid, required_bands, run), run
            )
