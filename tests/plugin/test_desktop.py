import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from qgis_process_runner import QgisProcessRunner
from support import read_raster

from hyperveg.provider.provider import ALGORITHMS

# Each version has its own keys for keeping fonts, news and the plugin check off the network.
SETTINGS = r"""
[PythonPlugins]
hyperveg=true
processing=true
[fonts]
downloadMissingFonts=false
[core]
NewsFeed\httpsfeedqgisorg\disabled=true
[app]
plugin_installer\checkOnStart=false
news-feed\items\httpsfeedqgisorg\disabled=true
[plugin-manager]
automatically-check-for-updates=false
"""


def test_desktop_runs_first_use_scenario(tmp_path):
    if not shutil.which("xvfb-run"):
        pytest.skip("xvfb-run is not installed")
    environment = {
        **QgisProcessRunner(tmp_path).environment,
        "QT_QPA_PLATFORM": "xcb",
        "HYPERVEG_SCENARIO_DIRECTORY": str(tmp_path),
    }
    (tmp_path / "settings.ini").write_text(SETTINGS)
    qgis = os.environ.get("QGIS_PROCESS", "qgis_process").replace("qgis_process", "qgis")
    options = ["--nologo", "--noversioncheck", "--globalsettingsfile", tmp_path / "settings.ini"]
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", qgis, *options]
    subprocess.run(
        [*command, "--code", Path(__file__).with_name("desktop_scenario.py")],
        env=environment,
        timeout=300,
        check=True,
    )

    observations = json.loads((tmp_path / "observations.json").read_bytes())
    assert "error" not in observations, observations["error"]
    assert observations["renderers"] == {
        "Synthetic cube": "multibandcolor",
        "Synthetic pan band": "singlebandgray",
        "Synthetic samples": "categorizedSymbol",
        "Vegetation map": "paletted",
        "Confidence": "singlebandpseudocolor",
    }
    for name in ("mapvegetation", "classify", "paperworkflow"):
        assert observations["dialog_class_fields"][name] == "class"
    assert all(observations["ran_in_task"][name] for name in ("samplescene", "mapvegetation", "classify"))
    assert observations["legend"]["old wolfberry"] == "#882255"
    assert observations["model_legend"] | {"Unclassified": "#000000"} == observations["legend"]
    assert "Overall accuracy is" in observations["log"]
    assert "Canceled" in observations["cancelled_log"]
    assert not observations["map_after_cancel"]
    assert [len(read_raster(tmp_path / f"batch{row}.tif")) for row in range(2)] == [32, 64]
    assert (len(observations["model_steps"]), observations["model_is_valid"]) == (6, True)
    assert observations["saved_model_count"] == 1
    assert (observations["unloaded"], observations["algorithms_after_reload"]) == (True, len(ALGORITHMS))
