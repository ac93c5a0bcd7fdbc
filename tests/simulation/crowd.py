"""The people of two servers, and what they think of doing next. They go by the model, never by the casino."""

import itertools
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from bot.model.request import Person, Request

SERVERS = (910_000_000_000_000_011, 910_000_000_000_000_027)
CHANNELS = (920_000_000_000_000_011, 920_000_000_000_000_013)
THREAD, ROLE = 920_000_000_000_000_017, 930_000_000_000_000_011
_NAMES = ["```", "@everyone", "*_" * 16, "🂡" * 32, *(f"Player {n}" for n in range(14))]
PEOPLE = [Person(310_000_000_000_000_121 + 7 * n, name) for n, name in enumerate(_NAMES)]
RESTLESS = PEOPLE[-4:]
"""Only these take breaks and delete their data, or soon nobody would be left to play."""
A_BOT = Person(310_000_000_000_000_999, "Robot", bot=True)


class Action(NamedTuple):
    use_case: Callable
    arguments: tuple = ()
    long: bool = False
    then: Callable | None = None
    """Given the answer, the action that it invites, if any."""

    def __repr__(self):
        return f"{self.use_case.__module__}.{self.use_case.__name__}{self.arguments!r}"


class Crowd:
    def __init__(self, books, random, mix):
        self.books, self.random = books, random
        self._habits, self._weights = list(mix), list(itertools.accumulate(mix.values()))
        self._interactions = itertools.count(10**18)
        self.recent, self.invited = deque(maxlen=40), deque()
        self._seen = {False: deque(maxlen=12), True: deque(maxlen=6)}

    def next_action(self):
        if self.invited and self.chance(0.2):
            action = self.invited.popleft()
        else:
            action = None
            while action is None:
                (habit,) = self.random.choices(self._habits, cum_weights=self._weights)
                action = habit(self)
        self.recent.append(action)
        return action

    def chance(self, share):
        return self.random.random() < share

    def pick(self, options):
        return self.random.choice(options) if options else None

    def request(self, server=None, person=None):
        channel, parent = self.pick([(CHANNELS[0], None)] * 6 + [(CHANNELS[1], None), (THREAD, CHANNELS[0])])
        server, person = server or self.pick(SERVERS), person or self.pick(PEOPLE)
        return Request(
            server, person, next(self._interactions), self.books.discord_now, channel, parent, message=1
        )

    def idle_request(self, server=None):
        """Mostly from someone who has no seat."""
        server = server or self.pick(SERVERS)
        seated = {
            seat.purse.user for at in self.books.open.values() if at.server == server for seat in at.seats
        }
        idle = [person for person in PEOPLE if person.user not in seated]
        return self.request(server, self.pick(idle) if self.chance(0.9) else None)

    def press(self, shown, seat=None):
        """A press under a round: by a seat's player, but now and then by a stranger or from elsewhere."""
        if self.chance(0.06):
            return self.request(shown.server if self.chance(0.8) else None)
        seat = seat or self.pick(shown.seats)
        owner = next((person for person in PEOPLE if seat and person.user == seat.purse.user), None)
        return self.request(shown.server, owner)

    def notice_rounds(self):
        """Their messages, and so their buttons, stay in sight for a while."""
        for shown in itertools.islice(reversed(self.books.rounds.values()), 4):
            if shown not in (seen := self._seen[bool(shown.table_bet)]):
                seen.append(shown)

    def seen(self, *, table, state=None):
        """A round that is in sight, whatever has become of it."""
        return self.pick([shown for shown in self._seen[table] if state in (None, shown.state)])

    def waiting(self, *, table, state="open"):
        rounds = self.books.open.values()
        return self.pick([each for each in rounds if bool(each.table_bet) == table and each.state == state])
