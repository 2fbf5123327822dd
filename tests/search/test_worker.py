import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import hyperveg
from hyperveg.core.runtime.run import Run
from hyperveg.core.runtime.worker import client, process
from hyperveg.core.search.search import search_features
from hyperveg.core.settings.search import SearchSettings

pytestmark = pytest.mark.numba

SHORT_SEARCH = SearchSettings(5, 3)
# Starts an engine from a package of the given name, and scores one mask with a given number of trees.
PARENT_SCRIPT = """
import importlib, sys
import numpy as np
def load(name): return importlib.import_module(sys.argv[1] + ".core." + name)
rows = np.arange(2000)
folds = [load("samples.fold").Fold(rows[::2], rows[1::2])]
X = np.float32(rows[:, None])
problem = load("search.problem").SearchProblem(X, rows // 1000, folds, int(sys.argv[2]), 0)
engine = load("search.compiled_engine").CompiledEngine(problem, load("runtime.run").Run())
print(engine._worker._process.pid, flush=True)
print(engine.score_masks(np.ones((1, 1), bool))[0], "numba" in sys.modules)
"""


@pytest.fixture
def workers(monkeypatch):
    """Record the worker processes that the test starts."""
    processes = []

    def start_worker(log_file):
        processes.append(process.start_worker(log_file))
        return processes[-1]

    monkeypatch.setattr(client, "start_worker", start_worker)
    return processes


def test_search_features_falls_back_when_worker_is_killed(create_problem, listener, workers):
    listener.on_progress = lambda: workers[0].kill()
    run = Run(listener)
    result = search_features(create_problem(feature_count=30), "MPA", SHORT_SEARCH, run)
    expected = search_features(
        create_problem(feature_count=30), "MPA", SearchSettings(5, 3, engine="scikit-learn"), Run()
    )
    assert (result.engine, result.curve, result.calls) == ("scikit-learn", expected.curve, expected.calls)
    assert result.mask.tolist() == expected.mask.tolist()
    assert f"code {workers[0].returncode}" in run.warnings[0]


def test_search_features_reports_numba_import_error(create_problem, tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    monkeypatch.syspath_prepend(tmp_path)
    run = Run()
    assert (
        search_features(create_problem(sample_count=9000), "GA", SearchSettings(4, 1), run).engine
        == "scikit-learn"
    )
    assert "ImportError: Numba needs another NumPy" in run.warnings[0]


def test_search_features_falls_back_without_interpreter(create_problem, tmp_path, monkeypatch):
    for name in ("executable", "exec_prefix", "base_exec_prefix"):
        monkeypatch.setattr(sys, name, str(tmp_path / "qgis"))
    run = Run()
    assert search_features(create_problem(), "GA", SHORT_SEARCH, run).engine == "scikit-learn"
    assert "no Python interpreter" in run.warnings[0]


def test_worker_starts_without_streams_and_with_startup_output(
    create_problem, tmp_path, monkeypatch, workers
):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end='')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "qgis-bin.exe"))
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert search_features(create_problem(), "GA", SHORT_SEARCH, Run()).engine == "compiled"
    assert workers[0].poll() is not None


def test_workers_share_cache_concurrently(create_problem, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    with ThreadPoolExecutor(2) as executor:
        first, second = executor.map(
            lambda _: search_features(create_problem(), "GA", SHORT_SEARCH, Run()), range(2)
        )
    assert (first.engine, second.engine, first.curve) == ("compiled", "compiled", second.curve)
    modification_times = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")}
    assert search_features(create_problem(), "GA", SHORT_SEARCH, Run()).curve == first.curve
    assert modification_times and modification_times == {
        path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nb?")
    }


def test_worker_accepts_any_directory_name_and_isolates_numba(tmp_path):
    source, copy = Path(hyperveg.__file__).parent, tmp_path / "hyper-veg main"
    shutil.copytree(source / "core", copy / "core")
    shutil.copy(source / "__init__.py", copy)
    output = subprocess.check_output(
        [sys.executable, "-c", PARENT_SCRIPT, copy.name, "5"], cwd=tmp_path, text=True
    )
    assert output.split()[1:] == ["1.0", "False"]


def test_call_kernel_reports_exit_code_and_exception():
    with (
        closing(client.KernelWorker(Run())) as worker,
        pytest.raises(client.WorkerError, match="code 1.*'missing'"),
    ):
        worker.call_kernel("workspace.missing")


def test_call_kernel_runs_new_kernel_and_retains_arguments(tmp_path, monkeypatch):
    shutil.copytree(process._PACKAGE_DIRECTORY / "core", tmp_path / "core")
    (tmp_path / "__init__.py").touch()
    monkeypatch.setattr(process, "_PACKAGE_DIRECTORY", tmp_path)
    previous_cache_directory = process.get_cache_directory()
    (tmp_path / "core/kernels/example.py").write_text(
        "def scale(x, factor):\n    print('output', flush=True)\n    return {'y': x * factor, 'x': x}"
    )
    assert process.get_cache_directory() != previous_cache_directory
    x = np.arange(300_000, dtype=np.float32).reshape(3, -1)
    with closing(client.KernelWorker(Run())) as worker:
        first = worker.call_kernel("example.scale", x=x, factor=np.array(2, np.float32))
        second = worker.call_kernel("example.scale", factor=np.array(3, np.float32))
    np.testing.assert_array_equal([first["x"], first["y"], second["y"]], [x, 2 * x, 3 * x])
    assert second["y"].dtype == np.float32


def wait_for_exit(pid, timeout):
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            if "(zombie)" in Path(f"/proc/{pid}/status").read_text():
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to watch a grandchild process")
def test_worker_exits_when_parent_is_killed():
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", PARENT_SCRIPT, "hyperveg", "1000000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as parent:
        worker = int(parent.stdout.readline())
        exited_early = wait_for_exit(worker, 0.5)
        parent.kill()
    exited = wait_for_exit(worker, 10)
    if not exited:
        os.kill(worker, signal.SIGKILL)
    assert exited and not exited_early
