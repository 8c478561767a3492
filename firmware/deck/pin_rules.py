"""Which pins can do which job on each chip."""

_PINS = {
    "ESP32": {
        "present": set(range(40)) - {20, 24, 28, 29, 30, 31},
        "flash": set(range(6, 12)),
        "console": {1, 3},
        "input only": set(range(34, 40)),
        "adc": {0, 2, 4, 12, 13, 14, 15, 25, 26, 27} | set(range(32, 40)),
    },
    "ESP32-S3": {
        "present": set(range(49)) - set(range(22, 26)),
        "flash": set(range(26, 33)),
        "console": {19, 20, 43, 44},
        "input only": set(),
        "adc": set(range(1, 21)),
    },
}


def objection(chip: str, pin: int, job: str) -> str | None:
    """Why the pin cannot be an "output", an "axis", a "button" or a "high button", or None."""
    pins = _PINS[chip]
    if pin not in pins["present"]:
        return "does not exist"
    if pin in pins["flash"]:
        return "belongs to the flash"
    if pin in pins["console"]:
        return "carries the USB console"
    if job == "axis":
        return None if pin in pins["adc"] else "has no ADC"
    if pin in pins["input only"] and job != "high button":  # a module has its own pull-down
        return "is input only" if job == "output" else "has no pull-up"
    return None


def usable_pins(chip: str, job: str) -> list[int]:
    return [pin for pin in sorted(_PINS[chip]["present"]) if not objection(chip, pin, job)]
