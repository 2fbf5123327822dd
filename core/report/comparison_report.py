"""The report of `compare_methods`: the paper's Table 1 and Figure 3."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..assessment.significance import AccuracyDifference
from ..i18n import tr
from ..results.comparison import ComparisonResult, MethodResult
from .accuracy_sections import get_metric_names
from .elements import Element, Report, Section, Table
from .feature_sections import build_search_curves
from .formatting import (
    Cell,
    Rows,
    format_decimal,
    format_number,
    format_percent,
    format_percentage_points,
    format_with_interval,
)
from .headline import build_headline
from .map_sections import build_maps_figure


def build_comparison_report(comparison: ComparisonResult) -> Report:
    methods = comparison.methods
    class_tables = [
        _build_class_table(comparison, metric) for metric in ("producers_accuracy", "users_accuracy")
    ]
    sections = [
        Section(
            tr("Accuracy"),
            [_build_methods_table(comparison), *_build_difference_tables(comparison), *class_tables],
        ),
        Section(
            tr("Maps"), [build_maps_figure({item.name: item.summary for item in methods}, comparison.classes)]
        ),
        Section(tr("Feature search"), _build_search_elements(comparison)),
    ]
    best_index = int(np.argmax([method.compute_mean("overall_accuracy") for method in methods]))
    headline = build_headline(methods[best_index].repeats[0].accuracy, comparison.uses_validation_set)
    verdict = tr("Best method, {name}: {verdict}", name=methods[best_index].name, verdict=headline.verdict)
    summary, headline = _format_summary(comparison, best_index), replace(headline, verdict=verdict)
    return Report(tr("Comparison of methods"), summary, sections, comparison.settings, headline)


def _format_summary(comparison: ComparisonResult, best_index: int) -> str:
    methods = comparison.methods
    sentences = [
        tr(
            "{method} scores highest, with an overall accuracy of {overall}.",
            method=methods[best_index].name,
            overall=format_percent(methods[best_index].compute_mean("overall_accuracy")).text,
        )
    ]
    for is_significant in (True, False):
        names = ", ".join(
            methods[item.first + item.second - best_index].name
            for item in comparison.differences
            if best_index in (item.first, item.second) and item.is_significant == is_significant
        )
        if names and is_significant:
            sentences.append(tr("It is significantly more accurate than: {names}.", names=names))
        elif names:
            sentences.append(tr("The difference is not significant for: {names}.", names=names))
    if comparison.uses_validation_set:
        sentences.append(tr("The optimizers' metrics are search scores, and overstate their accuracy."))
    return " ".join(sentences)


def _build_methods_table(comparison: ComparisonResult) -> Table:
    def format_metric(formatter: Callable[[Any], Cell], method: MethodResult, metric: str) -> Cell:
        mean, std = formatter(method.compute_mean(metric)), method.compute_std(metric)
        if not np.isnan(std):
            return mean._replace(text=f"{mean.text} ± {formatter(std).text}")
        intervals = method.repeats[0].accuracy.intervals
        return format_with_interval(formatter, mean.value, intervals[metric]) if metric in intervals else mean

    rows: Rows = [
        [
            tr("{method} (search score)", method=method.name)
            if comparison.is_search_score(method)
            else method.name,
            format_metric(format_percent, method, "overall_accuracy"),
            format_metric(format_decimal, method, "kappa"),
            format_metric(format_number, method, "features"),
            format_number(method.compute_mean("evaluations")),
            format_number(method.compute_mean("seconds"), ",.1f"),
        ]
        for method in comparison.methods
    ]
    repeat_count = len(comparison.methods[0].repeats)
    if repeat_count > 1:
        note = tr("Mean and standard deviation over {count} seeds, on one split.", count=repeat_count)
    else:
        note = tr("One seed. Small print is the 95 % interval from resampling whole polygons.")
    header = [
        tr("Method"),
        tr("Overall accuracy"),
        tr("Kappa"),
        tr("Selected features"),
        tr("Evaluations"),
        tr("Seconds"),
    ]
    return Table(tr("Methods"), header, rows, note, in_log=True)


def _build_difference_tables(comparison: ComparisonResult) -> list[Table]:
    has_mcnemar = any(not np.isnan(item.mcnemar_p) for item in comparison.differences)

    def format_row(item: AccuracyDifference) -> list[Cell | str]:
        return [
            comparison.methods[item.second].name,
            comparison.methods[item.first].name,
            format_with_interval(format_percentage_points, item.gain, (item.low, item.high)),
            *([format_decimal(item.mcnemar_p)] if has_mcnemar else []),
            tr("n/a") if np.isnan(item.low) else tr("yes") if item.is_significant else tr("no"),
        ]

    header = [
        tr("Method"),
        tr("Baseline"),
        tr("Gain (points)"),
        *[tr("McNemar's p")] * has_mcnemar,
        tr("Significant"),
    ]
    note = tr(
        "A paired bootstrap over the validation polygons, with 95 % intervals. There is no "
        "correction for multiple comparisons: about 1 in 20 equal pairs tests as significant."
    )
    rows = [format_row(item) for item in comparison.differences]
    return [Table(tr("Differences in overall accuracy"), header, rows, note)] if rows else []


def _build_class_table(comparison: ComparisonResult, metric: str) -> Table:
    methods = comparison.methods
    means = np.array([method.compute_mean(metric) for method in methods]).T
    rows: Rows = [
        [name, *(format_percent(value).with_shade(value) for value in values)]
        for name, values in zip(methods[0].repeats[0].accuracy.names, means)
    ]
    header = [tr("Class"), *(method.name for method in methods)]
    return Table(get_metric_names()[metric], header, rows, max_rows=len(rows))


def _build_search_elements(comparison: ComparisonResult) -> list[Element]:
    searches = [method for method in comparison.methods if method.repeats[0].search]
    if not searches:
        return []
    features, names = comparison.features, [method.name for method in searches]
    masks = np.array(
        [np.isin(np.arange(len(features)), method.repeats[0].feature_indices) for method in searches]
    )
    texture_mask = np.array([feature.texture is not None for feature in features])
    count_rows: Rows = [
        [name, format_number((mask & ~texture_mask).sum()), format_number((mask & texture_mask).sum())]
        for name, mask in zip(names, masks)
    ]
    selection_rows: Rows = [
        [features[index].name, *(Cell(int(selected), "●" * int(selected)) for selected in masks[:, index])]
        for index in np.argsort(-masks.sum(axis=0), kind="stable")[: masks.any(axis=0).sum()]
    ]
    note = tr("The curves, the maps and the features are those of the first seed.")
    return [
        build_search_curves({item.name: search for item in searches if (search := item.repeats[0].search)}),
        Table(
            tr("Selected features"), [tr("Method"), tr("Spectral bands"), tr("Textures")], count_rows, note
        ),
        Table(
            tr("Selected features by method, most frequent first"),
            [tr("Feature"), *names],
            selection_rows,
            max_rows=20,
        ),
    ]
