"""Snake: A starts, and the stick steers. Eat, and keep off the edges and your tail."""

import random

FPS = 8  # the snake moves once a frame
WIDTH, HEIGHT = 32, 16
OFF, RED, GREEN, AMBER = 0, 1, 2, 3

body = []  # its cells as (x, y), head first; empty between games
heading = "Snake"
frame = 0


def start():
    global body, food, dx, dy, score
    body = [(8, 8), (7, 8), (6, 8)]
    food = (20, 8)
    dx, dy = 1, 0
    score = 0


def steer(stick):
    global dx, dy
    if dx and stick.dy:  # it can turn, but not reverse
        dx, dy = 0, stick.dy
    elif dy and stick.dx:
        dx, dy = stick.dx, 0


def move(deck):
    global body, food, score, heading
    x, y = body[0][0] + dx, body[0][1] + dy
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT) or (x, y) in body:
        deck.speaker.play((330, 120, 220, 240))  # Hz, ms, Hz, ms
        body, heading = [], f"Got {score}"
        return
    body.insert(0, (x, y))
    if (x, y) == food:
        score += 1
        deck.speaker.play((1319, 40))
    else:
        body.pop()  # the tail follows, unless there was a meal
    while food in body and len(body) < WIDTH * HEIGHT:
        food = (random.randrange(WIDTH), random.randrange(HEIGHT))


def update(deck):
    global frame
    frame += 1
    deck.canvas.fill(OFF)
    if body:
        steer(deck.stick)
        move(deck)
        for x, y in body:
            deck.canvas.pixel(x, y, AMBER if (x, y) == body[0] else GREEN)
        if frame % 4:  # it blinks, to stand out on a panel of one colour
            deck.canvas.pixel(food[0], food[1], RED)
    else:
        deck.message(heading, 2, AMBER)
        deck.message("Press A", 9, GREEN)
        if deck.a.pressed:
            start()
