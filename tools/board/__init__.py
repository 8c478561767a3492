"""The commands that work on a board.

connection.py  connects to a board for the length of a command; every command starts here
ports.py       chooses and opens its serial port
chips.py       checks its chip and its MicroPython
link.py        the serial line and MicroPython's raw REPL
storage.py     the board's files
install/       `flash` and `uninstall`
blank/         installing MicroPython on a board that has none
backup/        `backup` and `restore`
dev/ doctor/ setup/   the commands of those names
scripts/       MicroPython code that is sent to the board
"""
