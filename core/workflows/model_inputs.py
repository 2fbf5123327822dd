"""Opening the images that a saved model is applied to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..errors import HyperVegError
from ..features.signature import RasterSignature, get_layer_stem
from ..fractions.model import FractionModel
from ..i18n import tr
from ..model.model import Model
from ..raster.layer_warnings import warn_about_layers
from ..raster.reader import RasterReader
from ..runtime.run import Run
from ..settings.inputs import Area, VectorSource
from ..settings.scene import CUBE_INPUT, EXTRA_INPUT, FilePath, RasterLike
from .coregistration import Offset, align_cube
from .input_images import open_images


def open_aligned_inputs(
    model_path: FilePath,
    model: Model | FractionModel,
    images: Mapping[str, RasterLike],
    area: Area,
    run: Run,
    vectors: Sequence[VectorSource | None] = (),
) -> tuple[dict[str, RasterReader], Offset | None]:
    """Return the rasters that `model` reads, by input name, and the shift that was applied to the cube."""
    rasters, cube_shift = _open_model_images(model_path, model.features.inputs, images, area, run), None
    # Other models were trained on the cube where it lay.
    if isinstance(model, FractionModel) or model.is_network:
        rasters[CUBE_INPUT], cube_shift = align_cube(rasters, area, run)
    warn_about_layers(list(rasters.values()), [area.mask, *vectors], run)
    return rasters, cube_shift


def _open_model_images(
    model_path: FilePath,
    signatures: Mapping[str, RasterSignature],
    images: Mapping[str, RasterLike],
    area: Area,
    run: Run,
) -> dict[str, RasterReader]:
    """Open the images that the model reads, by input name, or raise an error that describes each input."""
    if missing_names := [name for name in signatures if name not in images]:
        raise HyperVegError(
            tr(
                "{keys} is required by MODEL '{path}'. It was trained on {inputs}.",
                keys=", ".join(missing_names),
                path=model_path,
                inputs="; ".join(_describe_input(name, signature) for name, signature in signatures.items()),
            )
        )
    names = [name for name in images if name in signatures or name.startswith(EXTRA_INPUT)]
    rasters = open_images({name: images[name] for name in names}, area)
    image_keys = _match_extra_images(signatures, rasters)
    if unused_names := [name for name in images if name not in image_keys.values()]:
        run.warn(tr("{keys} is ignored: the model was trained without it.", keys=", ".join(unused_names)))
    return {name: rasters[image_key] for name, image_key in image_keys.items()}


def _describe_input(name: str, signature: RasterSignature) -> str:
    return tr(
        "{input} (bands: {count}, pixel size: {size:.4g})",
        input=f"{name} '{signature.layer_name}'" if signature.layer_name else name,
        count=len(signature.wavelengths),
        size=signature.pixel_size,
    )


def _match_extra_images(
    signatures: Mapping[str, RasterSignature], rasters: Mapping[str, RasterReader]
) -> dict[str, str]:
    """Return the key of `rasters` for each input. Extra images match by layer name, and the rest in order."""
    remaining_names = [name for name in rasters if name.startswith(EXTRA_INPUT)]
    matches = {name: name for name in signatures if not name.startswith(EXTRA_INPUT)}
    for name, signature in signatures.items():
        for image_key in remaining_names:
            if name not in matches and get_layer_stem(rasters[image_key].name) == signature.layer_name:
                matches[name] = image_key
        remaining_names = [image_key for image_key in remaining_names if image_key != matches.get(name)]
    return {name: matches.get(name) or remaining_names.pop(0) for name in signatures}
