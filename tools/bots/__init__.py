"""Bots: files with `def move(state)`, which steer a snake on the firmware's own rules.

Each bot gets a new process for each game, and shares it with no other bot. So nothing that it
imports or changes can reach another game, or stop the arena or the simulator.
"""
