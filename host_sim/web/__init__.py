"""The browser front end: page/ is the site, and bridge.py is what it calls in MicroPython."""
