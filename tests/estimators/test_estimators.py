import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from hyperveg.core.api import Run
from hyperveg.core.estimators.forest import ForestClassifier
from hyperveg.core.estimators.svm import SvmClassifier
from hyperveg.core.estimators.temperature import TemperatureScaling

pytestmark = pytest.mark.smoke


def create_dataset(class_count=4):
    X, y = make_classification(3000, 12, n_informative=6, n_classes=class_count, random_state=0)
    X = X.astype(np.float32)
    return X[:800], y[:800], X[800:], y[800:]


def test_forest_accuracy_matches_scikit_learn():
    X, y, X_test, y_test = create_dataset()
    expected = RandomForestClassifier(random_state=0).fit(X, y).score(X_test, y_test)
    actual = (ForestClassifier().fit(X, y, run=Run()).predict(X_test) == y_test).mean()
    assert actual == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("batch_size", [1, 100, 2**15])
def test_forest_probabilities_match_scalar_traversal(monkeypatch, batch_size):
    monkeypatch.setattr("hyperveg.core.estimators.voting.BATCH_SIZE", batch_size)
    X, y, X_test, _ = create_dataset()
    forest, expected = ForestClassifier(7).fit(X, y, run=Run()), np.zeros((200, 4))
    trees = forest.trees_
    for sample, probabilities in zip(X_test, expected):
        for start in trees.starts[:-1]:
            node = start
            while trees.left[node] >= 0:
                children = trees.left if sample[trees.feature[node]] <= trees.threshold[node] else trees.right
                node = start + children[node]
            probabilities[trees.vote[node]] += 1 / 7
    np.testing.assert_allclose(forest.predict_proba(X_test[:200]), expected, atol=1e-6)


def test_forest_sends_equal_values_left_and_nan_right():
    stump_and_leaf = {
        "starts": [0, 3, 4],
        "left": [1, -1, -1, -1],
        "right": [2, -1, -1, -1],
        "feature": [1, 0, 0, 0],
        "threshold": [0.5, 0, 0, 0],
        "vote": [0, 0, 1, 2],
        "class_count": 3,
        "importance": [0.0, 1.0],
    }
    forest = ForestClassifier.from_arrays(stump_and_leaf, feature_count=2)
    X = np.asfortranarray([[9, 0.5], [0, 0.51], [0, np.nan]], np.float32)
    assert forest.predict_proba(X).tolist() == [[0.5, 0, 0.5], [0, 0.5, 0.5], [0, 0.5, 0.5]]
    assert forest.predict(X[:0]).shape == (0,)


@pytest.mark.parametrize("tree_count", [1, 2, 10, 101])
def test_forest_early_stopping_keeps_majority_class(tree_count):
    X, y, X_test, _ = create_dataset()
    forest = ForestClassifier(tree_count).fit(X, y, run=Run())
    np.testing.assert_array_equal(forest.predict(X_test), forest.predict_proba(X_test).argmax(axis=1))


def test_forest_is_invariant_to_tiny_units():
    X, y, X_test, _ = create_dataset()
    predictions = [
        ForestClassifier(9).fit(X * unit, y, run=Run()).predict(X_test * unit)
        for unit in np.float32([1, 2**-40])
    ]
    np.testing.assert_array_equal(*predictions)


@pytest.mark.parametrize("class_count", [2, 4])
def test_svm_predictions_match_scikit_learn(class_count):
    X, y, X_test, _ = create_dataset(class_count)
    scaler = StandardScaler().fit(X)
    machine = SVC(C=30, gamma=1 / 12).fit(scaler.transform(X), y)
    # scikit-learn flips libsvm's signs when there are two classes.
    sign, scale = -1 if class_count == 2 else 1, 12**-0.5
    arrays = {
        "mean": scaler.mean_,
        "scale": scale / scaler.scale_,
        "support": machine.support_vectors_ * scale,
        "support_class": y[machine.support_],
        "coefficients": sign * machine.dual_coef_,
        "intercepts": sign * machine.intercept_,
    }
    expected = machine.predict(scaler.transform(X_test))
    probabilities = SvmClassifier.from_arrays(arrays, feature_count=12).predict_proba(X_test)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1, atol=1e-5)
    # Where the pairwise votes tie, scikit-learn takes the lowest class.
    assert (probabilities.argmax(axis=1) == expected).mean() > (0.999 if class_count == 2 else 0.96)


@pytest.mark.parametrize("expected", [0.4, 3])
def test_temperature_scaling_recovers_generating_temperature(expected):
    rng = np.random.RandomState(0)
    logits = rng.normal(size=(20_000, 3))
    y = (expected * logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
    calibrator = TemperatureScaling().fit(softmax(logits, axis=1), y, run=Run())
    assert calibrator.inverse_temperature_ == pytest.approx(expected, rel=0.05)
