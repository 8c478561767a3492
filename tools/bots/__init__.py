"""Bots: files with `def move(state)`, which steer a snake on the firmware's own rules.

A bot's code runs only in a worker process, so nothing that it does can stop the arena or the
simulator. The arena has workers play whole games; the simulator asks one for each move.
"""
