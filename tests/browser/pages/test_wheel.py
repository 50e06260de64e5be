import configparser
import subprocess
import sys
import zipfile

from playwright.sync_api import expect

from tests.harness import Server
from tests.reference import ROOT


def test_the_wheels_command_serves_the_app_from_any_folder(visit, tmp_path):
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
        visitor = visit(f"{server.url}/Build")
        assert visitor.readout("total") > 0
        # Only the packaged configuration hides Streamlit's own menu of pages.
        expect(visitor.page.get_by_test_id("stSidebarNav")).to_have_count(0)
