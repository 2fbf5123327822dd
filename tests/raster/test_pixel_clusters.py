import numpy as np

from hyperveg.core.raster.grid import PixelIndices, Window
from hyperveg.core.raster.pixel_clusters import split_into_clusters


def list_cluster_windows(windows, halo):
    pixels = PixelIndices(*np.hstack([window.to_pixels() for window in windows]))
    clusters = split_into_clusters(pixels, halo)
    assert sorted(np.concatenate(clusters)) == list(range(len(pixels.rows)))
    return sorted(pixels.select(cluster).get_bounding_window() for cluster in clusters)


def test_split_into_clusters_separates_distant_polygons_and_joins_close_ones():
    windows = [Window(0, 0, 30, 30), Window(0, 50, 30, 30), Window(20, 700, 5, 5), Window(600, 10, 30, 30)]
    assert list_cluster_windows(windows, 20) == [Window(0, 0, 30, 80), *windows[2:]]


def test_split_into_clusters_keeps_dense_pixels_together():
    assert list_cluster_windows([Window(5, 7, 300, 300)], 0) == [Window(5, 7, 300, 300)]
