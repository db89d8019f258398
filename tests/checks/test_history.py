"""Following the mod's chat buffer, which has no ids and shows its newest 100 lines."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from blackbox.game.feed import HISTORY_PAGE, History
from blackbox.game.model import Line


class Buffer:
    def __init__(self):
        self.lines, self.now, self.set_backs = [], 0, 0

    def history(self, _action, count):
        return self.lines[-count:]

    def receive(self, text, times, clock):
        """A line that comes 100 times within one millisecond is the one thing that cannot be followed."""
        self.set_backs += clock == "back"
        self.now += clock == "on"
        for _ in range(times):
            stamp = self.now - self.set_backs * 3_600_000
            if sum(line.timestamp == stamp for line in self.lines[-HISTORY_PAGE:]) == HISTORY_PAGE - 1:
                self.now, stamp = self.now + 1, stamp + 1
            self.lines.append(Line("chat", text, stamp))


BURST = st.tuples(
    st.sampled_from("AB"),
    st.sampled_from([1, 2, 9, 10, 11, 49, 98, 99, 100, 250]),
    st.sampled_from(["same", "on", "back"]),
)


@settings(max_examples=300)
@given(st.lists(st.lists(BURST, max_size=3), max_size=6))
@example([[("A", 2, "on")], [("A", 1, "same")]])
@example([[("A", 1, "on")], [("A", 1, "same"), ("B", 99, "on")]])
def test_no_line_is_lost_or_doubled_without_a_reported_gap(rounds):
    buffer = Buffer()
    follow = History(buffer, "query_chat_history")
    for bursts in rounds:
        start = len(buffer.lines)
        for burst in bursts:
            buffer.receive(*burst)
        arrived = buffer.lines[start:]
        buffer.now += not arrived  # Two requests take longer than a millisecond.
        lines, gap = follow()
        assert gap or lines == arrived
        if gap:
            in_the_same_millisecond = sum(
                start and line.timestamp == buffer.lines[start - 1].timestamp for line in buffer.lines[:start]
            )
            assert len(arrived) + in_the_same_millisecond >= HISTORY_PAGE
