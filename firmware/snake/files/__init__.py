"""The files that players edit: levels and skins."""


class FileError(ValueError):
    """What is wrong with a file, and how to put it right."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
