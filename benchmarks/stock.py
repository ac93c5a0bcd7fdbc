"""Large databases, filled through the casino's use cases and kept under data/bench/ for the next run."""

import hashlib
import itertools
import json
import os
import shutil
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from bot.casino import agenda, receipts
from bot.casino.admin import imports
from bot.casino.play import solo
from bot.casino.transaction import House, writing
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.cards import value
from bot.engine.chips import CHIP
from bot.engine.rules import Move, Rules
from bot.model.request import DAY, Person, Request
from bot.model.settings import Settings
from bot.store import schema
from tests.support.club import with_game

# Named after the schema, so that a change to it is never measured on old files.
_SCHEMA = hashlib.sha256(b"".join(script.read_bytes() for script in schema.MIGRATIONS)).hexdigest()[:8]
FOLDER = Path(__file__).parent.parent / "data" / "bench" / _SCHEMA

REGULARS, SERVERS = 10_000, 100
WALLETS, LEDGER_ROWS = 1_000_000, 5_000_000
BIG_SERVER, BIG_SERVER_WALLETS, SMALL_SERVER_WALLETS = 700_000_000_000_000_000, 200_000, 1000
HEAVY_USER, HEAVY_ROUNDS = 400_000_000_000_000_000, 100_000
_ROUNDS_IN_A_COMMIT = 2000


def user(number):
    """Members are numbered from 0, who is the heavy player."""
    return HEAVY_USER + number * 4_194_319


def regular(number):
    """The server and user of one of those who play the stored rounds."""
    return BIG_SERVER + number % SERVERS, user(number)


def rounds(count):
    """A database of `count` finished solo rounds."""
    path = FOLDER / f"rounds-{count}.db"
    if not path.exists():
        with _filling(path) as filler:
            filler.play(regular(filler.random.randrange(REGULARS)) for _ in range(count))
    return path


def one_history(count):
    """A database in which the heavy player has finished `count` solo rounds."""
    path = FOLDER / f"history-{count}.db"
    if not path.exists():
        with _filling(path) as filler:
            filler.play(itertools.repeat((BIG_SERVER, HEAVY_USER), count))
    return path


def wallets():
    """A million wallets. Everyone in the big server has played, and one of them a great deal."""
    path = FOLDER / "wallets.db"
    if not path.exists():
        with _filling(path) as filler:
            members = [user(number) for number in range(BIG_SERVER_WALLETS)] + [HEAVY_USER] * HEAVY_ROUNDS
            filler.random.shuffle(members)
            filler.play((BIG_SERVER, member) for member in members)
            # A place by accuracy takes 50 moves: 10 million in all, to fill this board by play.
            filler.db.execute("UPDATE stats SET accuracy = 0.5 + wallet * 7919 % 5000 / 10000.0")
            filler.set_balances(BIG_SERVER, BIG_SERVER_WALLETS)
            small_servers = range(1, 1 + (WALLETS - BIG_SERVER_WALLETS) // SMALL_SERVER_WALLETS)
            for number in itertools.cycle(small_servers):
                if filler.db.execute("SELECT max(id) FROM ledger").fetchone()[0] >= LEDGER_ROWS:
                    break
                filler.set_balances(BIG_SERVER + number, SMALL_SERVER_WALLETS)
    return path


def busy_month(path, rows):
    """A server whose whole ledger is from the last four weeks. It is for timing only, and fails an audit.

    Each regular plays one round. The other rows are bare bets and payouts, which take seconds to write.
    """
    with _filling(path) as filler:
        filler.now = start = time.time() - 27 * DAY
        filler.play((BIG_SERVER, user(number)) for number in range(REGULARS))
        filler.db.execute("BEGIN")
        for number in range(rows // 2):
            at, wallet = int(start + 27 * DAY * 2 * number / rows), filler.random.randint(1, REGULARS)
            filler.db.executemany(
                "INSERT INTO ledger (wallet, amount, kind, at, round) VALUES (?, ?, ?, ?, ?)",
                [(wallet, -10 * CHIP, "bet", at, number), (wallet, 9 * CHIP, "payout", at, number)],
            )
        filler.db.commit()
    return path


def copy(path, to):
    shutil.copyfile(path, to)
    os.sync()  # or the bot's first commits would wait for the copy to reach the disk


class _Filler:
    def __init__(self, db):
        self.db, self.random, self.now = db, Random(1), time.time() - 60 * DAY
        self._interactions = itertools.count(10**18)
        variant = Variant.of(Rules())
        self._house = House(
            Settings(starting_chips=100_000 * CHIP),
            clock=lambda: self.now,
            entropy=self.random.randbytes,
            values={variant: solve(variant)},
        )

    def play(self, players):
        """One round for each server and user."""
        while batch := list(itertools.islice(players, _ROUNDS_IN_A_COMMIT)):
            self.now += len(batch) * 3
            with writing(self._house, self.db) as tx:
                for server, member in batch:
                    game = with_game(tx, solo.bet, self._request(server, member), "10").game
                    while not game.round.finished:
                        game = with_game(
                            tx, solo.play, self._request(server, member), game.id, game.step, _move(game)
                        ).game
                agenda.sweep(tx)

    def set_balances(self, server, count):
        targets = json.dumps({user(n): self.random.randrange(1000, 100_000) * CHIP for n in range(count)})
        request = self._request(server, HEAVY_USER)._replace(manager=True)
        with writing(self._house, self.db) as tx:
            imports.apply_import(tx, request, receipts.issue(tx, request), targets)

    def _request(self, server, member):
        return Request(server, Person(member, f"Player {member % 10**6}"), next(self._interactions), self.now)


def _move(game):
    """A fair player with some bad habits, so that the coach has something to store."""
    moves, seat = game.affordable_moves(0), game.round.seats[0]
    if Move.DECLINE in moves:
        return Move.DECLINE
    hand = seat.hands[seat.in_play]
    if Move.SPLIT in moves and value(hand.cards[0]) in (1, 8):
        return Move.SPLIT
    if Move.DOUBLE in moves and hand.total.points in (10, 11):
        return Move.DOUBLE
    return Move.HIT if hand.total.points < (12 if 2 <= value(game.round.upcard) <= 6 else 17) else Move.STAND


@contextmanager
def _filling(path):
    print(f"Filling {path.name}, once; this takes minutes.", file=sys.stderr)
    FOLDER.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    for leftover in FOLDER.glob(f"{unfinished.name}*"):
        leftover.unlink()
    with closing(schema.open_current(unfinished)) as db:
        db.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -262144")
        yield _Filler(db)
    unfinished.rename(path)


if __name__ == "__main__":
    for made in (rounds(100_000), wallets(), rounds(1_000_000)):
        print(made)
