import pytest
from support import create_layer, format_box


@pytest.mark.parametrize("seed", range(6))
def test_holdout_trains_class_on_its_only_uncontested_polygon(synthetic_scene, tmp_path, seed):
    rows = [row for row in synthetic_scene.rows if row[1] != "shrub"]
    contested = [(polygon, "shrub") for polygon, _ in rows[:8]]
    row, col, _ = next(origin for origin in synthetic_scene.polygon_origins if origin[2] == 2)
    training = create_layer([*rows, *contested, (format_box(row, col, 4, 4), "shrub")])
    _, mapped = synthetic_scene.classify(tmp_path, training=training, seed=seed)
    assert mapped[row, col] == 3
