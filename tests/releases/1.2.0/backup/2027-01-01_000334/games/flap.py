"""Flap: A lifts the bird, which must pass through the gaps."""

import random

FPS = 14
WIDTH, HEIGHT = 32, 16
OFF, RED, GREEN, AMBER = 0, 1, 2, 3
BIRD_X = 6
GAP = 7  # pixels
GRAVITY, FLAP = 2, -9  # the bird's height and speed are in tenths of a pixel

heading = "Flap"
playing = False
frozen = 0  # frames for which a crash stays in view


def start():
    global playing, score, height, speed, pipe_x, gap_top
    playing, score = True, 0
    height, speed = HEIGHT * 10 // 2, FLAP
    pipe_x, gap_top = WIDTH, 4


def fly(deck):
    global heading, playing, frozen, score, height, speed, pipe_x, gap_top
    speed = FLAP if deck.a.pressed else speed + GRAVITY
    height += speed
    pipe_x -= 1
    if pipe_x == BIRD_X - 2:
        score += 1
        deck.speaker.play((1319, 40))  # Hz, ms
    elif pipe_x < -1:
        pipe_x, gap_top = WIDTH, random.randint(1, HEIGHT - GAP - 1)

    y = height // 10
    deck.canvas.fill(OFF)
    deck.canvas.rect(pipe_x, 0, 2, HEIGHT, GREEN)
    deck.canvas.rect(pipe_x, gap_top, 2, GAP, OFF)
    hit = not 0 <= y < HEIGHT or deck.canvas.pixel(BIRD_X, y) == GREEN
    deck.canvas.pixel(BIRD_X, y, RED if hit else AMBER)
    if hit:
        deck.speaker.play((330, 120, 220, 240))
        heading, playing, frozen = f"Got {score}", False, 10


def update(deck):
    global frozen
    if playing:
        fly(deck)
    elif frozen:
        frozen -= 1
    else:
        deck.canvas.fill(OFF)
        deck.message(heading, 2, AMBER)
        deck.message("Press A", 9, GREEN)
        if deck.a.pressed:
            start()
