"""Set up a private environment in .venv, then start the app or run the tests.

python run.py [STREAMLIT OPTIONS]
python run.py test [PYTEST OPTIONS]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare_environment() -> None:
    requirements = ROOT / "requirements.txt"
    # Written last, so that an interrupted installation is taken up again.
    installed = ENVIRONMENT / "installed-requirements.txt"
    if PYTHON.exists() and installed.exists():
        if installed.read_bytes() == requirements.read_bytes():
            return
    else:
        print(f"Creating {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "-r", str(requirements)], check=True)
    installed.write_bytes(requirements.read_bytes())


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks it)
        sys.exit(f"zviz needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        prepare_environment()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The environment could not be set up: {error}")
    module = ["pytest", *arguments[1:]] if arguments[:1] == ["test"] else ["zviz", *arguments]
    command = [str(PYTHON), "-m", *module]
    os.chdir(ROOT)
    # On a busy machine, BLAS threads that wait for each other cost far more than they gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the server
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
