import json

import pytest

from tools import cli

S3 = {"board": "matrixdeck-s3"}


@pytest.mark.parametrize(
    ("overrides", "warning"),
    [
        ({}, None),
        (S3, None),  # its pin 12 is like any other
        ({"panel": {"type": "ws2812", "data": 12}}, None),
        ({"panel": {"type": "ssd1306", "data": 12}}, "pin 12 high at reset, and then the chip may"),
        (S3 | {"panel": {"type": "sh1106", "clock": 45}}, "pin 45 high at reset"),
        (S3 | {"panel": {"type": "sh1106", "clock": 46}}, "MicroPython cannot be installed"),
        ({"stick": {"x": 12}}, "stick.x: the stick can hold pin 12 high"),
        ({"speaker": 0}, "wait in its loader"),
        ({"buttons": {"a": 0}, "pressed_high": True}, "pull-down can hold pin 0 low"),
        ({"buttons": {"a": 34}, "pressed_high": True}, "pin 34 has no pull-down"),
    ],
)
def test_check_warns_of_risky_wiring_and_still_passes_it(overrides, warning, tmp_path, capsys):
    (tmp_path / "deck.json").write_text(json.dumps(overrides))
    assert cli.main(["check", str(tmp_path / "deck.json")]) == 0
    warnings = [line for line in capsys.readouterr().out.splitlines() if line.startswith("warning")]
    assert [warning in line for line in warnings] == ([True] if warning else [])
