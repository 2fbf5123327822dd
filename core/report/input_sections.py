"""Report elements that say which inputs and which wavelengths identify each class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..assessment.spectral_ranges import ClassSpectra, SpectralRange
from ..i18n import tr
from ..model.selection_summary import InputContribution
from ..raster.legend import MapClass
from .elements import Element, Table, Text
from .feature_sections import build_spectra_figure
from .formatting import Cell, Rows, format_percent, format_percentage_points

MIN_NAMED_GAIN = 0.03  # in recall
MIN_NAMED_F1, MIN_RELATIVE_F1, MAX_NAMED_RANGES = 0.3, 0.9, 3


def build_input_elements(
    classes: Sequence[MapClass], spectra: ClassSpectra, inputs: Sequence[InputContribution]
) -> list[Element]:
    """Return the summary by class, the class spectra, and the tables behind the summary."""
    inputs = inputs[::-1]  # The finer image comes first.
    used_inputs = [item for item in inputs if item.is_used]
    header = [
        tr("Class"),
        tr("Most informative wavelengths"),
        *[tr("Other inputs that help")] * bool(used_inputs),
    ]
    rows: Rows = [
        [
            _format_class(item),
            _name_best_ranges(spectra, index),
            *[_name_helpful_inputs(used_inputs, index)] * bool(used_inputs),
        ]
        for index, item in enumerate(classes)
    ]
    elements: list[Element] = [Table(tr("What identifies each class"), header, rows, in_log=True)]
    if unused_labels := [item.label for item in inputs if not item.is_used]:
        text = tr("Not used, for lack of a significant gain: {names}.", names=", ".join(unused_labels))
        elements.append(Text(text, in_log=True))
    figure = build_spectra_figure(classes, spectra.bands, spectra.means, spectra.standard_deviations)
    elements.append(replace(figure, note=tr("The spectra of each class's training pixels.")))
    elements.append(_build_ranges_table(classes, spectra.ranges))
    return elements + ([_build_inputs_table(classes, inputs)] if inputs else [])


def _format_class(item: MapClass) -> Cell:
    return Cell(item.name, item.name, swatch=item.color)


def _name_best_ranges(spectra: ClassSpectra, class_index: int) -> str:
    ranges, min_f1 = spectra.ranges, max(MIN_NAMED_F1, spectra.chance_f1[class_index])
    scores = np.array([item.f1[class_index] for item in ranges])
    if np.isnan(scores).all():
        return tr("not scored")
    indices = np.argsort(-scores, kind="stable")
    indices = indices[scores[indices] >= max(min_f1, MIN_RELATIVE_F1 * scores.max())]
    if len(indices) > max(MAX_NAMED_RANGES, 0.7 * len(ranges)):
        return tr("most ranges, about equally")
    names = [_describe_range(ranges[index])[0] for index in indices[:MAX_NAMED_RANGES]]
    return ", ".join(names) or tr("no range by itself")


def _name_helpful_inputs(inputs: Sequence[InputContribution], class_index: int) -> str:
    gains = sorted(((item.recall_gain[class_index], item.label) for item in inputs), reverse=True)
    return ", ".join(
        tr("{name} ({gain:+.0f} points)", name=label, gain=100 * gain)
        for gain, label in gains
        if gain >= MIN_NAMED_GAIN
    )


def _describe_range(item: SpectralRange) -> tuple[str, str]:
    """Return the range's name, and what sets the reflectance of plants in it."""
    if not item.name:
        first, last = item.bands[0].number, item.bands[-1].number
        if first == last:
            return item.bands[0].name, ""
        return tr("bands {first}–{last}", first=first, last=last), ""
    return {
        "blue": (tr("blue"), tr("carotenoids and chlorophyll")),
        "green peak": (tr("green peak"), tr("leaf color and anthocyanins")),
        "red": (tr("red"), tr("chlorophyll absorption and bare ground")),
        "red edge": (tr("red edge"), tr("chlorophyll content and stress")),
        "near infrared": (tr("near infrared"), tr("leaf area and canopy structure")),
        "canopy water": (tr("canopy water"), tr("water absorption at 970 and 1200 nm")),
        "leaf water": (tr("leaf water"), tr("moisture of leaves and soil")),
        "dry matter": (tr("dry matter"), tr("cellulose, lignin, litter and soil minerals")),
        "thermal": (tr("thermal"), tr("surface temperature")),
    }[item.name]


def _build_ranges_table(classes: Sequence[MapClass], ranges: Sequence[SpectralRange]) -> Table:
    header, definitions = [tr("Class")], []
    for item in ranges:
        name, cause = _describe_range(item)
        header.append(name)
        if cause:
            limits = dict.fromkeys(f"{item.bands[index].wavelength:.0f}" for index in (0, -1))
            definitions.append(
                tr("{name} ({range} nm): {cause}", name=name, range="–".join(limits), cause=cause)
            )
    rows: Rows = [
        [_format_class(item), *(format_percent(part.f1[index]).with_shade(part.f1[index]) for part in ranges)]
        for index, item in enumerate(classes)
    ]
    note = tr(
        "The cross-validated F1 score of a linear classifier that reads only that range of the sampled "
        "pixels. The map combines all ranges."
    )
    if definitions:
        note += " " + tr("What each range responds to: {definitions}.", definitions="; ".join(definitions))
    return Table(tr("How well each range identifies a class by itself"), header, rows, note)


def _build_inputs_table(classes: Sequence[MapClass], inputs: Sequence[InputContribution]) -> Table:
    labels = [item.label if item.is_used else tr("{name} (not used)", name=item.label) for item in inputs]
    rows: Rows = [
        [_format_class(item), *(format_percentage_points(part.recall_gain[index]) for part in inputs)]
        for index, item in enumerate(classes)
    ]
    note = tr(
        "The change in the share of a class that cross-validation maps correctly, in percentage points, when "
        "the input is added to those that are used. With few samples, small changes are noise."
    )
    return Table(tr("What each input adds"), [tr("Class"), *labels], rows, note)
