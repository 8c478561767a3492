"""Heads for the food, and looks only one cell ahead."""


def move(state):
    x, y = state.you[0]
    food_x, food_y = state.foods[0] if state.foods else (x, y)
    ways = {"up": (x, y - 1), "down": (x, y + 1), "left": (x - 1, y), "right": (x + 1, y)}
    taken = state.walls.union(state.you, *state.others)

    def cost(way):
        x, y = ways[way]
        fatal = (x, y) in taken or not (0 <= x < state.width and 0 <= y < state.height)
        return fatal, abs(x - food_x) + abs(y - food_y)

    return min(ways, key=cost)
