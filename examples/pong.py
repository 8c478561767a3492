"""Pong: A serves, and up and down move the left paddle. You have three balls.

A return scores 1, and getting past the machine 5. The ends of a paddle send the ball off steeply.
"""

import random

WIDTH, HEIGHT = 32, 16
OFF, RED, GREEN, AMBER = 0, 1, 2, 3
PADDLE = 4  # pixels
YOUR_SPEED, MACHINE_SPEED = 0.6, 0.3  # like all speeds here, in pixels a frame

you = machine = 6  # the top of each paddle
score = balls = 0
best = None  # until it is loaded
playing = False


def serve():
    global playing, score, balls, x, y, dx, dy
    if balls == 0:
        score, balls = 0, 3
    playing = True
    x, y = WIDTH - 3, machine + PADDLE / 2
    dx, dy = -0.45, random.choice((-0.2, -0.1, 0.1, 0.2))


def move_paddles(stick):
    global you, machine
    you = clamp(you + stick.held_y * YOUR_SPEED, 0, HEIGHT - PADDLE)
    if dx > 0:  # the machine wakes only when the ball comes its way
        step = clamp(y - (machine + PADDLE / 2), -MACHINE_SPEED, MACHINE_SPEED)
        machine = clamp(machine + step, 0, HEIGHT - PADDLE)


def move_ball(deck):
    global playing, score, balls, x, y, dx, dy
    x += dx
    if not 0 <= y + dy < HEIGHT:
        dy = -dy
    y += dy
    if 1 <= x < WIDTH - 1:
        return

    yours = dx < 0
    paddle = you if yours else machine
    off_centre = y - (int(paddle) + PADDLE / 2)
    if 0 <= x < WIDTH and abs(off_centre) < PADDLE / 2 + 0.5:
        dx = clamp(-dx * 1.06, -1, 1)  # faster with every hit
        dy = off_centre * 0.25 + random.uniform(-0.1, 0.1)
        x = clamp(x, 1, WIDTH - 2)
        if yours:
            score += 1
        deck.speaker.play((880 if yours else 660, 30))  # Hz, ms
    elif x < 0:
        playing, balls = False, balls - 1
        deck.speaker.play((330, 120, 220, 240))
    elif x >= WIDTH:
        playing, score = False, score + 5
        deck.speaker.play((880, 80, 1319, 160))


def clamp(value, lowest, highest):
    return max(lowest, min(highest, value))


def wait_for_serve(deck):
    global best
    if best is None:
        best = deck.load().get("best", 0)
    if score > best:
        best = score
        deck.save({"best": best})
    deck.message(f"Got {score}" if score or balls else "Pong", 2, AMBER)
    if balls:
        deck.message("*" * balls, 9, RED)  # a * is drawn as a heart
    else:
        deck.message(f"Best {best}" if best else "Press A", 9, GREEN)
    if deck.a.pressed:
        serve()


def update(deck):
    deck.canvas.fill(OFF)
    if playing:
        move_paddles(deck.stick)
        move_ball(deck)
        deck.canvas.vline(0, int(you), PADDLE, GREEN)
        deck.canvas.vline(WIDTH - 1, int(machine), PADDLE, RED)
        deck.canvas.pixel(int(x), int(y), AMBER)
    else:
        wait_for_serve(deck)
