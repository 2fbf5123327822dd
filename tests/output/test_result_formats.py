"""The JSON and CSV outputs. The expected keys are those that HyperVeg 0.1.0 wrote."""

import csv
import json

import pytest
from support import NAMES, create_layer, format_point

from hyperveg.core import i18n
from hyperveg.core.api import (
    MapFiles,
    SearchSettings,
    assess_map,
    classify,
    compare_methods,
    map_vegetation,
    measure_separability,
)
from hyperveg.core.fractions.serialization import load_any_model

TRANSLATION_MARKER = "译"
METRICS = (
    "overall_accuracy kappa quantity_disagreement allocation_disagreement "
    "producers_accuracy users_accuracy f1"
)
ACCURACY = (
    f"{METRICS} class_names confusion_matrix intervals_95 undefined_bootstrap_replicates validation_pixels "
    "validation_groups classes_covered matched_by pairing left_out validation_design within_field_classes"
)
MAP = (
    f"method {ACCURACY} accuracy_is_search_score refitted_after_assessment classes feature_count "
    "cross_validation_folds selected_features search recipes chosen_recipes "
    "unclassified unclassified_percent suspect_samples settings warnings versions"
)
EXCLUDED_COUNTS = (
    "features_without_class_or_geometry samples_off_the_map pixels_with_conflicting_classes pixels_on_nodata"
)
SCENE = "input bands_used grid training validation_share samples_per_class training_pixels trees seed"
TEXTURE = (
    "texture_source texture_band windows directions measures distance levels range_min range_max symmetric "
    "average_directions"
)
SEARCH_SETTINGS = "population iterations time_limit fitness engine"
SEARCH = "score curve iterations calls evaluations engine seconds"
METHOD_COLUMNS = (
    "method,overall_accuracy,overall_accuracy_sd,kappa,kappa_sd,features,features_sd,evaluations,seconds,"
    "compared_with,gain,gain_low,gain_high,mcnemar_p,more_than_noise,accuracy_is_search_score,"
    "producers_accuracy crop,producers_accuracy grass,producers_accuracy shrub,"
    "users_accuracy crop,users_accuracy grass,users_accuracy shrub"
)
SEPARABILITY_COLUMNS = (
    "group,class_a,class_b,jm,jm_corrected,verdict,bhattacharyya,transformed_divergence,bands,"
    "pixels_a,pixels_b,shrinkage_a,shrinkage_b"
)
KEYS_BY_PATH = {
    "classify": MAP,
    "classify/search": SEARCH,
    "classify/settings": f"{SCENE} {TEXTURE} optimizer {SEARCH_SETTINGS}",
    "map": f"{MAP} input_contributions spectral_ranges",
    "map/confusion_matrix": "rows columns counts",
    "map/intervals_95": METRICS,
    "map/undefined_bootstrap_replicates": METRICS,
    "map/pairing": "name map_codes reference_labels",
    "map/left_out": f"{EXCLUDED_COUNTS} pixels_shared_with_training",
    "map/classes": "code name colour pixels hectares",
    "map/recipes": "recipe smoothing cross_validation weight",
    "map/suspect_samples": "feature_id labelled predicted share_wrong pixels found_by score",
    "map/settings": f"{SCENE} leave_unclassified",
    "assess": f"{ACCURACY} classes settings area_adjusted kappa_variance_if_simple_random warnings versions",
    "assess/left_out": f"{EXCLUDED_COUNTS} pixels_shared_with_training",
    "assess/settings": "input reference probability_sample seed",
    "assess/area_adjusted": f"{METRICS} area hectares margins_95 intervals_95 matrix",
    "assess/area_adjusted/margins_95": "overall_accuracy users_accuracy producers_accuracy area hectares",
    "compare": "methods differences settings warnings versions",
    "compare/methods/repeats": f"{ACCURACY} selected_features search",
    "compare/methods/repeats/search": SEARCH,
    "compare/differences": "first second gain low high mcnemar_p is_real",
    "compare/settings": f"{SCENE} {TEXTURE} {SEARCH_SETTINGS} repeats",
}


@pytest.fixture(scope="module")
def output_directory(tmp_path_factory):
    return tmp_path_factory.mktemp("results")


@pytest.fixture(scope="module", autouse=True)
def results(synthetic_scene, output_directory):
    """Run each workflow with a translator that marks all translated text."""
    search = SearchSettings(population=4, iterations=1, engine="scikit-learn")
    texture_scene = synthetic_scene.create_scene(
        texture_image=synthetic_scene.pan, finest=False, trees=3, samples_per_class=20
    )
    mislabeled = create_layer([(synthetic_scene.rows[0][0], "shrub"), *synthetic_scene.rows[1:]])
    points = create_layer(
        [
            (format_point(row - 1, col - 1), NAMES[label])
            for row, col, label in synthetic_scene.polygon_origins
        ]
    )
    files = MapFiles(
        output_directory / "map.tif",
        model=output_directory / "map.hvmodel",
        json=output_directory / "map.json",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(i18n, "_translate", lambda source: TRANSLATION_MARKER + source)
        return {
            "map": map_vegetation(
                synthetic_scene.create_scene(training=mislabeled, validation_share=50, samples_per_class=30),
                files,
            ),
            "classify": classify(
                texture_scene,
                MapFiles(output_directory / "a.tif", json=output_directory / "classify.json"),
                "GA",
                search,
            ),
            "compare": compare_methods(
                texture_scene,
                table=output_directory / "compare.csv",
                json=output_directory / "compare.json",
                optimizers=["GA"],
                search=search,
            ),
            "assess": assess_map(
                files.map,
                points,
                matrix=output_directory / "matrix.csv",
                json=output_directory / "assess.json",
                probability_sample=True,
            ),
            "separability": measure_separability(
                synthetic_scene.cube,
                create_layer(synthetic_scene.rows),
                table=output_directory / "separability.csv",
            ),
        }


@pytest.mark.parametrize("path", KEYS_BY_PATH)
def test_json_output_has_released_keys(output_directory, path):
    name, *keys = path.split("/")
    content = json.loads((output_directory / f"{name}.json").read_bytes())
    for key in keys:
        content = content[key][-1] if isinstance(content[key], list) else content[key]
    assert set(content) == set(KEYS_BY_PATH[path].split())


@pytest.mark.parametrize(
    ("name", "expected_header"),
    [
        ("compare", METHOD_COLUMNS),
        ("separability", SEPARABILITY_COLUMNS),
        ("matrix", "Map (rows) / reference (columns),crop,grass,shrub"),
    ],
)
def test_csv_has_released_header_and_no_translated_text(output_directory, name, expected_header):
    content = (output_directory / f"{name}.csv").read_text("utf-8-sig")
    assert next(csv.reader(content.splitlines())) == expected_header.split(",")
    assert TRANSLATION_MARKER not in content


@pytest.mark.parametrize("name", ["map", "classify", "compare", "assess"])
def test_as_json_is_strict_json_equal_to_the_file_and_untranslated(results, output_directory, name):
    serialized = json.dumps(results[name].as_json(), allow_nan=False, ensure_ascii=False)
    expected = json.loads((output_directory / f"{name}.json").read_bytes())
    del expected["warnings"], expected["versions"]
    assert json.loads(serialized) == expected
    assert TRANSLATION_MARKER not in serialized


@pytest.mark.parametrize(
    ("name", "columns"), [("compare", METHOD_COLUMNS), ("separability", SEPARABILITY_COLUMNS)]
)
def test_records_are_strict_json(results, name, columns):
    records = json.loads(json.dumps(results[name].records(), allow_nan=False))
    assert list(records[0]) == columns.split(",")


def test_model_name_is_untranslated(results, output_directory):
    assert load_any_model(output_directory / "map.hvmodel").name == results["map"].as_json()["method"]
    assert TRANSLATION_MARKER not in results["map"].model.name
