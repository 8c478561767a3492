from snake.rules.field import WALL, Field
from snake.rules.pilots.flood import FAR, Flood


def flood_from(flood, source):
    flood.start(source)
    while not flood.finished():
        flood.spread()


def test_it_counts_the_steps_round_a_wall():
    field = Field(3, 3, False)
    field.put(1, WALL)
    field.put(4, WALL)
    flood = Flood(field)
    flood_from(flood, 0)
    assert (flood.count, flood.steps_to(2)) == (7, 6)


def test_old_floods_leave_no_trace_when_the_stamps_come_round():
    field = Field(32, 16, False)
    flood = Flood(field)
    flood_from(flood, 0)
    assert flood.count == field.size
    for turn in range(600):
        flood.start(1 + turn % 2)
        assert flood.steps_to(field.size - 1) == FAR
