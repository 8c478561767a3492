"""Invaders: the stick moves the ship and A fires. Each wave is faster than the last."""

import random

import sprites

FPS = 25
WIDTH, HEIGHT = 32, 16
OFF, RED, GREEN, AMBER = 0, 1, 2, 3
SPRITE_WIDTH, SPRITE_HEIGHT = 3, 2
SHIP_Y = HEIGHT - SPRITE_HEIGHT

score = 0
lives = 0
ship_x = 14
shot = None  # [x, y], while one is in the air
bombs = []  # each is [x, y]
aliens = []


class Alien:
    def __init__(self, column, row):
        self.x, self.y = 2 + 5 * column, 3 * row
        self.pictures = sprites.ALIENS[row]


def update(deck):
    """A generator: each yield ends a frame, and when it returns it starts again."""
    global score, lives
    best = deck.load().get("best", 0)
    yield from title(deck, best)

    score, lives, wave = 0, 3, 0
    while lives:
        wave += 1
        yield from announce(deck, f"Wave {wave}", GREEN)
        yield from fight(deck, wave)

    if score > best:
        deck.save({"best": score})
    yield from announce(deck, f"Got {score}", AMBER)


def title(deck, best):
    frame = 0
    while not deck.a.pressed:
        frame += 1
        deck.canvas.fill(OFF)
        for column in range(6):
            deck.sprite(sprites.ALIENS[column % 2][frame // 10 % 2], 2 + 5 * column, 2)
        deck.message(f"Best {best}" if best and frame // 50 % 2 else "Press A", 8, GREEN)
        yield


def announce(deck, text, color):
    for _ in range(FPS):
        deck.canvas.fill(OFF)
        deck.message(text, 5, color)
        yield


def fight(deck, wave):
    """Lasts until the fleet or the last ship is gone."""
    global lives, shot
    aliens[:] = [Alien(column, row) for row in range(2) for column in range(5)]
    bombs.clear()
    shot, direction, until_march, frame = None, 1, 0, 0
    while aliens and lives:
        frame += 1
        steer(deck)
        until_march -= 1
        if until_march <= 0:
            until_march = max(1, 3 + len(aliens) - wave)  # the fewer, the faster
            direction = march(direction)
        if frame % 3 == 0:
            move_bombs(wave)
        draw(deck)
        move_shot(deck)
        yield

        if any(alien.y + SPRITE_HEIGHT > SHIP_Y for alien in aliens):
            lives = 0
            yield from explode(deck)
        elif any(touches(bomb, ship_x, SHIP_Y) for bomb in bombs):
            lives -= 1
            yield from explode(deck)


def steer(deck):
    global ship_x, shot
    ship_x = min(max(ship_x + deck.stick.held_x, 0), WIDTH - SPRITE_WIDTH)
    if (deck.a.pressed or deck.a.down) and not shot:
        shot = [ship_x + 1, SHIP_Y - 1]
        deck.speaker.play((1760, 20, 1319, 20))  # Hz, ms


def march(direction):
    """Moves the fleet sideways, or down at an edge. Returns its next direction."""
    at_edge = any(not 0 <= alien.x + direction <= WIDTH - SPRITE_WIDTH for alien in aliens)
    for alien in aliens:
        if at_edge:
            alien.y += 1
        else:
            alien.x += direction
    return -direction if at_edge else direction


def move_bombs(wave):
    for bomb in bombs:
        bomb[1] += 1
    bombs[:] = [bomb for bomb in bombs if bomb[1] < HEIGHT]
    if len(bombs) <= wave and random.randrange(6) == 0:
        alien = random.choice(aliens)
        bombs.append([alien.x + 1, alien.y + SPRITE_HEIGHT])


def move_shot(deck):
    global score, shot
    if not shot:
        return
    for alien in aliens:
        if touches(shot, alien.x, alien.y):
            aliens.remove(alien)
            score, shot = score + 1, None
            deck.sprite(sprites.BLAST, alien.x, alien.y)
            deck.speaker.play((440, 30, 220, 40))
            return
    shot[1] -= 1
    if shot[1] < 0:
        shot = None


def touches(point, x, y):
    """Whether the point is within a sprite at x, y."""
    return x <= point[0] < x + SPRITE_WIDTH and y <= point[1] < y + SPRITE_HEIGHT


def explode(deck):
    bombs.clear()
    deck.speaker.play((220, 150, 165, 150, 110, 300))
    for frame in range(FPS):
        draw(deck, sprites.WRECK if frame // 3 % 2 else ())
        yield


def draw(deck, ship=sprites.SHIP):
    deck.canvas.fill(OFF)
    for spare in range(lives - 1):
        deck.canvas.pixel(2 * spare, HEIGHT - 1, AMBER)
    for alien in aliens:
        deck.sprite(alien.pictures[alien.x % 2], alien.x, alien.y)
    for x, y in bombs:
        deck.canvas.pixel(x, y, RED)
    if shot:
        deck.canvas.pixel(shot[0], shot[1], GREEN)
    deck.sprite(ship, ship_x, SHIP_Y)
