"""Checking the books from scratch."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from bot.casino.game import load
from bot.casino.transaction import Transaction
from bot.engine.check import Discrepancy, discrepancies
from bot.engine.chips import Chips
from bot.engine.round import IllegalMove
from bot.model.refusals import UnknownRound
from bot.store import audit_queries, pending, records
from bot.store.audit_queries import StrayRow, WrongBalance, WrongEntry, WrongGift, WrongRound
from bot.store.records import DamagedRound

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
    | WrongEntry
    | FalseRecord
    | DamagedRound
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
    tournaments: int = 0
    duels: int = 0
    pools: Chips = 0
    stacks: Chips = 0
    wrong: int = 0
    findings: list[Finding] = field(default_factory=list)
    """The first few of what is wrong."""

    def add(self, finding: Finding) -> None:
        self.wrong += 1
        if self.wrong <= LISTED:
            self.findings.append(finding)


def audit(tx: Transaction) -> Audit:
    report = Audit()
    for check in (_wallets, _finished_rounds, _stakes):
        for finding in check(tx, report):
            report.add(finding)
    return report


def _wallets(tx: Transaction, report: Audit) -> Iterator[Finding]:
    yield from map(Damage, audit_queries.damage(tx.db))
    yield from map(Altered, sorted(audit_queries.altered_schema(tx.db)))
    report.wallets, report.chips = audit_queries.held(tx.db)
    report.ledger_rows, ever = audit_queries.ledger_rows(tx.db)
    if report.ledger_rows != ever:
        yield MissingRows(ever - report.ledger_rows)
    yield from audit_queries.stray_rows(tx.db)
    yield from audit_queries.wrong_balances(tx.db)
    yield from audit_queries.wrong_gifts(tx.db)
    report.tournaments, report.duels, report.pools, report.stacks = audit_queries.open_contests(tx.db)
    yield from audit_queries.wrong_entries(tx.db)


def _finished_rounds(tx: Transaction, report: Audit) -> Iterator[Finding]:
    yield from map(DamagedRound, audit_queries.rounds_at_odds_with_seats(tx.db))
    for past in records.every(tx.db):
        report.rounds += 1
        if isinstance(past, DamagedRound):
            yield past
        else:
            yield from (FalseRecord(past.record.id, d) for d in discrepancies(past.record, tx.house.shuffle))


def _stakes(tx: Transaction, report: Audit) -> Iterator[Finding]:
    """The ledger must hold each seat's result, or for an open seat its stakes."""
    staked: dict[tuple[int, int], Chips] = {}
    for round_id in audit_queries.open_rounds(tx.db):
        try:
            game = load(tx, round_id)
        except (ValueError, IllegalMove, UnknownRound):
            yield DamagedRound(round_id)
            continue
        waiting = pending.find(tx.db, round_id)
        if waiting is None or waiting.deadline is None:
            yield Stuck(round_id)
        for seat, player in enumerate(game.players):
            staked[round_id, player.wallet.id] = game.staked(seat)
    report.open_seats, report.open_stakes = len(staked), sum(staked.values())
    for round_id, wallet, moved in audit_queries.ledger_against_results(tx.db):
        if excess := moved + staked.pop((round_id, wallet), 0):
            yield WrongRound(round_id, wallet, excess)
    yield from (WrongRound(*seat, stake) for seat, stake in staked.items())
