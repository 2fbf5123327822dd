"""The reports of `map_fractions`, and of `apply_model` with its models."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..fractions.candidates import LIBRARY_SOURCE, MIXTURE_SOURCE, REFERENCE_SOURCE
from ..fractions.cover_error import CoverError
from ..fractions.summary import FractionSummary
from ..i18n import tr
from ..output.styles import VIRIDIS
from ..raster.legend import MapClass
from ..results.fractions import COUNTED_SOURCE, AppliedFractionResult, FractionResult, MethodScore
from .elements import Element, Figure, Plot, Report, Section, Table
from .formatting import Cell, Rows, format_decimal, format_number, format_percent, format_with_interval
from .fraction_methods import build_fraction_methods_section
from .fraction_plots import render_fraction_png, render_scatter_png
from .map_frame import build_map_plot

MAX_PLOTTED_CLASSES = 24


def build_fraction_report(result: FractionResult) -> Report:
    classes, error = result.model.classes, result.error
    sections = [
        _build_cover_section(result.summary, classes),
        Section(tr("Error on held-out groups"), _build_error_elements(error, classes) if error else []),
        build_fraction_methods_section(result),
        Section(
            tr("Candidate models"), [_build_methods_table(result.methods)] if len(result.methods) > 1 else []
        ),
    ]
    return Report(tr("Fractional cover"), _format_summary(result), sections, result.settings)


def build_applied_fraction_report(result: AppliedFractionResult) -> Report:
    summary = tr(
        "Mapped the cover of {pixels:,} pixels with the model '{model}'. The error on this scene is unknown.",
        pixels=result.summary.pixel_count,
        model=result.settings["model"],
    )
    sections = [_build_cover_section(result.summary, result.model.classes)]
    return Report(tr("Fractional cover"), summary, sections, result.settings)


def _build_cover_section(summary: FractionSummary, classes: Sequence[MapClass]) -> Section:
    plots = [
        build_map_plot(item.name, render_fraction_png, plane, summary.grid)
        for item, plane in zip(classes, summary.preview)
    ]
    legend = [(f"{100 * index / (len(VIRIDIS) - 1):.0f} %", color) for index, color in enumerate(VIRIDIS)]
    rows: Rows = [
        [
            item.name,
            format_number(number, "d"),
            format_percent(summary.mean_cover[item.code]),
            format_number(summary.hectares[item.code], ",.2f"),
        ]
        for number, item in enumerate(classes, 1)
    ]
    header = [tr("Class"), tr("Band"), tr("Mean cover"), tr("Hectares")]
    note = tr("These sum the map's fractions, so they carry its bias.")
    table = Table(tr("Mapped cover"), header, rows, note, in_log=True, max_rows=len(rows))
    return Section(tr("Map"), [Figure(plots[:MAX_PLOTTED_CLASSES], legend), table])


def _format_summary(result: FractionResult) -> str:
    error = result.error
    if not error and "training" not in result.settings:
        return tr(
            "The error of this map is unknown: mixtures of a library say little about real pixels. To "
            "measure it, also give TRAINING with plots or polygons of the same classes."
        )
    if not error:
        return tr(
            "The error of this map is unknown, because too few samples cover whole pixels to hold any out."
        )
    errors = error.metrics["mean_absolute_error"]
    worst_index = int(errors[:-1].argmax())
    sentences = [
        tr(
            "The mean absolute error of a class's cover is {error:.1f} percentage points on {groups} "
            "held-out groups.",
            error=100 * errors[-1],
            groups=error.group_count,
        )
        if error.is_measured
        else tr(
            "The samples mark only pure patches, so the error on real mixed pixels is unknown. On synthetic "
            "mixtures of {groups} held-out groups, the mean absolute error of a class's cover is {error:.1f} "
            "percentage points; the map's may be larger.",
            error=100 * errors[-1],
            groups=error.group_count,
        )
    ]
    if len(errors) > 3:
        name = result.model.classes[worst_index].name
        sentences.append(
            tr("It is largest for {name}: {error:.1f}.", name=name, error=100 * errors[worst_index])
        )
    return " ".join(sentences)


def _format_points(fraction: float, sign: str = "") -> Cell:
    return Cell(fraction, format_number(100 * fraction, f"{sign}z.1f").text)


def _build_error_elements(error: CoverError, classes: Sequence[MapClass]) -> list[Element]:
    metrics = error.metrics
    rows: Rows = [
        [
            name,
            format_percent(metrics["reference_mean"][index]) if index < len(classes) else Cell(None, ""),
            format_with_interval(
                _format_points, metrics["mean_absolute_error"][index], error.interval[:, index]
            ),
            _format_points(metrics["constant_error"][index]),
            _format_points(metrics["root_mean_square_error"][index]),
            _format_points(metrics["bias"][index], "+") if index < len(classes) else Cell(None, ""),
            format_decimal(metrics["r_squared"][index]),
        ]
        for index, name in enumerate([*(item.name for item in classes), tr("Mean of the classes")])
    ]
    header = [
        tr("Class"),
        tr("Reference cover"),
        tr("Mean absolute error"),
        tr("Error of a constant"),
        tr("Root mean square error"),
        tr("Bias"),
        "R²",
    ]
    note = tr(
        "In percentage points, over {count:,} samples in {folds} folds. Each was predicted by a model "
        "trained without its group. A rare class has a small error in any map, so compare with the constant.",
        count=len(error.reference),
        folds=error.fold_count,
    )
    x_label = tr("Reference cover (%)") if error.is_measured else tr("Cover of the synthetic mixture (%)")
    plots = [
        Plot(
            item.name,
            partial(render_scatter_png, reference, predicted, len(classes)),
            x_label,
            tr("Predicted cover (%)"),
        )
        for item, reference, predicted in zip(classes, error.reference.T, error.predicted.T)
    ]
    table = Table(tr("Error of cover"), header, rows, note, in_log=True, max_rows=len(rows))
    return [table, Figure(plots[:MAX_PLOTTED_CLASSES])]


def _build_methods_table(methods: Sequence[MethodScore]) -> Table:
    labels = {
        REFERENCE_SOURCE: tr("Regression on the reference cover"),
        MIXTURE_SOURCE: tr("Regression on mixtures of pure samples"),
        LIBRARY_SOURCE: tr("Regression on mixtures of the library"),
        COUNTED_SOURCE: tr("Fine map, counted per pixel"),
    }
    rows: Rows = [
        [
            labels[item.source],
            ", ".join(item.inputs),
            _format_points(item.mean_absolute_error),
            format_percent(item.weight),
        ]
        for item in methods
    ]
    header = [tr("Method"), tr("Other inputs"), tr("Mean absolute error"), tr("Weight in the map")]
    note = tr("These scores selected the model, so they do not estimate the map's accuracy.")
    return Table(tr("Methods by cross-validation"), header, rows, note, in_log=True)
