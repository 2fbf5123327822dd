"""The report of `assess_map`."""

from __future__ import annotations

from ..assessment.accuracy import AccuracyEstimate
from ..i18n import tr
from ..results.assessment import AssessmentResult
from .accuracy_methods import build_assessment_methods
from .accuracy_sections import build_accuracy_elements, format_accuracy_summary
from .area_sections import build_area_tables, build_weighted_matrix_table
from .elements import Element, Report, Section, Table, Text
from .headline import build_headline
from .map_sections import build_areas_table, build_maps_figure


def build_accuracy_report(result: AssessmentResult) -> Report:
    accuracy = result.accuracy
    summary, accuracy_elements = format_accuracy_summary(accuracy), build_accuracy_elements(accuracy)
    map_elements: list[Element] = [
        build_maps_figure({result.settings["input"]: result.summary}, result.classes)
    ]
    if result.areas:
        summary += " " + tr(
            "All metrics are weighted by area, so they describe the map, not only the sample."
        )
        accuracy_elements.append(build_weighted_matrix_table(result.areas.adjusted.matrix, accuracy.names))
        map_elements += build_area_tables(result.areas, accuracy.matches)
    else:
        scope = tr("The accuracy describes these samples. Only a probability sample describes the whole map.")
        accuracy_elements.insert(0, Text(scope))
    sections = [
        Section(tr("Accuracy"), [*accuracy_elements, _build_matching_table(accuracy)]),
        Section(tr("Map"), [*map_elements, build_areas_table(result.summary, result.classes)]),
        build_assessment_methods(result),
    ]
    return Report(tr("Accuracy assessment"), summary, sections, result.settings, build_headline(accuracy))


def _build_matching_table(accuracy: AccuracyEstimate) -> Table:
    rows = [
        [
            match.name,
            ", ".join(str(item.code) for item in match.mapped) or tr("none"),
            ", ".join(item.name for item in match.reference) or tr("none"),
        ]
        for match in accuracy.matches
    ]
    title = tr("Classes matched by name") if accuracy.matched_by_name else tr("Classes matched by code")
    header = [tr("Class"), tr("Code in the map"), tr("Label in the reference")]
    return Table(title, header, rows, in_log=True, max_rows=len(rows))
