import numpy as np
import pytest
from osgeo import ogr, osr
from support import create_crs, create_layer, format_box, format_point

from hyperveg.core.api import Run, split_samples
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries

FIELD_OFFSETS = [(0, 0), (0, 5), (1, 10), (5, 1), (6, 6), (5, 11)]


def load_samples(rows, **options):
    return load_labeled_geometries(create_layer(rows, **options), Run())


def list_partition(samples):
    """Return the set of feature ids of each group, sorted."""
    ids = np.array([geometry.feature.id for geometry in samples.geometries])
    return sorted(sorted(ids[samples.groups == group].tolist()) for group in np.unique(samples.groups))


def create_clustered_rows(format_geometry):
    """Return six samples in each of nine fields that are 40 pixels apart."""
    return [
        (format_geometry(40 * row + row_offset, 40 * col + col_offset), "abc"[(row + col) % 3])
        for row, col in np.ndindex(3, 3)
        for row_offset, col_offset in FIELD_OFFSETS
    ]


def format_small_box(row, col):
    return format_box(row, col, 3, 3)


@pytest.mark.parametrize("format_geometry", [format_point, format_small_box])
def test_clustered_samples_are_grouped_by_field(format_geometry):
    samples = load_samples(create_clustered_rows(format_geometry))
    assert list_partition(samples) == np.arange(1, 55).reshape(9, 6).tolist()
    assert (samples.grouping, samples.within_field_keys) == ("clustered", set())


@pytest.mark.parametrize("seed", range(3))
def test_split_samples_keeps_the_polygons_of_a_field_on_one_side(seed):
    sides = split_samples(create_layer(create_clustered_rows(format_small_box)), seed=seed)
    training_fields, validation_fields = ({(feature_id - 1) // 6 for feature_id in side} for side in sides)
    assert validation_fields == set(range(9)) - training_fields != set()


def test_groups_are_the_same_in_degrees():
    transformation = osr.CoordinateTransformation(create_crs(), create_crs("EPSG:4326"))
    rows = []
    for wkt, label in create_clustered_rows(format_small_box):
        geometry = ogr.CreateGeometryFromWkt(wkt)
        geometry.Transform(transformation)
        rows.append((geometry.ExportToWkt(), label))
    samples = load_samples(rows, wkt=create_crs("EPSG:4326").ExportToWkt())
    assert list_partition(samples) == np.arange(1, 55).reshape(9, 6).tolist()


@pytest.mark.parametrize("row_spacing", [7, 70])
def test_plots_210_meters_apart_stay_separate(row_spacing):
    rows = [(format_point(row_spacing * row, 7 * col), "abc"[row]) for row, col in np.ndindex(3, 8)]
    samples = load_samples(rows)
    assert (len(set(samples.groups)), samples.within_field_keys) == (24, set())


def test_random_points_stay_mostly_separate():
    positions = np.random.RandomState(0).uniform(0, 120, (300, 2))
    samples = load_samples(
        [(format_point(row, col), int(row // 30 + col // 30) % 3) for row, col in positions]
    )
    assert samples.grouping == "spread"
    assert len(set(samples.groups)) > 250


def test_adjacent_polygons_are_joined_unless_another_class_lies_between():
    labels = "aabab" + "babba"
    rows = [
        (format_box(4 * (index // 5), 40 * (index // 5) + 4 * (index % 5), 4, 4), label)
        for index, label in enumerate(labels)
    ]
    assert list_partition(load_samples(rows)) == [[1, 2], [3], [4], [5], [6], [7], [8, 9], [10]]


def test_repeated_points_are_one_group():
    rows = [
        (format_point(*position), label)
        for position, label in [((0, 0), "a"), ((0, 0), "a"), ((9, 50), "b"), ((0, 90), "a")]
    ]
    assert list_partition(load_samples(rows)) == [[1, 2], [3], [4]]


def test_group_field_values_override_patches():
    rows = [(*row, index) for index, row in enumerate(create_clustered_rows(format_small_box))]
    samples = load_samples(rows)
    assert (len(set(samples.groups)), samples.grouping) == (54, "group_field")


def test_a_single_patch_is_split_into_contiguous_blocks():
    rows = create_clustered_rows(format_small_box) + [
        (format_box(130, 4 * col, 3, 3), "d") for col in range(8)
    ]
    samples = load_samples(rows)
    assert list_partition(samples)[9:] == [[55, 56], [57, 58], [59, 60], [61, 62]]
    assert samples.within_field_keys == {"d"}


@pytest.mark.parametrize(
    ("wkt", "area"),
    [
        ("POLYGON ((0 0, 80 0, 80 20, 0 20, 0 0), (10 5, 70 5, 70 15, 10 15, 10 5))", 1000),
        ("POLYGON ((0 0, 80 20, 80 0, 0 20, 0 0))", 800),
    ],
)
def test_split_samples_cuts_the_only_polygon_of_a_class(wkt, area):
    sides = split_samples(create_layer([(wkt, "a")]))
    training, validation = ([ogr.CreateGeometryFromWkb(block) for block in side[1]] for side in sides)
    assert len(training) == len(validation) == 2
    assert sum(block.Area() for block in training + validation) == pytest.approx(area)
    assert all(first.Intersection(second).Area() == 0 for first in training for second in validation)


@pytest.mark.parametrize(
    "row",
    [
        (format_point(0, 0), "a"),
        ("POLYGON ((0 0, 5 5, 9 9, 0 0))", "a"),
        (format_box(0, 0, 9, 9), "a", "farm"),
    ],
)
def test_a_point_a_polygon_without_area_and_a_group_field_value_are_not_split(row):
    samples = load_samples([row])
    assert (samples.groups.tolist(), samples.within_field_keys) == ([0], set())
