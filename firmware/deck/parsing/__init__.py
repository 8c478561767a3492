"""Copes with a hand-typed or faulty deck.json. Skip it: the rest reads well without it."""
