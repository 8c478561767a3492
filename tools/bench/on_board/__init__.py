"""The benchmark's MicroPython side: the same code on a PC, under Node.js and on a board.

A job is a generator that prints one dict, as a line of JSON. A timed job's values are lists of
pairs: our time in us, and the time to set it against. A job yields wherever garbage should go,
since the WebAssembly build collects only then. Its `/` is a scratch folder on the PC.
"""
