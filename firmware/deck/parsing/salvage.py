"""Keeps the valid sections of a faulty deck.json. It never guesses the panel, which could burn."""

from deck.boards import ConfigError, resolve
from deck.config_file import (
    MAX_BYTES,
    OPTIONAL,
    RULES,
    check_build,
    check_section,
    check_together,
    pins_in_use,
)
from deck.parsing import typed_json
from deck.pin_rules import objection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config

_PANEL_SECTIONS = ("board", "panel", "tiles")
_PARTS = ("buttons", "dpad", "stick", "stick2", "speaker")  # in a clash, the first keeps the pin


def salvage(data: bytes, chip: str) -> "Config | None":
    """A complete configuration, or None if the panel is in doubt or a control has no pin."""
    if len(data) > MAX_BYTES:
        return None
    try:
        written = typed_json.loads(data, RULES)
        pressed_high = _take_pressed_high(written)
        # A key that is unknown is checked with the panel's, since it might have meant the panel.
        own = {name: written.pop(name) for name in list(written) if name not in _PARTS}
        check_section("", own, RULES)
        own.update(pressed_high)
        config = resolve(own, chip)
        for part in _PARTS:
            config[part] = None
        check_together(config, chip)
        check_build(config)
    except ConfigError:
        return None

    panel_pins = _pins(config)
    for part, value in written.items():
        if _strays_from_panel(value):
            return None
        if any(pin in panel_pins for pin in _pins_written(part, value)):
            return None

    faulty = []
    for part in _PARTS:
        try:
            section = {part: written[part]} if part in written else {}
            check_section("", section, RULES)
            config[part] = resolve(dict(own, **section), chip)[part]
            if any(pin in panel_pins for pin in _pins_written(part, config[part])):
                return None
            check_together(config, chip)
            check_build(config)
        except ConfigError:
            config[part] = None
            faulty.append(part)

    if config["dpad"]:
        config["stick"] = None
        faulty = [part for part in faulty if part != "stick"]
    elif not config["stick"]:
        faulty.append("stick")
    for part in _PARTS:
        if part in faulty and not _use_defaults(config, part, resolve(own, chip), chip):
            return None
    # A pin that the owner gave to a control may be shorted to ground by it.
    for part, value in written.items():
        if part != "speaker" and config["speaker"] in _pins_written(part, value):
            config["speaker"] = None
    return config


def _take_pressed_high(written: "Config") -> "Config":
    """Takes "pressed_high" out, and returns it if it is sound."""
    section = {"pressed_high": written.pop("pressed_high", False)}
    try:
        check_section("", section, RULES)
    except ConfigError:
        return {}
    return section if section["pressed_high"] else {}


def _strays_from_panel(value: object) -> bool:
    """Whether a misplaced brace may have put some of the panel's settings in this section."""
    return isinstance(value, dict) and any(
        isinstance(inner, dict)
        or key in _PANEL_SECTIONS
        or key in RULES["panel"]
        or key in RULES["tiles"]
        for key, inner in value.items()
    )


def _pins_written(part: str, value: object) -> list[int]:
    """All that may be a pin in a section, whether or not the section is sound."""
    values = [value]
    if isinstance(value, dict):
        rules = RULES[part] if part != "speaker" else {}
        # The rule for a pin is a str. A key that is unknown may be a misspelt pin's.
        values = [value[key] for key in value if isinstance(rules.get(key, ""), str)]
    return [pin for pin in values if type(pin) is int]


def _pins(config: "Config") -> list[int]:
    return [pin for _, pin, _ in pins_in_use(config)]


def _use_defaults(config: "Config", part: str, defaults: "Config", chip: str) -> bool:
    """A default pin that is taken is dropped. Returns False if the game cannot do without it."""
    taken = _pins(config)
    config[part] = defaults[part]
    for key, pin, job in pins_in_use(config):
        section, _, name = key.partition(".")
        if section != part or not (pin in taken or objection(chip, pin, job)):
            continue
        if name and key in OPTIONAL:
            config[part][name] = None
        elif part in OPTIONAL:
            config[part] = None
            return True
        else:
            return False
    return True
