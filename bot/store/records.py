"""Finished rounds, read back as they were stored and never through the engine."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from bot.engine.record import Record, SeatRecord
from bot.engine.shuffle import commitment
from bot.store import encoding
from bot.store.connection import Db

PAGE = 200
"""The rounds that are read at once."""

_SELECT = """
    SELECT rounds.id, format, rules, rounds.secret, dealer, opened_at, rounds.tournament,
           user, bet, seed, moves, hands, net
    FROM rounds CROSS JOIN seats ON round = rounds.id CROSS JOIN wallets ON wallets.id = wallet
    WHERE state = 'finished'
"""
_PAGE = f"{_SELECT} AND rounds.id BETWEEN ? AND ? ORDER BY rounds.id, position"
_END_OF_PAGE = "SELECT max(id) FROM (SELECT id FROM rounds WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?)"
# The open seat is left out by its round, so that skipping to a page reads nothing but the index.
_OF_WALLET = """
    SELECT round FROM seats
    WHERE wallet = ?1
      AND round IS NOT (SELECT round FROM seats INDEXED BY one_open_seat WHERE wallet = ?1 AND net IS NULL)
    ORDER BY round DESC LIMIT ?2 OFFSET ?3
"""


class Past(NamedTuple):
    record: Record
    at: int


class DamagedRound(NamedTuple):
    """A round whose stored text is damaged."""

    round: int


def every(db: Db) -> Iterator[Past | DamagedRound]:
    """Oldest first, one at a time. Outside a transaction, no snapshot is held between two of them."""
    for round_id, rows in groupby(_rows_by_page(db), itemgetter(0)):
        try:
            yield _past(rows)
        except (ValueError, AttributeError):
            yield DamagedRound(round_id)


def _rows_by_page(db: Db) -> Iterator[tuple[Any, ...]]:
    # The end is fixed first, or a slow reader might never catch up with play.
    first, last = db.execute("SELECT (SELECT min(id) FROM rounds), (SELECT max(id) FROM rounds)").fetchone()
    while first is not None and first <= last:
        (end,) = db.execute(_END_OF_PAGE, (first, last, PAGE)).fetchone()
        if end is None or end < first:  # the rest were deleted meanwhile, or damage has disordered them
            return
        yield from db.execute(_PAGE, (first, end)).fetchall()
        first = end + 1


def find(db: Db, round_id: int) -> Past:
    return _past(db.execute(f"{_SELECT} AND rounds.id = ? ORDER BY position", (round_id,)))


def of_wallet(db: Db, wallet: int, limit: int = -1, offset: int = 0) -> Iterator[Past]:
    """Newest first."""
    return (find(db, round_id) for round_id in ids_of_wallet(db, wallet, limit, offset))


def ids_of_wallet(db: Db, wallet: int, limit: int, offset: int = 0) -> Iterator[int]:
    return (round_id for (round_id,) in db.execute(_OF_WALLET, (wallet, limit, offset)))


def _past(rows: Iterable[tuple[Any, ...]]) -> Past:
    seats = list(rows)
    round_id, record_format, rules, secret, dealer, opened_at, tournament = seats[0][:7]
    record = Record(
        id=encoding.round_name(round_id),
        rules=encoding.read_rules(rules),
        secret=secret,
        commitment=commitment(secret),
        seats=tuple(_seat(*row[7:]) for row in seats),
        dealer=tuple(dealer.split()),
        format=record_format,
        tournament=str(tournament) if tournament else None,
    )
    return Past(record, opened_at)


def _seat(user: int | None, bet: int, seed: str, moves: str, hands: str, net: int | None) -> SeatRecord:
    if net is None:
        raise ValueError("a finished round has an open seat")
    return SeatRecord(
        user=None if user is None else str(user),
        bet=bet,
        seed=seed,
        moves=tuple(decision.move for decision in encoding.read_decisions(moves)),
        hands=tuple(tuple(hand.split()) for hand in hands.split(",")),
        net=net,
    )
