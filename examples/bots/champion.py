"""A bot that fills the board in few moves, and cannot crash while it is alone on an open one.

Streets. Rows and columns are one-way, in alternate directions, so each cell has two exits at
most. One goes on round the cell's own 2x2 *block*. The other goes into the next block, round a
*post*: a point where four blocks meet. The whole border counts as one post.

    > v > v     A snake on these streets is like someone in a maze who keeps one hand on the
    ^ < ^ <     wall. The blocks are the rooms, and the walls run from post to post. A move to
    > v > v     the next block opens a door; a move within a block builds a wall instead.
    ^ < ^ <     Each doorway is passed by two cells, *twins*, which lie diagonally across it.

The rule. If the body lies on a cell's twin, the doorway is settled: take the exit that is left.
Otherwise, never go to a block that the body is in (the doors would form a loop), nor to a post
that it touches (the walls would shut some rooms off).

Why it is safe. A maze with no loop and no shut room is a spanning tree, and the walk along its
wall is a Hamiltonian cycle: it visits every cell once. So a body that keeps the rule is part of
such a cycle, and can reach any food by following it. The invariant is that the body keeps the
rule after every meal. Between meals, the snake follows a path that is known to be clear.

Why it is fast. It holds to no one cycle. Once a meal, an A* search finds a short path, and
- knows when the tail will have left each cell, block and post;
- applies the rule only to the part of the body that may still be there at the meal;
- may try a cell again at a later time, since a detour can give the tail time to clear the way;
- prefers to hug the body and the border, which keeps the free cells, and so the next food, near.

With walls, another snake or an odd size there are no streets, and no promise: see `improvise`.
The idea of streets and a tree of blocks is from the "cell tree" of github.com/twanvl/snake.
"""

from collections import deque
from collections.abc import Collection, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from operator import or_
from random import Random
from typing import Protocol

Cell = tuple[int, int]
# A set of cells, blocks and posts, as a bit mask: `|` is the union and `&` the intersection.
Places = int

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
MOVE_COST = 10
OPEN_SIDE_COST = 2  # for each free cell beside the path; 2 to 7 all play about as well
SEARCH_LIMIT = 8000  # paths tried for one meal, so that no move takes long


class State(Protocol):
    width: int
    height: int
    wraps: bool
    heading: str
    you: list[Cell]
    others: list[list[Cell]]
    foods: list[Cell]
    walls: Collection[Cell]


@cache
def grid(width: int, height: int, wraps: bool) -> dict[Cell, dict[Cell, str]]:
    """Each cell's neighbours, with the direction in which each lies."""
    cells: dict[Cell, dict[Cell, str]] = {(x, y): {} for x in range(width) for y in range(height)}
    for (x, y), neighbours in cells.items():
        for direction, (dx, dy) in STEPS.items():
            other = ((x + dx) % width, (y + dy) % height) if wraps else (x + dx, y + dy)
            if other in cells:
                neighbours[other] = direction
    return cells


class Streets:
    """The one-way streets of a board. `turn` is 1 for clockwise blocks, and -1 for the reverse."""

    def __init__(self, width: int, height: int, turn: int) -> None:
        cells = grid(width, height, False)
        size = len(cells)
        self.bit = {(x, y): 1 << y * width + x for x, y in cells}
        self.sides = {cell: sum(self.bit[side] for side in cells[cell]) for cell in cells}
        self.places: dict[Cell, Places] = {}  # the cell itself, its block and its post
        for x, y in cells:
            block = y // 2 * width // 2 + x // 2
            inland = 0 < x < width - 1 and 0 < y < height - 1
            post = (y + 1) // 2 * width // 2 + (x + 1) // 2 if inland else 0
            self.places[x, y] = self.bit[x, y] | 1 << size + 2 * block | 2 << size + 2 * post

        self.twin: dict[Cell, Places] = {}
        self.exits: dict[Cell, list[tuple[Cell, Places]]] = {cell: [] for cell in cells}
        self.entries: dict[Cell, list[Cell]] = {cell: [] for cell in cells}
        for x, y in cells:
            dx = -turn if y % 2 else turn
            dy = turn if x % 2 else -turn
            self.twin[x, y] = self.bit.get((x + dx, y + dy), 0)
            for other in (x + dx, y), (x, y + dy):
                if other in cells:
                    new_places = self.places[other] & ~self.places[x, y]
                    self.exits[x, y].append((other, new_places))
                    self.entries[other].append((x, y))

    def allowed(self, cell: Cell, taken: Places) -> list[Cell]:
        """The rule: where a head on `cell` may go, if the body is on the `taken` places."""
        if taken & self.twin[cell]:
            return [other for other, _ in self.exits[cell] if not taken & self.bit[other]]
        return [other for other, new_places in self.exits[cell] if not taken & new_places]

    def keeps_rule(self, body: list[Cell]) -> bool:
        taken = 0
        for cell, following in pairwise(reversed(body)):
            taken |= self.places[cell]
            if following not in self.allowed(cell, taken):
                return False
        return True

    def timetable(self, body: list[Cell]) -> list[Places]:
        """The places that the present body is still on after 0 moves, 1 move, and so on."""
        remains = list(accumulate((self.places[cell] for cell in body), or_))
        return remains[::-1] + [0] * 2 * len(self.places)  # outlasts any path

    def distances(self, goals: list[Cell]) -> dict[Cell, int]:
        """The moves from each cell to the nearest goal, if nothing were in the way."""
        distance = dict.fromkeys(goals, 0)
        queue = deque(goals)
        while queue:
            cell = queue.popleft()
            for other in self.entries[cell]:
                if other not in distance:
                    distance[other] = distance[cell] + 1
                    queue.append(other)
        return distance

    def search(self, body: list[Cell], foods: list[Cell]) -> list[Cell]:
        """A short path to a food, after which the body keeps the rule. Empty if none is found."""
        distance = self.distances(foods)
        remains = self.timetable(body)
        came_from: dict[tuple[Cell, int], Cell] = {}  # by cell and time
        # A path: its estimated full cost, cost so far, moves, last two cells and places.
        queue = [(0, 0, 0, body[0], body[0], 0)]
        while queue and len(came_from) < SEARCH_LIMIT:
            _, cost, moves, cell, before, path_places = heappop(queue)
            if (cell, moves) in came_from:
                continue
            came_from[cell, moves] = before
            if not distance[cell]:
                path = [cell]
                for time in range(moves, 1, -1):
                    path.append(came_from[path[-1], time])
                return path[::-1]
            # The tail will move at least this often, as it stays put only for the meal itself.
            taken = path_places | remains[moves + distance[cell] - 1]
            for other in self.allowed(cell, taken):
                if remains[moves] & self.bit[other]:
                    continue  # the tail has not left it yet
                sides = self.sides[other]
                open_sides = sides.bit_count() - (sides & taken).bit_count()
                spent = cost + MOVE_COST + OPEN_SIDE_COST * open_sides
                estimate = spent + MOVE_COST * distance[other]
                longer = path_places | self.places[other]
                heappush(queue, (estimate, spent, moves + 1, other, cell, longer))
        return []

    def walk(self, body: list[Cell], foods: list[Cell]) -> list[Cell]:
        """A path that cannot fail: it keeps the rule even if the tail never moves.

        So it would visit every free cell, and must come to a food. With no food it is one move.
        """
        distance = self.distances(foods or body[-1:])
        taken = self.timetable(body)[0]
        path = body[:1]
        while True:
            cell = min(self.allowed(path[-1], taken), key=distance.__getitem__)
            path.append(cell)
            taken |= self.places[cell]
            if cell in foods or not foods:
                return path[1:]


@cache
def street_maps(width: int, height: int) -> list[Streets]:
    """Both ways round, since the snake may start in either direction on its row."""
    return [Streets(width, height, turn) for turn in (1, -1)]


def plan(state: State) -> list[Cell]:
    """The path to the next meal. Empty where the streets do not apply."""
    if not (state.walls or state.others or state.width % 2 or state.height % 2):
        for streets in street_maps(state.width, state.height):
            if streets.keeps_rule(state.you):
                path = streets.search(state.you, state.foods) if state.foods else []
                return path or streets.walk(state.you, state.foods)
    return []


def improvise(state: State, stray: bool) -> str:
    """Makes for the nearest food, by a move that leaves a way out and avoids the other heads.

    With `stray`, it takes the longest such way instead.
    """
    sides = grid(state.width, state.height, state.wraps)
    clear_after = dict.fromkeys(state.walls, len(sides))
    for body in state.you, *state.others:
        for moves, cell in enumerate(reversed(body), 1):
            clear_after[cell] = moves
    contested = {cell for body in state.others for cell in sides[body[0]]}

    def flood(start: Cell) -> Iterator[tuple[Cell, int]]:
        """The cells that the head can reach through `start`, with the moves that each takes."""
        seen = {start}
        queue = deque([(start, 1)])
        while queue:
            cell, moves = queue.popleft()
            yield cell, moves
            for other in sides[cell]:
                # One move to spare, because a meal holds the tail back.
                if other not in seen and clear_after.get(other, 0) < moves:
                    seen.add(other)
                    queue.append((other, moves + 1))

    def merit(start: Cell) -> tuple[bool, bool, int, int]:
        reach = dict(flood(start))
        way_out = any(cell in reach for cell in state.you)  # it can follow its own tail
        to_food = min((reach[food] for food in state.foods if food in reach), default=len(sides))
        appeal = to_food if stray else -to_food
        return way_out, start not in contested, appeal if way_out else 0, len(reach)

    free = [cell for cell in sides[state.you[0]] if cell not in clear_after]
    # With no free cell, a tail is the last chance: most modes let the head follow one.
    options = free or [cell for cell in sides[state.you[0]] if clear_after[cell] == 1]
    return sides[state.you[0]][max(options, key=merit)] if options else state.heading


class Driver:
    """Follows a plan for as long as the game goes as the plan expects."""

    def __init__(self) -> None:
        self.path: list[Cell] = []
        self.body: list[Cell] = []
        self.foods: list[Cell] = []
        self.hunger = 0  # moves since the food last changed
        self.dice = Random(0)  # seeded, so that a game can be repeated

    def steer(self, state: State) -> str:
        # A power-up may have shortened the body, which does the plan no harm.
        if state.you != self.body[: len(state.you)]:
            self.path = []  # a new round
        if not self.path or state.foods != self.foods:
            # A power-up can come or go between meals, when the body may be breaking the rule.
            # Then there is no new plan, and the old one is the safe way on.
            self.path = plan(state) or self.path
        self.hunger = self.hunger + 1 if state.foods == self.foods else 0
        self.foods = state.foods[:]
        if not self.path:
            # A long fast means that it is going in circles, which a few odd moves will break.
            circling = self.hunger > 2 * (state.width + state.height)
            return improvise(state, stray=circling and self.dice.random() < 0.2)
        cell = self.path.pop(0)
        self.body = [cell, *state.you[:-1]]
        return grid(state.width, state.height, False)[state.you[0]][cell]


DRIVER = Driver()


def move(state: State) -> str:
    return DRIVER.steer(state)
