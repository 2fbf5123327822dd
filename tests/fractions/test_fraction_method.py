import numpy as np
import pytest
from osgeo import ogr
from scipy.optimize import minimize
from support import NORTH, UTM, WEST, create_layer, format_box

from hyperveg.core.api import Run
from hyperveg.core.fractions.cover_error import CoverError
from hyperveg.core.fractions.mixtures import draw_mixtures
from hyperveg.core.fractions.polygon_cover import compute_class_areas
from hyperveg.core.fractions.regressor import fit_regressors, project_onto_simplex
from hyperveg.core.fractions.selection import HeldOutCover
from hyperveg.core.fractions.training import Configuration
from hyperveg.core.model.candidates import Candidate
from hyperveg.core.raster.grid import Grid
from hyperveg.core.samples.labeled_geometries import load_labeled_geometries


def test_project_onto_simplex_matches_constrained_least_squares():
    values = np.random.RandomState(0).normal(0.3, 0.6, (4, 10))
    constraint = {"type": "eq", "fun": lambda x: x.sum() - 1}
    for actual, column in zip(project_onto_simplex(values).T, values.T):
        expected = minimize(
            lambda x, y: ((x - y) ** 2).sum(),
            np.full(4, 0.25),
            (column,),
            bounds=[(0, 1)] * 4,
            constraints=constraint,
            tol=1e-12,
        )
        np.testing.assert_allclose(actual, expected.x, atol=1e-5)


def test_draw_mixtures_balances_classes_and_uses_only_given_rows():
    rows, labels = np.arange(100, 200), np.repeat([5, 0], [3, 97])
    mixtures = draw_mixtures(rows, labels, 4000, np.random.RandomState(0))
    assert set(mixtures.indices.ravel()) == set(rows)
    np.testing.assert_allclose(mixtures.weights.sum(axis=1), 1, atol=1e-6)
    assert mixtures.mix(np.arange(200)[:, None] < 103).mean() == pytest.approx(0.5, abs=0.02)


def test_linear_regressor_is_exact_on_noise_free_mixtures():
    rng = np.random.RandomState(0)
    spectra, expected = rng.uniform(size=(4, 30)).astype(np.float32), rng.dirichlet(np.ones(4), 50)
    mixtures = draw_mixtures(np.arange(4), np.arange(4), 200, rng)
    (regressor,) = fit_regressors(
        mixtures.mix(spectra), mixtures.mix(np.eye(4)), np.ones(30), None, [1e-6], rng
    )
    np.testing.assert_allclose(regressor.predict(expected @ spectra), expected, atol=1e-5)


def test_kernel_regressor_matches_exact_kernel_ridge():
    rng = np.random.RandomState(0)
    X, X_test = rng.normal(size=(2, 60, 4)).astype(np.float32)
    y = 0.5 + 0.2 * np.sin(X[:, 0])
    (regressor,) = fit_regressors(X, np.column_stack([y, 1 - y]), np.ones(4), 0.3, [0.2], rng)
    kernel, test_kernel = (np.exp(-0.3 * ((A[:, None] - X) ** 2).sum(axis=2)) for A in (X, X_test))
    # The bordered system leaves the intercept unpenalized.
    system = np.block([[kernel + 0.2 * np.eye(60), np.ones((60, 1))], [np.ones(60), 0]])
    *weights, intercept = np.linalg.solve(system, [*y, 0])
    np.testing.assert_allclose(regressor.predict(X_test)[:, 0], test_kernel @ weights + intercept, atol=1e-3)


def test_compute_class_areas_matches_geometric_intersection():
    circle = ogr.CreateGeometryFromWkt(f"POINT ({WEST + 71} {NORTH - 64})").Buffer(47)
    rest = ogr.CreateGeometryFromWkt(format_box(0.3, 0, 4, 4.6)).Difference(circle)
    samples = load_labeled_geometries(
        create_layer([(circle.ExportToWkt(), 1), (rest.ExportToWkt(), 2)]), Run()
    )
    grid = Grid((WEST, 30, 0, NORTH, 0, -30), 5, 5, UTM)
    pixels = grid.window.to_pixels()
    boxes = [ogr.CreateGeometryFromWkt(format_box(row, col, 1, 1)) for row, col in zip(*pixels)]
    expected = [[box.Intersection(shape).Buffer(0).Area() / 900 for shape in (circle, rest)] for box in boxes]
    np.testing.assert_allclose(compute_class_areas(samples, grid, pixels), expected, atol=0.035)


def test_cover_error_matches_worked_example():
    reference, predicted = (np.column_stack([x, np.subtract(1, x)]) for x in ([0, 0.5, 1], [0.1, 0.5, 0.6]))
    error = CoverError.from_predictions(
        predicted, reference, np.array([1, 2, 1]), np.arange(3), True, 3, 0, Run()
    )
    record = error.get_record(0)
    assert np.isnan(record.pop("mean_absolute_error_interval")).all()
    expected = [0.125, (0.17 / 4) ** 0.5, -0.075, 1 - 0.17 / 0.5, 0.25, 0.5]
    assert list(record.values()) == pytest.approx(expected)


def test_predict_nested_never_selects_on_the_scored_fold():
    configurations = [Configuration("source", Candidate(name, ()), 1) for name in "ab"]
    # Each configuration is perfect on one fold and wrong on the other.
    predictions = np.eye(2)[[[0, 1], [1, 0]]]
    held_out = HeldOutCover(configurations, predictions, None, np.eye(2)[[0, 0]], np.ones(2), np.arange(2))
    assert held_out.predict_nested().tolist() == [[0, 1], [0, 1]]
