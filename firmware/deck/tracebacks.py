"""Finds the user's line in the text of a traceback. The tools on the PC use this too."""


def users_line(traceback: str, path: str) -> tuple[str, int]:
    """The innermost file and line that is `path`, or lies in that folder. ("", 0) if none does."""
    found = ("", 0)
    for text in traceback.split("\n"):
        file, is_place, rest = text.partition('File "')[2].rpartition('", line ')
        number = rest.split(",")[0].strip()
        if is_place and number.isdigit() and (file == path or file.startswith(path + "/")):
            found = (file, int(number))
    return found
