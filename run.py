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
RECEIPT = "installed-requirements.txt"


def install(requirements: Path, receipt: str) -> None:
    # Written last, so that an interrupted installation is taken up again.
    installed = ENVIRONMENT / receipt
    if installed.exists() and installed.read_bytes() == requirements.read_bytes():
        return
    print(f"Installing the packages in {requirements.relative_to(ROOT)}, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-r", str(requirements)], check=True)
    installed.write_bytes(requirements.read_bytes())


def prepare_environment(*, for_tests: bool) -> None:
    if not (PYTHON.exists() and (ENVIRONMENT / RECEIPT).exists()):
        print(f"Creating {ENVIRONMENT}. This takes a minute or so.", flush=True)
        for receipt in ENVIRONMENT.glob("installed-*.txt"):
            receipt.unlink()
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install(ROOT / "requirements.txt", RECEIPT)
    if for_tests:
        install(ROOT / "tests" / "requirements.txt", "installed-for-tests.txt")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks it)
        sys.exit(f"zviz needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    for_tests = arguments[:1] == ["test"]
    try:
        prepare_environment(for_tests=for_tests)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The environment could not be set up: {error}")
    module = ["pytest", *arguments[1:]] if for_tests else ["zviz", *arguments]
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
