"""The report of `apply_model`."""

from __future__ import annotations

from functools import partial

from ..i18n import tr
from ..results.applied_model import AppliedModelResult
from ..transfer.unit_check import SpectraCheck
from .elements import Element, Figure, Plot, Report, Section, Table, Text
from .feature_sections import get_band_axis
from .formatting import Rows, format_number
from .map_sections import build_areas_table, build_maps_figure
from .plots import SERIES_COLORS, Line, render_lines_png


def build_applied_model_report(result: AppliedModelResult) -> Report:
    summary = tr(
        "Mapped {pixels:,} pixels with the model '{model}'. The accuracy on this scene is unknown: measure "
        "it with local samples and Accuracy assessment.",
        pixels=sum(result.pixels.values()),
        model=result.settings["model"],
    )
    rows: Rows = [
        [
            match.key,
            match.layer,
            format_number(len(match.bands.weights)),
            " ".join(match.list_steps()) or tr("none"),
        ]
        for match in result.matches
    ]
    header = [tr("Parameter"), tr("Layer"), tr("Bands used"), tr("Adaptation")]
    map_figure = build_maps_figure({result.settings["input"]: result}, result.classes)
    sections = [
        Section(tr("Map"), [map_figure, build_areas_table(result, result.classes)]),
        Section(
            tr("Comparison with the training scene"),
            [Table(tr("Inputs"), header, rows), *_build_spectra_elements(result.spectra_check)],
        ),
    ]
    return Report(tr("Vegetation map"), summary, sections, result.settings)


def _build_spectra_elements(check: SpectraCheck | None) -> list[Element]:
    if not check:
        return [
            Text(tr("The model holds no training spectra, so only the magnitude of the values was checked."))
        ]
    x, label = get_band_axis(check.bands)
    lines = [Line(x, mean, color, std) for mean, std, color in zip(check.means, check.stds, SERIES_COLORS)]
    plot = Plot(tr("Mean and standard deviation"), partial(render_lines_png, lines), label, tr("Value"))
    description = tr(
        "Spectra of similar shape are {factor:.2f} times as bright as in training, and the closest differ by "
        "{error:.0f} %.",
        factor=check.comparison.factor,
        error=100 * check.comparison.error,
    )
    legend = list(zip((tr("Training spectra"), tr("This scene")), SERIES_COLORS))
    note = tr("The curves also differ where the scene has other proportions of cover than the samples.")
    return [Text(description, in_log=True), Figure([plot], legend, note)]
