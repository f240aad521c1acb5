"""Long work pauses for a message from its first line to its handling, and not otherwise."""

from types import SimpleNamespace

from actorlens_server.features.arrivals import Arrivals


def test_only_the_wait_for_a_first_line_is_quiet():
    while_reading = []

    def read(*_):
        while_reading.append(arrivals.is_under_way)
        return b"text"

    arrivals = Arrivals(SimpleNamespace(readline=read, read=read))
    for _ in range(2):
        assert [arrivals.readline(), arrivals.readline(), arrivals.read(4)] == [b"text"] * 3
        assert arrivals.is_under_way
    assert while_reading == [False, True, True] * 2
