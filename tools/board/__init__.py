"""The commands that work on a board.

connection.py  chooses a port and connects; every command starts here
checks.py      what a board must be and have, checked on each connection
link.py        the serial line and MicroPython's raw REPL
storage.py     the board's files
install/       `flash` and `uninstall`
blank/         installing MicroPython on a board that has none
backup/        `backup` and `restore`
dev/ doctor/ setup/   the commands of those names
scripts/       MicroPython code that is sent to the board
"""
