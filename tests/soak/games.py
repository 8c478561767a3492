"""The games on the soak's board, by their paths in /games."""

NAMES = ("failing", "good", "hung")  # in the list's order
FAULT = "RULES.PY LINE 3: VALUEERROR: PUSHED"

GAMES = {
    "failing/main.py": "from rules import update\n",
    "failing/rules.py": """\
def update(deck):
    if deck.stick.dx:
        raise ValueError("pushed")
""",
    "good.py": """\
saved = None
def update(deck):
    global saved
    if saved is None:
        saved = deck.load()
        saved["starts"] = saved.get("starts", 0) + 1
        deck.save(saved)
    if deck.stick.dx:
        saved["pushes"] = saved.get("pushes", 0) + 1
        deck.save(saved)
    deck.message(saved["starts"])
""",
    # It sleeps, since on the virtual clock no time passes in a busy loop.
    "hung.py": """\
from time import sleep_ms
def update(deck):
    while True:
        try:
            sleep_ms(20)
        except BaseException:
            pass
""",
}
