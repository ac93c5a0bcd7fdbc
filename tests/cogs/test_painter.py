"""The background sender by itself, on a clock that jumps to whatever is due next."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.casino.transaction import Outdated, Subject
from bot.chat import pace
from bot.chat.painter import Errand, Painter
from bot.runtime.faults import Undelivered


class Studio:
    """Messages that each show a number, all in one channel."""

    gaps = 1

    def __init__(self):
        self.now, self.stored, self.shown, self.requests, self.error = 0, {}, {}, [], None
        self._timers = []
        self.painter = Painter()
        self.painter.subjects[Subject.ROUND] = self

    def change(self, number, to):
        self.stored[number] = to
        self.painter.show(Outdated(Subject.ROUND, number))

    async def draw(self, number):
        async def send():
            self.requests.append((self.now, number, state))
            if self.error:
                raise self.error
            self.shown[number] = state

        state = self.stored[number]
        return None if self.shown.get(number) == state else Errand(1, send)

    def call_later(self, seconds, callback, message):
        self._timers.append(timer := (self.now + seconds, callback, message))
        return SimpleNamespace(cancel=lambda: self._timers.remove(timer))

    async def run_until(self, end):
        await asyncio.gather(*self.painter.tasks.values())
        while (timer := min(self._timers, key=lambda each: each[0], default=None)) and timer[0] <= end:
            self._timers.remove(timer)
            self.now, callback, message = timer
            callback(message)
            await asyncio.gather(*self.painter.tasks.values())
        self.now = end


@pytest.fixture
async def studio(monkeypatch):
    studio = Studio()
    with monkeypatch.context() as patch:
        patch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: studio.now))
        patch.setattr(asyncio.get_running_loop(), "call_later", studio.call_later)
        yield studio


async def test_what_has_not_changed_makes_no_request(studio):
    for second in range(1, 60):
        studio.change(1, "the same")
        await studio.run_until(second)
    assert studio.requests == [(0, 1, "the same")]


async def test_a_channels_messages_share_five_edits_in_five_seconds_and_each_is_the_newest(studio):
    for tenth in range(1, 200):
        for number in range(3):
            studio.change(number, tenth)
        await studio.run_until(tenth / 10)
    await studio.run_until(30)

    times = [at for at, _, _ in studio.requests]
    assert all(later - first > 4.99 for first, later in zip(times, times[5:], strict=False))
    assert all(state >= min(10 * at - 0.1, 199) for at, _, state in studio.requests)
    turns = [sum(number == each for _, number, _ in studio.requests) for each in range(3)]
    assert min(turns) >= 7 and studio.shown == studio.stored


@pytest.mark.parametrize(("status", "times"), [(503, [0, 1, 3, 7, 15, 23]), (403, [0, 4, 12, 28])])
async def test_a_failing_message_is_tried_less_and_less_and_logged_once(studio, caplog, status, times):
    studio.error = Undelivered("no", status)
    studio.change(1, "new")
    await studio.run_until(30)
    assert ([at for at, _, _ in studio.requests], len(caplog.records)) == (times, 1)

    studio.error = None
    studio.painter.try_again(Outdated(Subject.ROUND, 1))
    await studio.run_until(30)
    assert studio.shown == {1: "new"}


def test_a_hundred_requests_are_spread_over_the_seconds_that_they_need():
    limit = pace.Pace(25, 1)
    assert [round(limit.book()) for _ in range(100)] == [second for second in range(4) for _ in range(25)]
