"""The report of `measure_separability`."""

from __future__ import annotations

import numpy as np

from ..i18n import tr
from ..results.separability import GroupDistances, SeparabilityResult
from .elements import Element, Figure, Report, Section, Table, Text
from .feature_sections import build_spectra_figure
from .formatting import Cell, Rows, format_number
from .separability_plots import Pair, build_texture_figure, format_pair_name

# Beyond this, a heat map has one row for each group instead of one column.
MAX_HEATMAP_COLUMNS = 16


def build_separability_report(result: SeparabilityResult) -> Report:
    ranking = sorted(result.pairs, key=lambda pair: np.nan_to_num(result.overall.corrected[pair], nan=3))
    explanation = tr(
        "The Jeffries-Matusita distance (J-M) ranges from 0 to 2. With many bands the uncorrected"
        " value approaches 2 even for identical classes, so the ratings use a corrected value, "
        "from the pair's cross-validated error rate. From 1.9 a pair is well separated, and below"
        " 1 poorly."
    )
    kinds = [kind for kind in dict.fromkeys(item.group.kind for item in result.groups) if kind != "all bands"]
    group_tables = _build_group_tables(result, kinds, ranking) if kinds else []
    sections = [
        Section(
            tr("All bands together"),
            [Text(explanation), _build_pair_matrix(result), _build_ranking_table(result, ranking)],
        ),
        Section(tr("Groups of bands"), [*build_texture_figure(result, ranking), *group_tables]),
        Section(tr("Class spectra"), [_build_spectra_figure(result)]),
    ]
    return Report(tr("Class separability"), _format_summary(result, ranking[0]), sections, result.settings)


def _format_summary(result: SeparabilityResult, weakest_pair: Pair) -> str:
    ratings = [result.rate_pair(result.overall, pair) for pair in result.pairs]
    return tr(
        "Of {total} pairs of classes, {good} are well separated and {poor} poorly. The weakest pair is "
        "{pair}, with a corrected J-M distance of {value}.",
        total=len(ratings),
        good=ratings.count("good"),
        poor=ratings.count("poor"),
        pair=format_pair_name(result, weakest_pair),
        value=_format_jm_cell(result.overall, weakest_pair).text,
    )


def _format_jm_cell(item: GroupDistances, pair: Pair) -> Cell:
    uncorrected = format_number(item.uncorrected.jm[pair], ".2f").text
    return (
        format_number(item.corrected[pair], ".2f")
        .with_shade(item.corrected[pair] / 2)
        ._replace(detail=uncorrected)
    )


def _get_heatmap_note() -> str:
    return tr("Corrected J-M, with the uncorrected value in small print. Darker is better separated.")


def _build_pair_matrix(result: SeparabilityResult) -> Table:
    names = [item.name for item in result.classes]
    rows: Rows = [
        [
            name,
            *(
                _format_jm_cell(result.overall, (row, column)) if column < row else Cell(None, "")
                for column in range(len(names) - 1)
            ),
        ]
        for row, name in enumerate(names)
        if row
    ]
    return Table(tr("Every pair"), [tr("Class"), *names[:-1]], rows, _get_heatmap_note(), max_rows=len(rows))


def _build_ranking_table(result: SeparabilityResult, ranking: list[Pair]) -> Table:
    item = result.overall
    ratings = {"good": tr("good"), "moderate": tr("moderate"), "poor": tr("poor"), "unknown": tr("unknown")}
    measures = (
        item.corrected,
        item.uncorrected.jm,
        item.uncorrected.bhattacharyya,
        item.uncorrected.transformed_divergence,
    )
    rows: Rows = [
        [
            format_pair_name(result, pair),
            ratings[result.rate_pair(item, pair)],
            *(format_number(measure[pair], ".2f") for measure in measures),
            format_number(item.pixel_counts[list(pair)].min()),
        ]
        for pair in ranking
    ]
    header = [
        tr("Pair"),
        tr("Rating"),
        tr("Corrected J-M"),
        tr("Uncorrected J-M"),
        tr("Bhattacharyya"),
        tr("Transformed divergence"),
        tr("Fewest pixels"),
    ]
    note = tr(
        "Over {count} bands. A class with no more pixels than bands has its covariance shrunk (Ledoit-Wolf).",
        count=len(item.group.band_indices),
    )
    return Table(tr("Weakest pairs"), header, rows, note, in_log=True, max_rows=15)


def _build_group_tables(result: SeparabilityResult, kinds: list[str], ranking: list[Pair]) -> list[Element]:
    titles = {
        "window": tr("Window"),
        "direction": tr("Direction"),
        "measure": tr("Measure"),
        "single band": tr("Band"),
    }

    def format_label(item: GroupDistances) -> str:
        return item.group.name.removeprefix(item.group.kind + " ")

    header, best_rows = [tr("Pair")], []
    for kind in kinds:
        header += [titles[kind], tr("Corrected J-M")]
    for pair in ranking:
        best_groups = [result.find_best_group(kind, pair) for kind in kinds]
        best_rows.append(
            [
                format_pair_name(result, pair),
                *(cell for item in best_groups for cell in (format_label(item), _format_jm_cell(item, pair))),
            ]
        )
    note = tr("Groups of different sizes are not comparable, so compare windows with windows.")
    tables: list[Element] = [Table(tr("Best band group for each pair"), header, best_rows, note)]

    for kind in kinds:
        groups = [item for item in result.groups if item.group.kind == kind]
        rows: Rows
        if len(groups) <= MAX_HEATMAP_COLUMNS:
            header = [tr("Pair"), *map(format_label, groups)]
            rows = [
                [format_pair_name(result, pair), *(_format_jm_cell(item, pair) for item in groups)]
                for pair in ranking
            ]
        else:
            pairs = ranking[: MAX_HEATMAP_COLUMNS // 2]
            header = [titles[kind], *(format_pair_name(result, pair) for pair in pairs)]
            groups.sort(key=lambda item: -np.nansum([item.corrected[pair] for pair in pairs]))
            rows = [[format_label(item), *(_format_jm_cell(item, pair) for pair in pairs)] for item in groups]
        tables.append(Table(titles[kind], header, rows, _get_heatmap_note()))
    return tables


def _build_spectra_figure(result: SeparabilityResult) -> Figure:
    band_indices = [index for index, band in enumerate(result.bands) if not band.texture] or list(
        range(len(result.bands))
    )
    means, standard_deviations = result.means[:, band_indices], result.standard_deviations[:, band_indices]
    return build_spectra_figure(
        result.classes, [result.bands[index] for index in band_indices], means, standard_deviations
    )
