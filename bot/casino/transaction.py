"""What every use case is given: the house, and a transaction to work in."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from bot.coach.table import ValueTable, Variant
from bot.engine.chips import Chips
from bot.engine.round import Round, deal
from bot.engine.rules import Rules
from bot.engine.shuffle import Shuffle, ShuffledShoe
from bot.model.refusals import Refusal
from bot.model.request import Request
from bot.model.settings import Settings, in_force
from bot.model.zones import Zone
from bot.store import meta, restrictions, wallets
from bot.store.connection import Db, open_reader, roll_back, savepoint, snapshot
from bot.store.restrictions import Restriction
from bot.store.wallets import Scope, Wallet


@dataclass(frozen=True)
class House:
    """What is the same for all servers. Time and entropy come in here and nowhere else."""

    defaults: Settings = field(default_factory=Settings)
    idle_seconds: float = 120
    clock: Callable[[], float] = time.time
    entropy: Callable[[int], bytes] = secrets.token_bytes
    shuffle: Shuffle = ShuffledShoe
    values: dict[Variant, ValueTable] = field(default_factory=dict)
    """The coach's tables. In the bot, `CoachCache` adds them and bounds their number."""
    privacy_url: str = ""
    """Where the host has put the privacy policy, if anywhere."""

    @cached_property
    def settings(self) -> Callable[[str], Settings]:
        """A server's settings, from what is stored of them."""
        return lru_cache(maxsize=256)(partial(in_force, self.defaults))

    @cached_property
    def deal(self) -> Callable[[bytes, tuple[str, ...], Rules, tuple[Chips, ...]], Round]:
        """A round as it is dealt from a secret, seeds, rules and bets. Each press asks for it again."""

        @lru_cache(maxsize=1024)
        def dealt(secret: bytes, seeds: tuple[str, ...], rules: Rules, bets: tuple[Chips, ...]) -> Round:
            return deal(rules, bets, self.shuffle(secret, seeds, rules.decks))

        return dealt


class Subject(Enum):
    """What the bot sends in the background, and not in answer to anyone."""

    ROUND = auto()
    BOARD = auto()
    """Of a tournament."""
    CALL = auto()
    """The posts that mention a tournament's players."""
    ROLL_CALL = auto()
    """Asking whether a tournament's winners are still in the server."""
    CHALLENGE = auto()
    """To a duel, once it is no longer open."""
    LOG = auto()
    """A server's posts for its moderators."""
    MORNING = auto()
    """A server's morning post."""
    ROLE = auto()
    """Giving and taking a server's role for its champion."""


class Outdated(NamedTuple):
    subject: Subject
    number: int


class Transaction:
    """One use case's transaction, at one moment."""

    def __init__(self, house: House, db: Db) -> None:
        self.house, self.db, self.now = house, db, house.clock()
        self.outdated: set[Outdated] = set()
        self.changes_wording = False
        """Set on changing a server's settings or a person's language, which the running bot remembers."""
        self._despite_refusal: list[Callable[[], object]] = []

    def show(self, subject: Subject, number: int) -> None:
        """Have a message brought up to date, once this transaction is committed."""
        self.outdated.add(Outdated(subject, number))

    def despite_refusal(self, step: Callable[[], object]) -> None:
        """If the use case refuses, do `step` once all its other changes are undone."""
        self._despite_refusal.append(step)

    def undo(self) -> None:
        """The use case has refused."""
        roll_back(self.db)
        for step in self._despite_refusal:
            step()

    def settings(self, server: int) -> Settings:
        return self.house.settings(meta.server_settings(self.db, server))

    def zone(self, server: int) -> Zone:
        return self.settings(server).zone

    def today(self, request: Request) -> int:
        return self.zone(request.server).day_at(request.at)

    def wallet(self, request: Request) -> Wallet | None:
        """Of the person who is asking. `bank.wallet_of` makes one if they have none."""
        return wallets.find(self.db, Scope(request.server), request.person.user)

    def restriction(self, request: Request) -> Restriction:
        return restrictions.find(self.db, request.server, request.person.user)


def settings_here(tx: Transaction, request: Request) -> Settings:
    """With this channel's own bet limits."""
    return tx.settings(request.server).at(request.places)


@contextmanager
def reading(house: House, path: Path) -> Iterator[Transaction]:
    """A read-only transaction, for use outside the event loop. It is safe beside a running bot."""
    with closing(open_reader(path)) as db, snapshot(db):
        yield Transaction(house, db)


@contextmanager
def writing(house: House, db: Db) -> Iterator[Transaction]:
    """One transaction, for use outside the event loop."""
    with savepoint(db):
        tx = Transaction(house, db)
        try:
            yield tx
            return
        except Refusal as raised:
            refusal = raised
            tx.undo()
    raise refusal
