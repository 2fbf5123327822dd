import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.datasets import make_classification
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from hyperveg.core.api import Run
from hyperveg.core.estimators.network import NeuralNetwork, compute_gradient

pytestmark = pytest.mark.smoke

X, Y = make_classification(2400, 10, n_informative=6, n_classes=4, shift=50, scale=None, random_state=0)
X = X.astype(np.float32)


@pytest.fixture(scope="module")
def oracle():
    return make_pipeline(
        StandardScaler(), MLPClassifier((64,), learning_rate_init=0.01, tol=0.01, random_state=0)
    ).fit(X[:800], Y[:800])


def test_network_accuracy_matches_scikit_learn(oracle):
    network = NeuralNetwork().fit(X[:800], Y[:800], run=Run())
    assert (network.predict(X[800:]) == Y[800:]).mean() == pytest.approx(
        oracle.score(X[800:], Y[800:]), abs=0.03
    )


def test_network_probabilities_match_scikit_learn_with_its_weights(oracle):
    scaler, perceptron = oracle
    arrays = {
        "hidden_weights": perceptron.coefs_[0].T,
        "hidden_biases": perceptron.intercepts_[0],
        "gap_weights": np.zeros((64, 10)),
        "output_weights": perceptron.coefs_[1].T,
        "output_biases": perceptron.intercepts_[1],
    }
    actual = NeuralNetwork.from_arrays(arrays, feature_count=10).predict_proba(scaler.transform(X))
    np.testing.assert_allclose(actual, oracle.predict_proba(X), atol=1e-5)


def test_compute_gradient_matches_finite_differences():
    rng = np.random.RandomState(0)
    inputs, labels, vector = rng.normal(size=(30, 3)), np.arange(30) % 2, rng.normal(size=26)

    def unpack(vector):
        return [vector[:12].reshape(3, 4), vector[12:16], vector[16:24].reshape(4, 2), vector[24:]]

    def compute_loss(vector):
        hidden_weights, hidden_biases, weights, biases = unpack(vector)
        hidden = np.maximum(inputs @ hidden_weights + hidden_biases, 0)
        return log_loss(labels, softmax(hidden @ weights + biases, axis=1))

    actual = compute_gradient(unpack(vector), inputs, np.eye(2)[labels])
    np.testing.assert_allclose(actual, approx_fprime(vector, compute_loss), atol=1e-5)


def test_network_learns_probabilities_of_gaps():
    values = np.float32(np.tile([1000, 1002, 1001, np.nan], 50))[:, None]
    expected = np.array([[0.9, 0.1], [0.9, 0.1], [0.9, 0.1], [0.2, 0.8]])
    network = NeuralNetwork(step_count=200).fit(values, np.tile(expected, (50, 1)), run=Run())
    np.testing.assert_allclose(network.predict_proba(values[:4]), expected, atol=0.08)


def test_network_probabilities_do_not_depend_on_batch():
    network = NeuralNetwork(step_count=20).fit(X, Y, run=Run())
    parts = [network.predict_proba(part) for part in np.split(X, [1, 8, 1700])]
    np.testing.assert_array_equal(np.concatenate(parts), network.predict_proba(X))
