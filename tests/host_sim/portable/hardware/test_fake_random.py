import random

import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.fake_random import Random
from host_sim.portable.hardware.modules import fake_modules
from tests.support.native import run_micropython, run_wasm

FAKE = """
from host_sim.portable.hardware.fake_random import Random
random = Random(5)
"""
# A PC's MicroPython has doubles. A board fills the 23 bits of a single's fraction with one draw.
REAL = """
import random as real
class random:
    random = lambda: real.getrandbits(23) / 2**23
    uniform = lambda start, end: start + (end - start) * random.random()
for name in "seed getrandbits randrange randint choice".split():
    setattr(random, name, getattr(real, name))
"""
MISTAKES = [
    "getrandbits(33)",
    "getrandbits(-1)",
    "getrandbits(2.0)",
    "randint(0, 2.0)",
    "randrange(2.5)",
    "choice([])",
    "choice(3)",
    "seed(1.5)",
    "seed('a')",
]


@pytest.mark.slow
def test_after_a_seed_it_gives_micropythons_numbers(micropython, wasm, tmp_path, capsys):
    dice = random.Random(1)
    calls = []
    for seed in (0, 1, -1, 2**31, 2**40 + 3, dice.getrandbits(32)):
        calls += [f"seed({seed})", "getrandbits(29)", *MISTAKES]
        for _ in range(25):
            start, stop, step = dice.randint(-20, 20), dice.randint(-20, 40), dice.randint(-4, 4)
            calls += [
                f"getrandbits({dice.randint(0, 32)})",
                f"randrange({stop})",
                f"randrange({start}, {stop})",
                f"randrange({start}, {stop}, {step})",
                f"randint({start}, {stop})",
                f"randint(0, {dice.getrandbits(31)})",
                f"choice('abcdefgh'[:{dice.randint(1, 8)}])",
                "random() * 2**23 // 1",
                f"uniform({start}, {stop}) * 1000 // 1",
            ]
    program = f"""
for call in {calls}:
    try:
        print(call, eval("random." + call))
    except Exception as error:
        print(call, type(error).__name__)
"""
    (tmp_path / "real.py").write_text(REAL + program)
    (tmp_path / "fake.py").write_text(FAKE + program)
    real = run_micropython(micropython, tmp_path / "real.py").splitlines()
    exec(FAKE + program, {})
    assert capsys.readouterr().out.splitlines() == real
    assert run_micropython(micropython, tmp_path / "fake.py").splitlines() == real
    assert run_wasm(wasm, tmp_path / "fake.py").splitlines() == real


def draw(fake):
    return tuple(fake.randrange(1000) for _ in range(5))


def test_unseeded_the_simulators_seed_fixes_the_numbers():
    assert draw(Random(7)) == draw(Random(7))
    assert len({draw(Random(seed)) for seed in range(50)}) == 50
    assert {Random(seed).randint(1, 6) for seed in range(40)} == {1, 2, 3, 4, 5, 6}


def test_seeding_from_noise_gives_new_numbers_but_the_same_in_every_run():
    def run():
        fake = Random(7)
        return [draw(fake), fake.seed() or draw(fake), fake.seed(None) or draw(fake)]

    assert run() == run()
    assert len(set(run())) == 3


def boot(seed):
    runtime = Runtime()
    load = runtime.boot(fake_modules(Board(), seed, runtime.files))
    return load("random"), load("deck").Deck


def test_the_deck_gets_the_simulators_seed_whenever_a_program_draws():
    fake, new_deck = boot(1234)
    before = draw(fake)
    assert new_deck().seed == 1234
    assert fake.getrandbits(29) != 1234
    fake, new_deck = boot(1234)
    assert (new_deck().seed, draw(fake)) == (1234, before)


def test_a_programs_own_seed_fixes_the_decks_as_on_a_board():
    seeds = set()
    for fake, new_deck in boot(1), boot(2):
        fake.seed(9)
        seeds.add(new_deck().seed)
    assert len(seeds) == 1


def test_a_range_beyond_32_bits_is_refused_as_on_a_board():
    with pytest.raises(OverflowError):
        Random(0).randint(0, 2**31)
