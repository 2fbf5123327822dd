"""The methods paragraph of `classify` and `map_vegetation`, written from what the run did."""

from __future__ import annotations

from ... import __version__
from ..assessment.ground_scale import measure_ground_scale
from ..features.feature_groups import GLCM_GROUP
from ..i18n import tr
from ..model.selection_summary import SelectionSummary
from ..raster.crs import create_spatial_reference
from ..results.classification import ClassificationResult
from ..settings.scene import CUBE_INPUT, FINE_INPUT
from . import citations
from .accuracy_methods import describe_validation
from .citations import Bibliography
from .elements import Section


def build_methods_section(result: ClassificationResult) -> Section:
    bibliography = Bibliography()
    sentences = _describe_data(result)
    if result.selection:
        sentences += _describe_network(result, result.selection, bibliography)
    else:
        sentences += _describe_forest(result, bibliography)
    sentences += describe_validation(result, bibliography)
    return bibliography.build_section(tr("Methods"), sentences)


def _describe_data(result: ClassificationResult) -> list[str]:
    settings, grid, cube = result.settings, result.summary.grid, result.model.features.inputs[CUBE_INPUT]
    sentences = [
        tr(
            "HyperVeg {version} mapped {class_count} classes from {band_count} bands of '{image}'.",
            version=__version__,
            class_count=len(result.model.classes),
            band_count=len(cube.band_numbers),
            image=settings["input"],
        )
    ]
    if wavelengths := [value for number in cube.band_numbers if (value := cube.wavelengths[number - 1])]:
        sentences.append(
            tr("The bands span {low:.0f} to {high:.0f} nm.", low=min(wavelengths), high=max(wavelengths))
        )
    if "cube_shift" in settings:
        sentences.append(
            tr("The image was shifted to align with '{image}'.", image=settings["texture_source"])
        )
    if scale := measure_ground_scale(grid):
        sizes = dict.fromkeys(
            f"{size:.3g}" for size in (scale.width / grid.width, scale.height / grid.height)
        )
        crs_name = create_spatial_reference(grid.crs).GetName()
        sentences.append(tr("The map has {size} m pixels, in {crs}.", size=" × ".join(sizes), crs=crs_name))
    if masks := [f"'{settings[key]}'" for key in ("mask", "mask_raster") if key in settings]:
        sentences.append(tr("Areas masked by {layers} were left out.", layers=", ".join(masks)))
    sentences.append(
        tr(
            "Up to {count:,} training pixels per class were drawn from '{layer}', with random seed {seed}.",
            count=settings["samples_per_class"],
            layer=settings["training"],
            seed=settings["seed"],
        )
    )
    return sentences


def _describe_network(
    result: ClassificationResult, selection: SelectionSummary, bibliography: Bibliography
) -> list[str]:
    used_inputs = {item.key: f"'{item.label}'" for item in reversed(selection.inputs) if item.is_used}
    sentences = [
        tr(
            "The spectra were reduced to principal components and minimum noise fraction components "
            "({citation}).",
            citation=bibliography.cite(citations.GREEN),
        )
    ]
    if FINE_INPUT in used_inputs:
        used_inputs[FINE_INPUT] = f"'{result.settings['texture_source']}'"
    if names := [name for key, name in used_inputs.items() if key != GLCM_GROUP]:
        sentences.append(tr("Multi-scale features of {layers} were added.", layers=", ".join(names)))
    if GLCM_GROUP in used_inputs:
        sentences.append(_describe_textures(result, bibliography))
    sentences.append(
        tr(
            "Of {candidate_count} linear discriminant and kernel ridge classifiers, cross-validation "
            "selected an ensemble of {member_count} ({ensemble_citation}), which was distilled into a neural "
            "network with one hidden layer ({network_citation}).",
            candidate_count=len(selection.candidates),
            member_count=sum(item.weight > 0 for item in selection.candidates),
            ensemble_citation=bibliography.cite(citations.CARUANA),
            network_citation=bibliography.cite(citations.HINTON),
        )
    )
    if result.model.diffusion:
        sentences.append(tr("The class probabilities were smoothed between similar neighboring pixels."))
    if result.summary.unclassified:
        sentences.append(
            tr(
                "Pixels far from every training spectrum, {percent:.1f} % of the map, were left unclassified "
                "(after {citation}).",
                percent=result.unclassified_percent,
                citation=bibliography.cite(citations.MEYER),
            )
        )
    return sentences


def _describe_textures(result: ClassificationResult, bibliography: Bibliography) -> str:
    settings = result.settings
    return tr(
        "Gray-level co-occurrence textures ({citation}) of band {band} of '{image}' were computed in windows "
        "of {windows} pixels, with {levels} gray levels.",
        citation=bibliography.cite(citations.HARALICK),
        band=settings["texture_band"],
        image=settings["texture_source"],
        windows=", ".join(map(str, settings["windows"])),
        levels=settings["levels"],
    )


def _describe_forest(result: ClassificationResult, bibliography: Bibliography) -> list[str]:
    settings = result.settings
    sentences = [_describe_textures(result, bibliography)] if "windows" in settings else []
    if result.search:
        sentences.append(
            tr(
                "Following {citation}, the {optimizer} optimizer selected {count} of {total} features, with "
                "a population of {population} in {iterations} iterations.",
                citation=bibliography.cite(citations.SHUAI),
                optimizer=settings["optimizer"],
                count=len(result.features),
                total=result.model.features.feature_count,
                population=settings["population"],
                iterations=result.search.iterations,
            )
        )
    sentences.append(
        tr(
            "A random forest ({citation}) of {trees} trees classified the pixels from {count} features.",
            citation=bibliography.cite(citations.BREIMAN),
            trees=settings["trees"],
            count=len(result.features),
        )
    )
    return sentences
