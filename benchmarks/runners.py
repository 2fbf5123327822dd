"""Running HyperVeg and its peers, each in processes of its own."""

import json
import multiprocessing
import os
import subprocess
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

from measurement import measure_usage, time_call

from hyperveg.core.runtime.run import count_available_cores

THREADS = count_available_cores()
# Debian's programs must not load conda's GDAL plugins.
SYSTEM_ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": os.getcwd()}


def run_command(command, environment=SYSTEM_ENVIRONMENT):
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_with_qgis_process(name, **parameters):
    """The results and the cost of the whole command, QGIS's start included."""
    arguments = (f"--{key}={value}" for key, value in parameters.items() if value is not None)
    with measure_usage() as usage:
        output = run_command(
            [os.environ["QGIS_PROCESS"], "--json", "run", f"hyperveg:{name}", *arguments], os.environ
        )
    return json.loads(output)["results"], usage


def run_in_subprocess(function, *arguments, **options):
    """The result and the cost of one call in a new process. Starting Python and importing are not timed."""
    with measure_usage() as usage, ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(_import_libraries).result()
        result, seconds = pool.submit(time_call, function, *arguments, **options).result()
    usage.seconds = seconds
    return result, usage


def _import_libraries():
    for module in ("hyperveg.core.api", "sklearn.ensemble", "matplotlib.figure"):
        import_module(module)


def run_orfeo(application, **parameters):
    arguments = []
    for key, value in parameters.items():
        arguments += [
            "-" + key.strip("_").replace("_", "."),
            *(value if isinstance(value, list) else [value]),
        ]
    return run_command([f"otbcli_{application}", *arguments, "-progress", "false"])


def create_grass_environment(directory):
    """Variables under which GRASS's modules run on their own, without its slow launcher."""
    run_command(["grass", "-c", "XY", "-e", directory / "location"])
    base = run_command(["grass", "--config", "path"]).strip()
    (directory / "gisrc").write_text(f"GISDBASE: {directory}\nLOCATION_NAME: location\nMAPSET: PERMANENT\n")
    return {
        **SYSTEM_ENVIRONMENT,
        "GISBASE": base,
        "GISRC": str(directory / "gisrc"),
        "PATH": f"{base}/bin:{SYSTEM_ENVIRONMENT['PATH']}",
        "LD_LIBRARY_PATH": f"{base}/lib",
        "GRASS_COMPRESSOR": "LZ4",
        "GRASS_VERBOSE": "0",
    }
