from pathlib import Path

import pytest
from batch_scenes import train_model, write_scene

from hyperveg.core import api


def create_files(directory, names):
    for name in names.split():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).touch()


def list_names(directory, scenes):
    return [
        " ".join(Path(source.path).relative_to(directory).as_posix() for source in scene.list_sources())
        for scene in scenes
    ]


@pytest.mark.parametrize(
    ("files", "patterns", "expected"),
    [
        (
            "a.tif a.tif.aux.xml a.tif.ovr a.tfw a.qml ._a.tif b.bsq b.hdr b.sta c c.hdr d.TIF e.vrt "
            "e.mask.tif e.pixels.tif log.dat README preview.png samples.gpkg",
            (),
            ["a.tif", "b.bsq", "c", "d.TIF", "e.vrt"],
        ),
        (
            "a.tif a_pan.tif a_pan.tif.aux.xml b[1].bsq b[1]_pan.vrt dem.tif",
            ("*", "*_pan", ["dem.tif"]),
            ["a.tif a_pan.tif dem.tif", "b[1].bsq b[1]_pan.vrt dem.tif"],
        ),
        ("a.tif a.tif.ovr a_pan.tif b.tif", ("*.tif", "*_pan.tif"), ["a.tif a_pan.tif", "b.tif b_pan.tif"]),
        (
            "n/cube.tif n/pan.tif s/cube.tif s/pan.tif masks/n.tif masks/s.tif",
            ("*/cube.tif", "*/pan.tif", [], "masks/*.tif"),
            ["n/cube.tif n/pan.tif masks/n.tif", "s/cube.tif s/pan.tif masks/s.tif"],
        ),
    ],
)
def test_find_scenes_pairs_images_and_ignores_sidecars(tmp_path, files, patterns, expected):
    create_files(tmp_path, files)
    assert list_names(tmp_path, api.find_scenes(tmp_path, *patterns)) == expected


def test_find_scenes_ignores_earlier_outputs(synthetic_scene, tmp_path):
    scene, model = write_scene(synthetic_scene, tmp_path / "a.tif"), train_model(synthetic_scene)
    api.apply_model(model, scene, api.MapFiles(tmp_path / "map.tif", probability=tmp_path / "p.tif"))
    api.apply_model_to_scenes(model, [scene], tmp_path)
    write_scene(synthetic_scene, tmp_path / "more" / "b.tif")
    assert list_names(tmp_path, api.find_scenes(tmp_path)) == ["a.tif"]
    assert list_names(tmp_path, api.find_scenes(tmp_path, "*/b.tif")) == ["more/b.tif"]
    with pytest.raises(api.HyperVegError, match="no scene"):
        api.find_scenes(tmp_path, "maps/*")


@pytest.mark.parametrize(
    ("directory", "pattern", "message"),
    [("missing", "*", "not a directory"), (".", "*/*.tif", "only one"), (".", "*.bsq", r"INPUT '\*.bsq'")],
)
def test_find_scenes_names_invalid_argument(tmp_path, directory, pattern, message):
    with pytest.raises(api.HyperVegError, match=message):
        api.find_scenes(tmp_path / directory, pattern)
