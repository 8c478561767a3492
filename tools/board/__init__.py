"""The commands that work on a board.

connection.py  chooses a port, connects and checks the board; every command starts here
link.py        the serial line and MicroPython's raw REPL
storage.py     the board's files
install/       `flash` and `uninstall`
blank/         installing MicroPython on a board that has none
backup/        `backup` and `restore`
dev/ doctor/ setup/   the commands of those names
scripts/       MicroPython code that is sent to the board
"""
