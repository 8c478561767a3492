"""One direction of a serial line, which delivers bytes when their time has come."""

from collections import deque

_BITS_PER_BYTE = 10  # with the start bit and the stop bit


class SerialLine:
    """Times are in seconds. With no `baud`, bytes take no time to send."""

    def __init__(self, baud: int | None = None, latency: float = 0) -> None:
        self._byte_time = _BITS_PER_BYTE / baud if baud else 0
        self._latency = latency
        self._free_at = 0.0
        self._bursts: deque[tuple[float, bytes]] = deque()  # each with when it starts to arrive

    @property
    def is_idle(self) -> bool:
        return not self._bursts

    def backlog(self, now: float) -> float:
        """How long a byte that was sent now would wait for its turn."""
        return max(0, self._free_at - now)

    def send(self, data: bytes, now: float) -> None:
        if data:
            start = max(now, self._free_at)
            self._free_at = start + len(data) * self._byte_time
            self._bursts.append((start + self._latency, data))

    def receive(self, now: float) -> bytes:
        arrived = b""
        while self._bursts and self._bursts[0][0] <= now:
            start, data = self._bursts.popleft()
            count = int((now - start) / self._byte_time) if self._byte_time else len(data)
            arrived += data[:count]
            if count < len(data):
                self._bursts.appendleft((start + count * self._byte_time, data[count:]))
                break
        return arrived
