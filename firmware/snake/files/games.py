"""Finds the player's games, in /games."""

from snake.files.library import MAX_FILES, entries
from snake.fs import size_of


def own_games() -> dict[str, str]:
    """Each game's file or folder, by its name.

    An update that lost power can leave two forms of a game. Then NAME/ counts before NAME.py, and
    that before NAME.old/, which is the folder that was being replaced.
    """
    folders: dict[str, str] = {}
    files: dict[str, str] = {}
    replaced: dict[str, str] = {}
    for entry in entries("/games"):
        if len(folders) + len(files) == MAX_FILES:
            print(f"Skipping the rest of /games: over {MAX_FILES} games")
            break
        name, path = entry.lower(), "/games/" + entry
        if name.endswith(".py"):
            files[name[:-3]] = path
        elif size_of(path + "/main.py") is None:
            continue
        elif name.endswith(".old"):
            replaced[name[:-4]] = path
        else:
            folders[name] = path
    games = dict(replaced)
    games.update(files)
    games.update(folders)
    return games
