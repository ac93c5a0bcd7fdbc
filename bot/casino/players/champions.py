"""A server's champions, and a player's titles. Both are read from the results, so nothing awards them."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.periods import Season, month_named, seasons_on
from bot.model.request import DAY, Request
from bot.store import season_totals, winners
from bot.store.rankings import Leaderboard, Ranked, Ranking
from bot.store.wallets import Wallet
from bot.store.winners import Winner

PAGE = 5
NAMED = 3
"""Of those who share a place."""


class TournamentWon(NamedTuple):
    ended_at: int
    winner: Winner


class SharedPlace(NamedTuple):
    """One place on a podium, with those who hold it."""

    named: list[Ranked]
    others: int


class MonthWon(NamedTuple):
    month: str
    podium: list[SharedPlace]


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
            if isinstance(row, MonthWon):
                found += [each.user for place in row.podium for each in place.named]
            else:
                found.append(row.winner.user)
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
        _this_month(request).days.stop * DAY,
        request.person.user,
        request.may_play_here(tx.settings(request.server)),
    )


def titles(tx: Transaction, request: Request, wallet: Wallet) -> Titles:
    running = _this_month(request).key
    ahead = (each.period for each in reversed(season_totals.of_wallet(tx.db, wallet.id)) if each.won > 0)
    placings = (
        Placing(ranked.rank, month)
        for month in ahead
        if "W" not in month and month < running
        for ranked in _podium(tx, request, month)
        if ranked.user == wallet.user
    )
    return Titles(winners.tournaments_won(tx.db, wallet.id), tuple(placings))


def _results(tx: Transaction, request: Request, limit: int, offset: int) -> list[TournamentWon | MonthWon]:
    ends: list[tuple[int, int | MonthWon]] = [
        *winners.finished_tournaments(tx.db, request.server, offset + limit, request.at),
        *(
            (month_named(won.month).days.stop * DAY, won)
            for won in islice(_months_won(tx, request), offset + limit)
        ),
    ]
    ends.sort(key=lambda end: end[0], reverse=True)
    return [
        which if isinstance(which, MonthWon) else TournamentWon(ended_at, winners.of_tournament(tx.db, which))
        for ended_at, which in ends[offset : offset + limit]
    ]


def _this_month(request: Request) -> Season:
    return seasons_on(request.day)[1]


def _months_won(tx: Transaction, request: Request) -> Iterator[MonthWon]:
    """Finished months, newest first."""
    for month in winners.months_before(tx.db, request.server, _this_month(request).key):
        if podium := _podium(tx, request, month):
            places = (list(equals) for _, equals in groupby(podium, lambda ranked: ranked.rank))
            yield MonthWon(month, [SharedPlace(each[:NAMED], len(each[NAMED:])) for each in places])


def _podium(tx: Transaction, request: Request, month: str) -> list[Ranked]:
    """Only those who finished ahead take a place."""
    best = Leaderboard(request.server, Ranking.WINNINGS, month, request.at).podium(tx.db)
    return [ranked for ranked in best if ranked.score > 0]
