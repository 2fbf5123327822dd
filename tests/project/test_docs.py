"""Runs the documented commands verbatim, from the built packages."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from qgis_process_runner import QgisProcessRunner
from support import ROOT, read_raster

import hyperveg

# One worker runs them all, so that each package is built once.
pytestmark = pytest.mark.xdist_group("packages")
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def read_code_blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def run_command(*command, **options):
    process = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Copy the repository, so that builds write no files to the working tree."""
    ignored = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path_factory.mktemp("copy") / "any name", ignore=ignored)


@pytest.fixture(scope="module")
def plugin_zip(checkout):
    run_command("bash", "-c", read_code_blocks("README.md", "bash")[0], cwd=checkout)
    return zipfile.ZipFile(checkout / "dist" / f"hyperveg-{hyperveg.__version__}.zip")


def test_package_meets_plugin_repository_rules(plugin_zip):
    names = plugin_zip.namelist()
    assert {name.split("/")[0] for name in names} == {"hyperveg"}
    assert {f"hyperveg/{name}" for name in ("metadata.txt", "LICENSE", "i18n/hyperveg_zh_CN.qm")} <= set(
        names
    )
    assert {os.path.splitext(name)[1] for name in names} <= {
        ".py",
        ".txt",
        ".md",
        ".cff",
        ".svg",
        ".png",
        ".qm",
        ".html",
        ".css",
        "",
    }
    # qpip would install from this file, and put a second NumPy ahead of QGIS's.
    assert "hyperveg/requirements.txt" not in names
    assert not any(entry.external_attr >> 16 & 0o111 for entry in plugin_zip.infolist())


@pytest.mark.qgis
def test_walkthrough_runs_from_zip_in_new_profile(plugin_zip, tmp_path):
    plugin_zip.extractall(tmp_path / "installed")
    environment = QgisProcessRunner(tmp_path, tmp_path / "installed").environment
    shell_function = 'qgis_process() { command "${QGIS_PROCESS:-qgis_process}" "$@"; }'
    log = run_command(
        "bash",
        "-ec",
        "\n".join([shell_function, *read_code_blocks("docs/walkthrough.md", "bash")]),
        cwd=tmp_path,
        env=environment,
    )
    mapped, classified, assessed = re.findall(r"Overall accuracy is ([\d.]+)", log)
    assert float(mapped) > 50
    assert classified == assessed
    assert (read_raster(tmp_path / "map.tif") == read_raster(tmp_path / "again.tif")).all()
    assert (read_raster(tmp_path / "map.tif") == read_raster(tmp_path / "final.tif")).mean() > 0.9
    assert read_raster(tmp_path / "cover.tif").sum(axis=0) == pytest.approx(1, abs=1e-3)
    assert {path.stem for path in tmp_path.glob("*.html")} == {
        "separability",
        "map",
        "cover",
        "accuracy",
        "comparison",
    }


@pytest.mark.qgis
def test_demo_prints_accuracy_and_map_path(tmp_path):
    last_lines = run_command(ROOT / "scripts" / "demo", tmp_path).splitlines()[-3:]
    assert re.fullmatch(
        r"Cross-validated overall accuracy .* synthetic scene: ([5-9]\d|100)\.\d%", last_lines[0]
    )
    assert read_raster(last_lines[1].removeprefix("Map:").strip()).shape == (1200, 1200)


def test_wheel_runs_api_example_without_qgis(checkout, synthetic_scene, tmp_path):
    pip, offline_options = [sys.executable, "-m", "pip"], ["--no-deps", "--no-build-isolation", "--no-index"]
    repository = shutil.copytree(checkout, tmp_path / "repository")
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
        run_command("git", *command.split(), cwd=repository)
    run_command(*pip, "wheel", *offline_options, "-w", tmp_path, f"git+{repository.as_uri()}")
    (wheel,) = tmp_path.glob("*.whl")
    run_command(*pip, "install", *offline_options, "--target", tmp_path / "site", wheel)
    for file in (synthetic_scene.cube, synthetic_scene.pan, synthetic_scene.samples):
        shutil.copy(file, tmp_path)
    script = "import sys; sys.modules['qgis'] = None\n" + read_code_blocks("docs/python-api.md", "python")[0]
    stdout = run_command(
        sys.executable, "-c", script, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    )
    assert stdout == "Overall accuracy: 100.0%\n"
    assert (tmp_path / "map.html").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_point_to_existing_files(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
