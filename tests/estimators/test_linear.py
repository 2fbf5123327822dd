import numpy as np
import pytest
from scipy.special import softmax
from sklearn.datasets import make_classification
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances

from hyperveg.core.estimators.linear import ClassMoments, solve_lda, solve_ridge
from hyperveg.core.estimators.nystroem import NystroemMap

pytestmark = pytest.mark.smoke

X, Y = make_classification(
    400, 8, n_informative=8, n_redundant=0, n_classes=3, weights=[0.6, 0.3], random_state=0
)
X = X.astype(np.float32)


def compute_merged_moments():
    return ClassMoments.merge([ClassMoments.from_samples(X[part], Y[part], 3) for part in np.s_[:50, 50:]])


@pytest.mark.parametrize("alpha", [0.01, 300])
def test_solve_ridge_matches_scikit_learn(alpha):
    expected = Ridge(alpha).fit(X, np.eye(3)[Y]).predict(X)
    np.testing.assert_allclose(
        solve_ridge(compute_merged_moments(), alpha).decision_function(X), expected, atol=1e-4
    )


@pytest.mark.parametrize("shrinkage", [0, 0.3])
def test_solve_lda_matches_scikit_learn(shrinkage):
    class ShrunkCovariance:
        def fit(self, samples):
            self.covariance_ = np.cov(samples.T, bias=True) * (1 + shrinkage * np.eye(8))

    expected = LinearDiscriminantAnalysis("lsqr", covariance_estimator=ShrunkCovariance()).fit(X, Y)
    actual = softmax(solve_lda(compute_merged_moments(), shrinkage).decision_function(X), axis=1)
    np.testing.assert_allclose(actual, expected.predict_proba(X), atol=1e-4)


def test_nystroem_map_matches_scikit_learn():
    oracle = Nystroem(gamma=0.02, n_components=60, random_state=0).fit(X)
    expected, actual = oracle.transform(X), NystroemMap(oracle.components_, 0.02).transform(X)
    np.testing.assert_allclose(actual @ actual.T, expected @ expected.T, atol=1e-3)


def test_nystroem_map_reproduces_exponential_kernel_at_repeated_landmarks():
    landmarks = X[np.arange(60) % 40]
    actual = NystroemMap(landmarks, 0.2, power=1).transform(landmarks)
    np.testing.assert_allclose(actual @ actual.T, np.exp(-0.2 * pairwise_distances(landmarks)), atol=0.01)
