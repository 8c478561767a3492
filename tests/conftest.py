import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from host_sim.cpython.runtime import STAND_INS
from host_sim.portable.frames import as_text
from tools import trial
from tools.common.errors import UserError
from tools.sim.board_files import user_folder
from tools.toolchain import find_micropython
from tools.web.runtime import find_runtime

# Lets tests import the parts of the firmware that need no hardware in the ordinary way.
sys.modules.update(STAND_INS)

# A shell starts a background job with SIGINT ignored, and its subprocesses would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SCREENS = Path(__file__).parent / "firmware" / "screens"


def pytest_addoption(parser):
    parser.addoption("--record-screens", action="store_true", help="record, instead of comparing")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"nothing may be skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def user_folders(tmp_path_factory):
    """Kept apart, since pytest lists all of its own folders each time that it makes one."""
    return tmp_path_factory.mktemp("user-data")


@pytest.fixture(autouse=True)
def user_data(user_folders, monkeypatch):
    """Stands in for the user's data folder. So it does in subprocesses, whatever their `env`."""
    folder = Path(tempfile.mkdtemp(dir=user_folders))
    moved = dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))
    for name, value in moved.items():
        monkeypatch.setenv(name, value)
    start = subprocess.Popen.__init__

    def start_moved(process, *arguments, env=None, **options):
        start(process, *arguments, env=None if env is None else {**env, **moved}, **options)

    monkeypatch.setattr(subprocess.Popen, "__init__", start_moved)
    assert user_folder().parent == folder, "a test could reach real saves"
    return user_folder()


@pytest.fixture
def real_trial():
    """Asks for games to be tried on MicroPython, which takes half a second each."""


@pytest.fixture(autouse=True)
def no_trial_unless_asked(request, monkeypatch):
    if "real_trial" not in request.fixturenames:
        monkeypatch.setattr(trial, "try_game", lambda game: trial.Verdict())


@pytest.fixture(scope="session")
def micropython():
    return find_micropython() or pytest.skip(
        "no MicroPython here: `python -m tools.toolchain` installs it, except on Windows"
    )


@pytest.fixture(scope="session")
def wasm():
    """The folder of MicroPython's WebAssembly build, which is 32-bit like the ESP32."""
    if not shutil.which("node"):
        pytest.skip("no Node.js here to run the 32-bit MicroPython: put `node` on PATH")
    try:
        return find_runtime()
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture
def expect_screen(request):
    """Compares a frame with its recording in tests/firmware/screens/."""

    def expect(name, frame):
        path = SCREENS / f"{name}.txt"
        if request.config.getoption("--record-screens"):
            path.write_text(as_text(frame) + "\n")
        assert as_text(frame) + "\n" == path.read_text(), "if this is meant, run `make screens`"

    return expect
