import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from hyperveg.core.search import sklearn_tree

pytestmark = pytest.mark.smoke


@pytest.mark.parametrize("arguments_changed", [False, True])
def test_grow_tree_matches_decision_tree_classifier(create_problem, monkeypatch, arguments_changed):
    if arguments_changed:
        monkeypatch.setattr(sklearn_tree, "_NO_CONSTRAINTS", [None] * 9)
    else:
        # The private API must work on the installed version.
        monkeypatch.delattr(sklearn_tree, "DecisionTreeClassifier")
    problem = create_problem()
    weights = np.arange(150.0) % 3
    tree = sklearn_tree.grow_tree(problem.features, problem.labels, weights, 4, np.random.RandomState(5))
    estimator = DecisionTreeClassifier(max_features="sqrt", random_state=5)
    expected = estimator.fit(problem.features, problem.labels, sample_weight=weights).tree_
    for field in ("feature", "threshold", "children_left", "value"):
        np.testing.assert_array_equal(getattr(tree, field), getattr(expected, field))
