"""The methods paragraph of `map_fractions`, written from what the run did."""

from __future__ import annotations

from ... import __version__
from ..fractions.candidates import LIBRARY_SOURCE, MIXTURE_SOURCE, REFERENCE_SOURCE
from ..i18n import tr
from ..results.fractions import COUNTED_SOURCE, FractionResult
from .citations import OKUJENI, Bibliography
from .elements import Section


def build_fraction_methods_section(result: FractionResult) -> Section:
    bibliography, settings = Bibliography(), result.settings
    sources = {item.source for item in result.methods if item.weight}
    if "training" not in settings:
        sources = {LIBRARY_SOURCE}
    sentences = [
        tr(
            "HyperVeg {version} mapped the cover of {class_count} classes from {band_count} bands of "
            "'{image}', by kernel ridge regression with random seed {seed}.",
            version=__version__,
            class_count=len(result.model.classes),
            band_count=settings["bands_used"],
            image=settings["input"],
            seed=settings["seed"],
        )
    ]
    if REFERENCE_SOURCE in sources:
        sentences.append(
            tr("It was trained on the reference cover of '{layer}'.", layer=settings["training"])
        )
    for source, key in ((MIXTURE_SOURCE, "training"), (LIBRARY_SOURCE, "library")):
        if source in sources:
            sentences.append(
                tr(
                    "It was trained on synthetic mixtures of the spectra of '{layer}' ({citation}).",
                    layer=settings[key],
                    citation=bibliography.cite(OKUJENI),
                )
            )
    if COUNTED_SOURCE in sources:
        sentences.append(
            tr(
                "The result was averaged with the class fractions of a map on the grid of '{image}'.",
                image=settings["texture_source"],
            )
        )
    if result.error:
        sentences.append(
            tr(
                "The error was estimated by {count}-fold cross-validation over whole groups of samples.",
                count=result.error.fold_count,
            )
        )
    return bibliography.build_section(tr("Methods"), sentences)
