import os

import pytest
from support import ROOT, RecordingListener, SyntheticScene

collect_ignore = ["plugin"] if os.environ.get("HYPERVEG_QGIS") == "none" else []


def pytest_configure():
    # Compiled kernels persist between runs, outside the user's cache.
    os.environ["NUMBA_CACHE_DIR"] = str(ROOT / ".pytest_cache" / "numba")
    os.environ["PROJ_NETWORK"] = "OFF"


@pytest.fixture
def listener():
    return RecordingListener()


@pytest.fixture(scope="session")
def synthetic_scene(tmp_path_factory):
    """Its classes never overlap, so a correct map equals `class_indices + 1`."""
    return SyntheticScene(tmp_path_factory.mktemp("synthetic"))


@pytest.fixture(scope="session")
def noisy_scene(tmp_path_factory):
    """Its classes overlap, so any change to a model shows in the map."""
    return SyntheticScene(tmp_path_factory.mktemp("noisy"), noise=700)
