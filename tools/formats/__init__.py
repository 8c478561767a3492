"""The files that people edit: deck.json, levels, skins and replays."""
