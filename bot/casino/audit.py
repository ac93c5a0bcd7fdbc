"""Checking the books from scratch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.casino.game import load
from bot.casino.house import Desk
from bot.casino.refusals import UnknownRound
from bot.engine.check import Discrepancy, discrepancies
from bot.engine.chips import Chips
from bot.engine.round import IllegalMove
from bot.store import books, live, records
from bot.store.books import StrayRow, WrongBalance, WrongGift, WrongRound
from bot.store.records import Unreadable

LISTED = 100


class Damage(NamedTuple):
    detail: str


class Altered(NamedTuple):
    """A table, index or trigger."""

    name: str


class MissingRows(NamedTuple):
    rows: int


class FalseRecord(NamedTuple):
    round: str
    wrong: Discrepancy


class Stuck(NamedTuple):
    """An open round that nothing would ever settle."""

    round: int


Finding: TypeAlias = (
    Damage
    | Altered
    | MissingRows
    | StrayRow
    | WrongBalance
    | WrongRound
    | WrongGift
    | FalseRecord
    | Unreadable
    | Stuck
)


@dataclass
class Audit:
    wallets: int = 0
    chips: Chips = 0
    ledger_rows: int = 0
    rounds: int = 0
    open_seats: int = 0
    open_stakes: Chips = 0
    wrong: int = 0
    findings: list[Finding] = field(default_factory=list)
    """The first few of what is wrong."""


def audit(desk: Desk) -> Audit:
    report = Audit()
    for check in (_wallets, _finished_rounds, _stakes):
        for finding in check(desk, report):
            report.wrong += 1
            if report.wrong <= LISTED:
                report.findings.append(finding)
    return report


def _wallets(desk: Desk, report: Audit) -> Iterator[Finding]:
    yield from map(Damage, books.damage(desk.db))
    yield from map(Altered, sorted(books.altered_schema(desk.db)))
    report.wallets, report.chips = books.held(desk.db)
    report.ledger_rows, ever = books.ledger_rows(desk.db)
    if report.ledger_rows != ever:
        yield MissingRows(ever - report.ledger_rows)
    yield from books.stray_rows(desk.db)
    yield from books.wrong_balances(desk.db)
    yield from books.wrong_gifts(desk.db)


def _finished_rounds(desk: Desk, report: Audit) -> Iterator[Finding]:
    yield from map(Unreadable, books.rounds_at_odds_with_seats(desk.db))
    for past in records.every(desk.db):
        report.rounds += 1
        if isinstance(past, Unreadable):
            yield past
        else:
            yield from (
                FalseRecord(past.record.id, d) for d in discrepancies(past.record, desk.house.shuffle)
            )


def _stakes(desk: Desk, report: Audit) -> Iterator[Finding]:
    """The ledger must hold each seat's result, or for an open seat its stakes."""
    staked: dict[tuple[int, int], Chips] = {}
    for round_id in books.open_rounds(desk.db):
        try:
            game = load(desk, round_id)
        except (ValueError, IllegalMove, UnknownRound):
            yield Unreadable(round_id)
            continue
        waiting = live.find(desk.db, round_id)
        if waiting is None or waiting.deadline is None:
            yield Stuck(round_id)
        for seat, player in enumerate(game.players):
            staked[round_id, player.wallet.id] = game.staked(seat)
    report.open_seats, report.open_stakes = len(staked), sum(staked.values())
    for round_id, wallet, moved in books.ledger_against_results(desk.db):
        if excess := moved + staked.pop((round_id, wallet), 0):
            yield WrongRound(round_id, wallet, excess)
    yield from (WrongRound(*seat, stake) for seat, stake in staked.items())
