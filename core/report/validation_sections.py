"""The groups of a split or of cross-validation, and what the accuracy on them describes."""

from __future__ import annotations

from functools import partial

import numpy as np

from ..assessment.accuracy import AccuracyEstimate
from ..i18n import tr
from ..samples.validation_design import GroupLayout, ValidationDesign
from .elements import Element, Figure, Plot, Text
from .plots import encode_png

PLOT_SIDE_INCHES = 4.5


def format_accuracy_scope(accuracy: AccuracyEstimate) -> str:
    """Return the sentences that say which part of the map the accuracy describes; empty if unknown."""
    if not (design := accuracy.design):
        return ""
    scopes = {
        "clustered": tr(
            "The samples are clustered, so whole patches were held out: the accuracy describes patches "
            "without training samples."
        ),
        "spread": tr(
            "The samples are spread out, so the accuracy describes locations among them, which may lie in "
            "sampled patches."
        ),
        "group_field": tr("The accuracy describes GROUP_FIELD groups without training samples."),
        None: tr("The accuracy describes locations like those of the validation layer."),
    }
    is_all_within_field = len(accuracy.within_field_names) == accuracy.coverage[0]
    sentences = [] if is_all_within_field else [scopes[design.grouping]]
    if accuracy.within_field_names:
        sentences.append(
            tr(
                "These classes form one patch each, so their accuracy is within-field and overstates that on "
                "other fields: {names}.",
                names=", ".join(accuracy.within_field_names),
            )
        )
    if design.is_map_extrapolated:
        sentences.append(
            tr(
                "Most of the map is much farther from the training samples than the scored pixels are, and "
                "may be less accurate."
            )
        )
    return " ".join(sentences)


def build_group_elements(design: ValidationDesign | None) -> list[Element]:
    if not design:
        return []
    layouts = {tr("Training groups"): design.training_layout, tr("Scored groups"): design.validation_layout}
    plots = [
        Plot(title, partial(_render_groups_png, layout, design))
        for title, layout in layouts.items()
        if layout.rings
    ]
    distances = tr(
        "The median distance to the nearest training pixel is {validation:.0f} pixels from a scored pixel, "
        "and {map:.0f} pixels from a map pixel.",
        validation=design.validation_distance,
        map=design.map_distance,
    )
    note = tr(
        "Where the samples lie in the map's extent. Lines join the samples of one group, which is never "
        "split between training and scoring."
    )
    return [Figure(plots, list(design.legend.values()), note), Text(distances, in_log=True)]


def _render_groups_png(layout: GroupLayout, design: ValidationDesign) -> bytes:
    """Draw each sample in its class color, with a line to the center of its group."""
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.figure import Figure as MatplotlibFigure

    height, width = design.grid_shape
    size = PLOT_SIDE_INCHES * np.maximum(np.array([width, height]) / max(width, height), 0.02)
    axes = MatplotlibFigure(tuple(size)).add_axes((0.002, 0.002, 0.996, 0.996), facecolor="#f6f6f6")
    colors = [design.legend[key][1] for key in layout.class_keys]
    centers = np.array([(ring.min(axis=0) + ring.max(axis=0)) / 2 for ring in layout.rings])
    _, groups, counts = np.unique(layout.groups, return_inverse=True, return_counts=True)
    group_centers = np.column_stack([np.bincount(groups, axis) / counts for axis in centers.T])
    axes.add_collection(PolyCollection(layout.rings, facecolors=colors, edgecolors="#333333", linewidths=0.2))
    # Markers keep points and tiny polygons visible.
    axes.scatter(centers[:, 0], centers[:, 1], s=np.clip(4000 / len(centers), 1, 12), c=colors, linewidths=0)
    segments = np.stack([centers, group_centers[groups]], axis=1)
    axes.add_collection(LineCollection(list(segments), colors="#111111", linewidths=0.6))
    axes.set(xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
    return encode_png(axes)
