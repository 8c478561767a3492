"""The fake chip and board, and the built-in modules through which code reaches them."""
