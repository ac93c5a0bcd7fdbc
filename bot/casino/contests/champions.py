"""A server's champions, and a player's titles. Both are read from the results, so nothing awards them."""

from functools import partial
from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.periods import Season, month_named, seasons_at
from bot.model.request import Request
from bot.store import rankings, winners
from bot.store.rankings import Ranked, Ranking
from bot.store.wallets import Wallet
from bot.store.winners import Winner

PAGE = 5
PODIUM = 3


class TournamentWon(NamedTuple):
    ended_at: int
    winner: Winner


class MonthWon(NamedTuple):
    month: str
    podium: list[Ranked]


class Champions(NamedTuple):
    page: Page[TournamentWon | MonthWon]
    month_ends_at: int
    viewer: int
    public: bool


class Placing(NamedTuple):
    place: int
    month: str


class Titles(NamedTuple):
    tournaments: int = 0
    months: tuple[Placing, ...] = ()
    """Newest first."""


def champions(tx: Transaction, request: Request, number: int = 0) -> Champions:
    """Tournaments and months together, newest first."""
    return Champions(
        read_page(partial(_results, tx, request.server), number, PAGE),
        _this_month(tx).ends_at,
        request.person.user,
        request.may_play_here(tx.settings(request.server)),
    )


def titles(tx: Transaction, server: int, wallet: Wallet) -> Titles:
    placings = (
        Placing(ranked.rank, month)
        for month in _finished_months(tx, server)
        for ranked in _podium(tx, server, month)
        if ranked.user == wallet.user
    )
    return Titles(winners.tournaments_won(tx.db, wallet.id), tuple(placings))


def _results(tx: Transaction, server: int, limit: int, offset: int) -> list[TournamentWon | MonthWon]:
    ends: list[tuple[int, int | str]] = [
        *winners.finished_tournaments(tx.db, server, offset + limit),
        *((month_named(month).ends_at, month) for month in _finished_months(tx, server)),
    ]
    ends.sort(key=lambda end: end[0], reverse=True)
    return [
        MonthWon(which, _podium(tx, server, which))
        if isinstance(which, str)
        else TournamentWon(ended_at, winners.of_tournament(tx.db, which))
        for ended_at, which in ends[offset : offset + limit]
    ]


def _this_month(tx: Transaction) -> Season:
    return seasons_at(tx.now)[1]


def _finished_months(tx: Transaction, server: int) -> list[str]:
    return winners.months_before(tx.db, server, _this_month(tx).key)


def _podium(tx: Transaction, server: int, month: str) -> list[Ranked]:
    return rankings.page(tx.db, server, Ranking.WINNINGS, PODIUM, 0, season=month)
