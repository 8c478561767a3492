"""The benchmark's MicroPython side: the same code on a PC, under Node.js and on a board.

A job is a module with a generator `run`, which prints each result as a line of JSON. It yields
wherever garbage should go, since the WebAssembly build collects only then. Its `/` is a scratch
folder on the PC.
"""
