"""The guided set-up: test patterns, questions, and the deck.json that follows from them."""
