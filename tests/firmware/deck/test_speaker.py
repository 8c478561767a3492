from tests.support.bench_top import open_deck


def test_it_is_silent_at_boot():
    board, _ = open_deck()
    assert board.tone == 0


def test_a_tune_with_a_rest_plays_note_by_note():
    board, deck = open_deck()
    deck.speaker.play((440, 20, 0, 10, 880, 10))
    heard = []
    for _ in range(6):
        heard.append(board.tone)
        deck.poll(10)
    assert heard == [440, 440, 0, 880, 0, 0]


def test_a_new_tune_replaces_the_old():
    board, deck = open_deck()
    deck.speaker.play((440, 500, 550, 500))
    deck.speaker.play((880, 10))
    assert board.tone == 880
    deck.poll(10)
    assert board.tone == 0
