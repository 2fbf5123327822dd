"""`qgis_process` with an isolated profile."""

import json
import os
import shutil
import subprocess
import tempfile

from support import ROOT


class QgisProcessRunner:
    _profile_template = None

    def __init__(self, directory, plugin_directory=None, **environment):
        """Create a profile in `directory`. `plugin_directory` defaults to a link to this checkout."""
        uses_checkout = not plugin_directory
        if uses_checkout:
            plugin_directory = directory / "plugins"
            plugin_directory.mkdir()
            (plugin_directory / "hyperveg").symlink_to(ROOT)
        # QGIS must find the plugin by itself.
        python_paths = [
            path
            for path in os.environ.get("PYTHONPATH", "").split(os.pathsep)
            if not os.path.exists(f"{path}/hyperveg")
        ]
        self.directory, self.program = directory, os.environ.get("QGIS_PROCESS", "qgis_process")
        self.environment = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join([*environment.pop("extra_python_paths", ()), *python_paths]),
            "QGIS_PLUGINPATH": str(plugin_directory),
            "QGIS_CUSTOM_CONFIG_PATH": str(directory / "profile"),
            "QT_QPA_PLATFORM": "offscreen",
            **environment,
        }
        # Enabling the plugin starts QGIS, so later instances copy the first one's profile.
        if uses_checkout and QgisProcessRunner._profile_template:
            shutil.copytree(QgisProcessRunner._profile_template.name, directory / "profile")
            return
        self.run_command("plugins", "enable", "hyperveg").check_returncode()
        if uses_checkout:
            QgisProcessRunner._profile_template = tempfile.TemporaryDirectory()
            shutil.copytree(
                directory / "profile", QgisProcessRunner._profile_template.name, dirs_exist_ok=True
            )

    def run_command(self, *arguments):
        return subprocess.run(
            [self.program, *arguments],
            env=self.environment,
            cwd=self.directory,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    def try_algorithm(self, name, parameters):
        return self.run_command(
            "--json", "run", f"hyperveg:{name}", *(f"--{key}={value}" for key, value in parameters.items())
        )

    def run_algorithm(self, name, parameters):
        process = self.try_algorithm(name, parameters)
        assert process.returncode == 0, process.stderr
        return json.loads(process.stdout)["results"]
