"""Takes the shortest way to food, unless it leads into a trap or towards another snake's head."""

from collections import deque

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def move(state):
    taken = state.walls.union(state.you, *state.others)
    contested = {cell for other in state.others for _, cell in neighbours(state, other[0])}
    enough = 2 * len(state.you)
    costs = {}
    for way, cell in neighbours(state, state.you[0]):
        if cell not in taken:
            room, distance = explore(state, cell, taken, enough)
            # Tuples compare from the left: room matters most, and food least.
            costs[way] = (-min(room, enough), cell in contested, distance)
    return min(costs, key=costs.get, default=state.heading)


def neighbours(state, cell):
    """Each way that stays on the field, and the cell that it leads to."""
    for way, (dx, dy) in STEPS.items():
        x, y = cell[0] + dx, cell[1] + dy
        if state.wraps or (0 <= x < state.width and 0 <= y < state.height):
            yield way, (x % state.width, y % state.height)


def explore(state, start, taken, enough):
    """A breadth-first search. Returns how many free cells it found, and the steps to food."""
    steps = {start: 0}
    queue = deque([start])
    distance = far = state.width * state.height
    while queue and (distance == far or len(steps) < enough):
        cell = queue.popleft()
        if cell in state.foods:
            distance = min(distance, steps[cell])
        for _, other in neighbours(state, cell):
            if other not in taken and other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return len(steps), distance
