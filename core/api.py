"""The Python API: every algorithm as a function, without QGIS. docs/python-api.md describes it."""

from .errors import Cancelled, HyperVegError
from .fractions.plot_cover import read_plots
from .raster.scene_directory import find_scenes
from .runtime.run import Listener, Run
from .samples.vector_reader import read_vector
from .settings.fractions import FractionScene
from .settings.inputs import Area, Extent, RasterSource, VectorSource
from .settings.scene import MapFiles, Scene
from .settings.scene_images import SceneImages
from .settings.search import SearchSettings
from .settings.texture import TextureSettings
from .settings.validation import validate_arguments
from .workflows.apply_model import apply_model
from .workflows.apply_model_to_scenes import apply_model_to_scenes
from .workflows.assess_map import assess_map
from .workflows.classify import classify
from .workflows.compare_methods import compare_methods
from .workflows.design_sample import design_sample
from .workflows.generalize_map import generalize_map
from .workflows.import_samples import import_samples
from .workflows.import_scene import import_scene
from .workflows.map_fractions import map_fractions
from .workflows.map_vegetation import map_vegetation
from .workflows.mnf import write_mnf
from .workflows.sample_scene import write_sample_scene
from .workflows.separability import measure_separability
from .workflows.split_samples import split_samples
from .workflows.stack import stack_rasters
from .workflows.suggest_samples import suggest_samples
from .workflows.texture import write_textures

__all__ = [
    "Area",
    "Cancelled",
    "Extent",
    "FractionScene",
    "HyperVegError",
    "Listener",
    "MapFiles",
    "RasterSource",
    "Run",
    "Scene",
    "SceneImages",
    "SearchSettings",
    "TextureSettings",
    "VectorSource",
    "apply_model",
    "apply_model_to_scenes",
    "assess_map",
    "classify",
    "compare_methods",
    "design_sample",
    "find_scenes",
    "generalize_map",
    "import_samples",
    "import_scene",
    "map_fractions",
    "map_vegetation",
    "measure_separability",
    "read_plots",
    "read_vector",
    "split_samples",
    "stack_rasters",
    "suggest_samples",
    "write_mnf",
    "write_sample_scene",
    "write_textures",
]

apply_model = validate_arguments(apply_model, __name__)
apply_model_to_scenes = validate_arguments(apply_model_to_scenes, __name__)
assess_map = validate_arguments(assess_map, __name__)
classify = validate_arguments(classify, __name__)
compare_methods = validate_arguments(compare_methods, __name__)
design_sample = validate_arguments(design_sample, __name__)
find_scenes = validate_arguments(find_scenes, __name__)
generalize_map = validate_arguments(generalize_map, __name__)
import_samples = validate_arguments(import_samples, __name__)
import_scene = validate_arguments(import_scene, __name__)
map_fractions = validate_arguments(map_fractions, __name__)
map_vegetation = validate_arguments(map_vegetation, __name__)
measure_separability = validate_arguments(measure_separability, __name__)
read_plots = validate_arguments(read_plots, __name__)
read_vector = validate_arguments(read_vector, __name__)
split_samples = validate_arguments(split_samples, __name__)
stack_rasters = validate_arguments(stack_rasters, __name__)
suggest_samples = validate_arguments(suggest_samples, __name__)
write_mnf = validate_arguments(write_mnf, __name__)
write_sample_scene = validate_arguments(write_sample_scene, __name__)
write_textures = validate_arguments(write_textures, __name__)
