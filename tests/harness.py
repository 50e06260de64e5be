"""A real server on the loopback address and a real browser, for tests and benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

from tests.reference import ROOT

PATIENCE_MS = int(os.environ.get("ZVIZ_PATIENCE_MS", 40_000))
HOW_TO_GET_CHROMIUM = (
    "No Chromium found. Install it (Debian: apt-get install chromium) or Google Chrome, "
    "and put it on PATH or set ZVIZ_CHROMIUM to the program's path."
)
_QUIET = "gpu quic background-networking component-update sync"
_UNSEEN = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton"


def find_chromium():
    chosen = os.environ.get("ZVIZ_CHROMIUM")
    # The headless shell is the same engine, and takes less of the machine.
    usual = [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
        "chrome",
        "msedge",
    ]
    return next(filter(None, map(shutil.which, [chosen] if chosen else usual)), None)


def launch_chromium(playwright, *more_flags):
    flags = ["--no-first-run", *(f"--disable-{feature}" for feature in _QUIET.split())]
    # A new window would otherwise build its own toolbar out of web pages, for seconds.
    flags.append(f"--disable-features={_UNSEEN}")
    flags += more_flags
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def add_commit(message, widget, commit, part):
    """What a view of kit/page/bridge.py sends, to rerun its `part` of the page."""
    widgets = message.rerun_script.widget_states.widgets
    widgets.add(id=widget, json_value="{}")
    events = json.dumps([{"event": "commit", "value": commit}])
    widgets.add(id=f"$$STREAMLIT_INTERNAL_KEY_{widget}__events", json_trigger_value=events)
    message.rerun_script.fragment_id = part
    return message


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, *command, cwd=ROOT, env=None, base_path="", headless=True):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{base_path}"
        self._command = [
            sys.executable,
            *(command or ("-m", "streamlit", "run", "app.py")),
            "--server.address=127.0.0.1",
            f"--server.port={self.port}",
            f"--server.baseUrlPath={base_path}",
            f"--server.headless={str(headless).lower()}",
            "--browser.gatherUsageStats=false",
        ]
        # With bytecode kept, a restart is quick.
        inherited = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        self._launch = {"cwd": cwd, "env": {**inherited, **(env or {})}}
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name) / "server.log"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def assert_no_traceback(self, since):
        assert "Traceback" not in (logged := self.log[since:]), logged

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._launch)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=2).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        self._folder.cleanup()
