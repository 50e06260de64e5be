import configparser
import subprocess
import sys
import zipfile

from tests.catalog import link_to
from tests.harness import Server
from tests.reference import ROOT
from tests.wire.tab import Tab
from zviz.space.presets import H1
from zviz.topics.build.settings import BuildSettings


def test_the_wheels_command_serves_the_app_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    entry_points = configparser.ConfigParser()
    entry_points.read(next(installed.glob("*.dist-info/entry_points.txt")))
    module, function = entry_points["console_scripts"]["zviz"].split(":")
    command = f"import {module}; {module}.{function}()"
    with Server("-c", command, cwd=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        # A deep link as a server's first request skips app.py.
        tab = Tab(server, link_to("/Build", "build", BuildSettings(scenario=H1)))
        tab.assert_masses(H1.posterior)
        assert tab.config.hide_sidebar_nav  # only the packaged configuration says so
        tab.close()
