"""Each grid is 100 x 50 pixels. Ground lengths are textbook values for the WGS 84 ellipsoid."""

import math

import numpy as np
import pytest

from hyperveg.core.raster.crs import convert_epsg_to_wkt
from hyperveg.core.raster.grid import Grid
from hyperveg.core.report.elements import Figure, Report, Section
from hyperveg.core.report.html import render_html
from hyperveg.core.report.map_frame import build_map_plot

PREVIEW = np.arange(2, dtype=np.uint8)[:, None]
MERCATOR_Y_AT_60_DEGREES = 8_399_737.89


def build_plot(crs, center, pixel_size, degrees=0, row_sign=-1):
    cos, sin = (pixel_size * function(math.radians(degrees)) for function in (math.cos, math.sin))
    x_by_row, y_by_row = -row_sign * sin, row_sign * cos
    x, y = center[0] - 50 * cos - 25 * x_by_row, center[1] - 50 * sin - 25 * y_by_row
    wkt = convert_epsg_to_wkt(crs) if isinstance(crs, int) else crs
    return build_map_plot("map", bytes, PREVIEW, Grid((x, cos, x_by_row, y, sin, y_by_row), 50, 100, wkt))


def render_page(plot):
    return render_html(Report("", "", [Section("", [Figure([plot])])], {}), [], [])


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("crs", "center", "pixel_size", "width", "height", "label", "bar_meters"),
    [
        (32633, (500_000, 5_800_000), 30, 3000 / 0.9996, 1500 / 0.9996, "1 km", 1000),
        (4326, (10, 60), 0.01, 55_800, 111_412 / 2, "20 km", 20_000),
        (4326, (179.999, 0), 0.01, 111_319, 110_574 / 2, "20 km", 20_000),
        (3857, (0, MERCATOR_Y_AT_60_DEGREES), 30, 1503.8, 750.6, "500 m", 500),
        (2263, (984_250, 200_000), 10, 304.8, 152.4, "100 m", 100),  # in US survey feet
        ('LOCAL_CS["site",UNIT["metre",1]]', (0, 0), 0.01, 1, 0.5, "0.2 m", 0.2),
    ],
)
def test_build_map_plot_measures_ground_distance(crs, center, pixel_size, width, height, label, bar_meters):
    plot = build_plot(crs, center, pixel_size)
    assert plot.frame.bar_label == label
    assert plot.frame.bar_fraction == pytest.approx(bar_meters / width, rel=3e-4)
    assert plot.frame.aspect_ratio == pytest.approx(width / height, rel=3e-4)
    assert f'class="bar" style="width: {100 * plot.frame.bar_fraction:.2f}%"' in render_page(plot)


def test_build_map_plot_omits_scale_bar_and_north_without_crs():
    page = render_page(build_plot("", (0, 0), 1))
    assert "<img" in page
    assert 'class="bar"' not in page
    assert 'class="north"' not in page


@pytest.mark.parametrize(("row_sign", "expected_rows"), [(-1, b"\0\1"), (1, b"\1\0")])
def test_build_map_plot_orients_rotated_and_south_up_grids(row_sign, expected_rows):
    # The picture's right points 30 degrees north of east, so north is 30 degrees right of up.
    plot = build_plot(32633, (500_000, 5_800_000), 30, 30, row_sign)
    assert plot.frame.north_degrees == pytest.approx(30, abs=0.01)
    assert plot.render() == expected_rows
