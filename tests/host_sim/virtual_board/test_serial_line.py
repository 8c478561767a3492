from host_sim.virtual_board.serial_line import SerialLine


def test_bytes_arrive_in_order_at_the_baud_rate_after_the_latency():
    line = SerialLine(baud=10, latency=5)  # a byte a second
    line.send(b"abc", now=100)
    line.send(b"de", now=101)
    assert line.backlog(101) == 4
    assert [line.receive(now) for now in (105.5, 107, 109.5)] == [b"", b"ab", b"cd"]
    assert (line.is_idle, line.receive(200), line.is_idle) == (False, b"e", True)


def test_a_line_with_no_baud_rate_takes_no_time():
    line = SerialLine()
    line.send(b"abc", now=1)
    assert line.receive(1) == b"abc"
