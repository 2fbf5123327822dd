"""The sentences of a methods paragraph that say how a map was assessed."""

from __future__ import annotations

from ... import __version__
from ..assessment.accuracy import AccuracyEstimate
from ..assessment.bootstrap import REPLICATE_COUNT
from ..i18n import tr
from ..results.assessment import AssessmentResult
from ..results.classification import ClassificationResult
from . import citations
from .citations import Bibliography
from .elements import Section


def describe_validation(result: ClassificationResult, bibliography: Bibliography) -> list[str]:
    if not (accuracy := result.accuracy):
        return [tr("The map's accuracy is unknown, because no samples were held out.")]
    sentences = []
    if accuracy.design and accuracy.design.grouping in ("clustered", "spread"):
        sentences.append(
            tr(
                "For validation, neighboring samples of a class were grouped by distance (after {citation}).",
                citation=bibliography.cite(citations.LINNENBRINK),
            )
        )
    if result.fold_count:
        sentences.append(
            tr(
                "Each sample was scored once, in {count} folds, by a model trained without its group. The "
                "map comes from the same procedure on all samples.",
                count=result.fold_count,
            )
        )
    elif "validation" in result.settings:
        sentences.append(tr("The map was scored against '{layer}'.", layer=result.settings["validation"]))
    else:
        sentences.append(
            tr(
                "About {percent:g} % of each class's groups of samples were held out for scoring.",
                percent=result.settings["validation_share"],
            )
        )
        if result.refitted:
            sentences.append(tr("The map comes from the same procedure on all samples."))
    if result.is_search_score:
        return [*sentences, tr("The same samples guided the feature search, so the score is optimistic.")]
    return [*sentences, *_describe_bootstrap(accuracy, bibliography)]


def build_assessment_methods(result: AssessmentResult) -> Section:
    bibliography = Bibliography()
    sentences = [
        tr(
            "HyperVeg {version} compared '{image}' with '{layer}' at {count:,} pixels.",
            version=__version__,
            image=result.settings["input"],
            layer=result.settings["reference"],
            count=result.accuracy.matrix.sum(),
        )
    ]
    if not result.areas:
        sentences += _describe_bootstrap(result.accuracy, bibliography)
    else:
        sentences.append(
            tr(
                "The points were treated as a stratified random sample, and the accuracies and class areas "
                "were estimated with the strata's area weights ({citation}).",
                citation=bibliography.cite(citations.OLOFSSON),
            )
        )
        if result.areas.assisted:
            sentences.append(
                tr(
                    "Model-assisted areas also use the class probabilities of '{image}'.",
                    image=result.settings["probability"],
                )
            )
    return bibliography.build_section(tr("Methods"), sentences)


def _describe_bootstrap(accuracy: AccuracyEstimate, bibliography: Bibliography) -> list[str]:
    if accuracy.group_counts.max() < 2:
        return []
    return [
        tr(
            "The 95 % intervals come from {count:,} replicates of a Bayesian bootstrap ({citation}) over "
            "whole groups, widened to allow for few groups.",
            count=REPLICATE_COUNT,
            citation=bibliography.cite(citations.RUBIN),
        )
    ]
