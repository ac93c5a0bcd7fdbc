"""What every use case is given: the house, a desk to work at, and who is visiting."""

import secrets
import time
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.casino.settings import Settings, in_force
from bot.coach.table import ValueTable, Variant
from bot.engine.shuffle import Shuffle, ShuffledShoe
from bot.store import servers
from bot.store.connection import Db
from bot.store.live import Posting

DAY = 86_400


@dataclass(frozen=True)
class House:
    """What is the same for all servers. Time and entropy come in here and nowhere else."""

    defaults: Settings = field(default_factory=Settings)
    idle_seconds: float = 120
    clock: Callable[[], float] = time.time
    entropy: Callable[[int], bytes] = secrets.token_bytes
    shuffle: Shuffle = ShuffledShoe
    values: dict[Variant, ValueTable] = field(default_factory=dict)
    """The coach's tables so far. There are only 20 variants, which bounds their memory."""


class Desk:
    """One use case's transaction, at one moment."""

    def __init__(self, house: House, db: Db) -> None:
        self.house, self.db, self.now = house, db, house.clock()
        self.to_repaint: set[int] = set()
        """Rounds whose message no answer will bring up to date."""

    @property
    def today(self) -> int:
        return int(self.now // DAY)

    def settings(self, server: int) -> Settings:
        return in_force(self.house.defaults, servers.settings(self.db, server))


class Person(NamedTuple):
    user: int
    name: str
    bot: bool = False


class Visit(NamedTuple):
    """One thing that a person has asked for, and where."""

    server: int
    person: Person
    interaction: int
    channel: int = 0
    parent: int | None = None
    """The channel above, in a thread."""
    message: int | None = None
    """The message that the answer will edit."""
    token: str = ""
    manager: bool = False
    roles: Container[int] = ()

    def posting(self, now: float) -> Posting:
        return Posting(self.channel, self.message, self.token, int(now))

    def may_play_here(self, settings: Settings) -> bool:
        return not settings.channels or self.channel in settings.channels or self.parent in settings.channels


def settings_here(desk: Desk, visit: Visit) -> Settings:
    return desk.settings(visit.server)
