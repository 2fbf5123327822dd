import pytest
from fraction_scenes import MixedScene


@pytest.fixture(scope="session")
def mixed_scene(tmp_path_factory):
    return MixedScene(tmp_path_factory.mktemp("mixed"))


@pytest.fixture(scope="session")
def noisy_mixed_scene(tmp_path_factory):
    return MixedScene(tmp_path_factory.mktemp("noisy_mixed"), noise=0.04)
