"""The report of `classify` and `map_vegetation`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..assessment.label_errors import SampleCheck
from ..i18n import tr
from ..model.selection_summary import SelectionSummary
from ..results.classification import ClassificationResult
from ..runtime.run import format_duration
from ..search.result import SearchResult
from .accuracy_sections import build_accuracy_elements, format_accuracy_summary
from .elements import Element, Report, Section, Table, Text
from .feature_sections import build_importance_elements, build_search_curves
from .formatting import Rows, format_number, format_percent
from .headline import build_headline
from .input_sections import build_input_elements
from .map_sections import build_areas_table, build_color_advice, build_maps_figure
from .method_labels import format_candidate_label, format_method_label
from .methods_section import build_methods_section

LOGGED_CURVE_POINTS = 6


def build_map_report(result: ClassificationResult) -> Report:
    """Order the sections for a client: the map, its accuracy and the methods, then the analyst's details."""
    sections = [
        Section(tr("Map"), _build_map_elements(result)),
        Section(tr("Accuracy"), build_accuracy_elements(result.accuracy) if result.accuracy else []),
        build_methods_section(result),
        Section(tr("Inputs and wavelengths"), _build_input_elements(result)),
        Section(
            tr("Candidate models"), [_build_candidates_table(result.selection)] if result.selection else []
        ),
        Section(tr("Feature search"), _build_search_elements(result, result.search) if result.search else []),
        Section(tr("Feature importance"), [] if result.selection else _build_model_importance(result)),
        Section(tr("Samples to check"), _build_label_error_elements(result.label_errors)),
    ]
    summary = (
        format_accuracy_summary(result.accuracy, result.is_search_score)
        if result.accuracy
        else tr("The map's accuracy is unknown, because no samples were held out.")
    )
    headline = build_headline(result.accuracy, result.is_search_score)
    return Report(tr("Vegetation map"), summary, sections, result.settings, headline)


def _build_map_elements(result: ClassificationResult) -> list[Element]:
    classes = result.model.classes
    method = tr(
        "Method: {name}, with {count} features.", name=format_method_label(result), count=len(result.features)
    )
    title = tr("Classes mapped from '{image}'", image=result.settings["input"])
    return [
        build_maps_figure({title: result.summary}, classes),
        build_areas_table(result.summary, classes),
        *build_color_advice(classes),
        Text(method, in_log=True, in_html=False),
    ]


def _build_input_elements(result: ClassificationResult) -> list[Element]:
    if not (result.spectra and result.selection):
        return []
    return build_input_elements(result.model.classes, result.spectra, result.selection.inputs)


def _build_candidates_table(selection: SelectionSummary) -> Table:
    """List the ensemble, and the candidates that could join it: those that read no rejected input."""
    used_keys = {item.key for item in selection.inputs if item.is_used}
    rows: Rows = [[tr("Ensemble"), format_percent(selection.ensemble_accuracy), format_percent(1)]]
    rows += [
        [
            format_candidate_label(item, selection),
            format_percent(item.accuracy),
            format_percent(item.weight) if item.weight else "",
        ]
        for item in selection.candidates
        if used_keys.issuperset(item.optional_groups)
    ]
    return Table(
        tr("Candidate models by cross-validation over the training polygons"),
        [tr("Candidate model"), tr("Score"), tr("Weight in the ensemble")],
        rows,
        tr(
            "The network that makes the map is trained to reproduce the ensemble. Its members are "
            "selected to correct one another's errors. Candidates that read an input that is not used are "
            "not listed. These scores precede smoothing and selected the model, so they do not estimate the "
            "map's accuracy."
        ),
        in_log=True,
    )


def _build_search_elements(result: ClassificationResult, search: SearchResult) -> list[Element]:
    description = tr(
        "The search scored {evaluations:,} feature sets in {iterations} iterations and {time}, with the "
        "{engine} engine.",
        evaluations=search.evaluations,
        iterations=search.iterations,
        time=format_duration(search.seconds),
        engine=search.engine,
    )
    indices = np.unique(np.linspace(0, len(search.curve) - 1, LOGGED_CURVE_POINTS).round().astype(int))
    curve = ", ".join(f"{index + 1}: {format_percent(search.curve[index]).text}" for index in indices)
    names = ", ".join(feature.name for feature in result.features)
    return [
        Text(description, in_log=True),
        Text(tr("Search curve, by iteration: {curve}.", curve=curve), in_log=True, in_html=False),
        Text(tr("Selected features: {names}.", names=names), in_log=True, in_html=False),
        build_search_curves({result.model.name: search}),
    ]


def _build_model_importance(result: ClassificationResult) -> list[Element]:
    importances = result.model.pipelines[0].estimator.feature_importances_
    return [] if importances is None else build_importance_elements(result.features, importances)


def _build_label_error_elements(label_errors: Sequence[SampleCheck]) -> list[Element]:
    if not label_errors:
        return [Text(tr("No scored sample has a doubtful label."))]
    source_labels = {"cross-validation": tr("cross-validation"), "held out": tr("held out")}
    rows: Rows = [
        [
            format_number(item.feature_id, "d"),
            item.labeled,
            item.alternative,
            format_number(item.score, ".2f"),
            format_percent(item.error_fraction),
            format_number(item.pixel_count),
            source_labels[item.found_by],
        ]
        for item in label_errors
    ]
    header = [
        tr("Feature id"),
        tr("Label"),
        tr("Likeliest other class"),
        tr("Error score"),
        tr("Error rate"),
        tr("Pixels"),
        tr("Found by"),
    ]
    note = tr(
        "The score, from 0 to 1, rises as models trained without a sample find its label less probable. "
        "Check each on the image: some are mislabeled, and others only difficult. Deleting difficult samples "
        "inflates the accuracy."
    )
    return [Table(tr("Possible label errors"), header, rows, note, max_rows=30)]
