"""A command is seven ints: a verb, an amount, both sticks' x and y, and a bit for each button."""

COMMAND_INTS = 7
RUN, STALL, CUT_AT_WRITE, SETTINGS, TABLES, FREE_HEAP, FILES = range(7)
NOTICE, PAGE, GAME_SAVE, HIDE_GAMES = range(7, 11)
BUTTONS = ("a", "b", "x", "y", "click", "click2")

NO_INITIALS = "_"  # reported for a score that is left unsigned
