"""A server's champions, and a player's titles. Both are read from the results, so nothing awards them."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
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

    @property
    def users(self) -> list[int]:
        """Everyone on the page."""
        found: list[int | None] = []
        for row in self.page.rows:
            found += [each.user for each in row.podium] if isinstance(row, MonthWon) else [row.winner.user]
        return list(filter(None, found))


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
        read_page(partial(_results, tx, request), number, PAGE),
        _this_month(request).ends_at,
        request.person.user,
        request.may_play_here(tx.settings(request.server)),
    )


def titles(tx: Transaction, request: Request, wallet: Wallet) -> Titles:
    placings = (
        Placing(ranked.rank, month)
        for month, podium in _months_won(tx, request)
        for ranked in podium
        if ranked.user == wallet.user
    )
    return Titles(winners.tournaments_won(tx.db, wallet.id), tuple(placings))


def _results(tx: Transaction, request: Request, limit: int, offset: int) -> list[TournamentWon | MonthWon]:
    ends: list[tuple[int, int | MonthWon]] = [
        *winners.finished_tournaments(tx.db, request.server, offset + limit, request.at),
        *((month_named(won.month).ends_at, won) for won in islice(_months_won(tx, request), offset + limit)),
    ]
    ends.sort(key=lambda end: end[0], reverse=True)
    return [
        which if isinstance(which, MonthWon) else TournamentWon(ended_at, winners.of_tournament(tx.db, which))
        for ended_at, which in ends[offset : offset + limit]
    ]


def _this_month(request: Request) -> Season:
    return seasons_at(request.at)[1]


def _months_won(tx: Transaction, request: Request) -> Iterator[MonthWon]:
    """Finished months, newest first. Only those who finished ahead take a place."""
    for month in winners.months_before(tx.db, request.server, _this_month(request).key):
        best = rankings.page(tx.db, request.server, Ranking.WINNINGS, PODIUM, 0, season=month, now=request.at)
        if podium := [ranked for ranked in best if ranked.score > 0]:
            yield MonthWon(month, podium)
