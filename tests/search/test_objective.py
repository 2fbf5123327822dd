import numpy as np

from hyperveg.core.search.objective import Objective


def test_objective_caches_scores_and_skips_empty_mask():
    scored_masks = []

    def score_masks(masks):
        scored_masks.extend(masks.tolist())
        return np.full(len(masks), 0.5)

    objective = Objective(score_masks)
    fitness = objective(np.array([[0.9, 0.1], [0.6, 0.5], [0.2, 0.3]]))
    objective(np.array([[0.7, 0.0], [1.0, 1.0]]))
    assert scored_masks == [[True, False], [True, True]]
    assert fitness[0] == fitness[1] > fitness[2] == -1
    assert (objective.calls, objective.evaluations) == (5, 2)


def test_objective_copies_best_position_only_on_improvement():
    objective = Objective(lambda masks: np.full(len(masks), 0.5))
    positions = np.array([[0.9, 0.1]])
    objective(positions)
    positions[:] = [0.1, 0.9]
    objective(positions)
    assert objective.best_position.tolist() == [0.9, 0.1]


def test_objective_ranks_accuracy_above_feature_count():
    objective = Objective(lambda masks: 0.5 + masks.all(axis=1) / 1e6)
    objective(np.array([np.arange(5000) == 0, np.ones(5000)]))
    assert objective.best_mask.all()


def test_objective_accepts_empty_population():
    assert Objective(np.mean)(np.empty((0, 3))).shape == (0,)
