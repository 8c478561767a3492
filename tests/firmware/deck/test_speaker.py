import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.machine import Machine
from tests.support.bench_top import open_deck
from tests.support.player import Player


def test_it_is_silent_at_boot():
    board, _ = open_deck()
    assert board.tone == 0


def listen(board, deck, passes, ms):
    heard = []
    for _ in range(passes):
        heard.append(board.tone)
        board.clock.advance(ms)
        deck.poll(ms)
    return heard


def test_a_tune_with_a_rest_plays_note_by_note():
    board, deck = open_deck()
    deck.speaker.play((440, 20, 0, 10, 880, 10))
    assert listen(board, deck, 6, 10) == [440, 440, 0, 880, 0, 0]


def test_a_second_tune_in_one_pass_replaces_the_first_a_period_later():
    board, deck = open_deck()
    deck.speaker.play((147, 500, 550, 500))
    deck.speaker.play((880, 20))
    assert listen(board, deck, 6, 4) == [147, 147, 147, 880, 880, 0]


def test_silence_does_not_wait():
    board, deck = open_deck()
    deck.speaker.play((147, 500))
    deck.speaker.play(())
    assert board.tone == 0


def test_the_fake_refuses_two_duty_updates_in_one_period():
    board = Board()
    machine = Machine(board)
    pwm = machine.PWM(machine.Pin(19), freq=1000, duty_u16=0)
    pwm.freq(147)
    board.clock.advance(6)
    with pytest.raises(ValueError, match="second duty update"):
        pwm.duty_u16(32768)
    board.clock.advance(1)
    pwm.duty_u16(32768)


def test_a_click_does_not_sound_on_through_a_slow_save():
    player = Player().start()
    player.run(300)
    heard = []

    def slow_save(save=player.store.save):
        heard.append(player.board.tone)
        player.board.clock.stall(300)
        return save()

    player.store.save = slow_save
    player.deck.speaker.play((1175, 15))
    assert player.board.tone == 1175
    player.app.pause()
    assert set(heard) == {0}
    assert any((player.runtime.root / "saves").iterdir())
