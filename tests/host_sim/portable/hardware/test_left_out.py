import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.native import run_micropython

LEFT_OUT = ["machine.I2S", "esp32.NVS", "machine.Pin(4).irq", "os.uname().release"]
ON_NO_BOARD = ["random.shuffle", "random.sample", "time.monotonic", "time.now", "machine.Pim"]


def modules():
    return fake_modules(Board(), 0, Runtime().files)


@pytest.mark.parametrize("name", [*LEFT_OUT, "os.statvfs", "machine.Pin.OPEN_DRAIN"])
def test_what_only_a_board_has_is_said_to_be_left_out(name):
    with pytest.raises(AttributeError, match=rf"simulator leaves out \S+{name.split('.')[-1]},"):
        eval(name, modules())


@pytest.mark.parametrize("name", [*ON_NO_BOARD, "os.path"])
def test_what_a_board_lacks_too_is_said_to_be_missing_there(name):
    with pytest.raises(AttributeError, match=f"'{name.split('.')[-1]}', here or on a board"):
        eval(name, modules())


def test_micropython_says_the_same(micropython, tmp_path, capsys):
    program = f"""
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
modules = fake_modules(Board(), 0)
for name in {LEFT_OUT + ON_NO_BOARD}:
    try:
        eval(name, modules)
    except AttributeError as error:
        print(error)
print(hasattr(modules["machine"], "I2S"), sorted(modules["random"].__all__))
"""
    (tmp_path / "missing.py").write_text(program)
    exec(program, {})
    assert capsys.readouterr().out == run_micropython(micropython, tmp_path / "missing.py")
