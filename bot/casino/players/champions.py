"""A server's champions, and a player's titles. Both are read from the results, so nothing awards them."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple

from bot.casino.transaction import Transaction
from bot.model.pages import Page, read_page
from bot.model.periods import Season, season_named, seasons_on
from bot.model.request import Request
from bot.store import duels, season_totals, winners
from bot.store.duels import DuelScore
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


class SeasonWon(NamedTuple):
    season: Season
    podium: list[SharedPlace]


class Champions(NamedTuple):
    page: Page[TournamentWon | SeasonWon]
    month_ends_at: int
    viewer: int
    public: bool

    @property
    def users(self) -> list[int]:
        """Everyone on the page."""
        found: list[int | None] = []
        for row in self.page.rows:
            if isinstance(row, SeasonWon):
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
    duels: DuelScore = DuelScore()


def champions(tx: Transaction, request: Request, number: int = 0) -> Champions:
    """Tournaments, weeks and months together, newest first."""
    return Champions(
        read_page(partial(_results, tx, request), number, PAGE),
        tx.zone(request.server).moment(seasons_on(tx.today(request))[1].days.stop),
        request.person.user,
        request.may_play_here(tx.settings(request.server)),
    )


def titles(tx: Transaction, request: Request, wallet: Wallet) -> Titles:
    ahead = (season_named(each.period) for each in season_totals.of_wallet(tx.db, wallet.id) if each.won > 0)
    today = tx.today(request)
    months = [season for season in ahead if not season.is_week and season.days.stop <= today]
    placings = (
        Placing(ranked.rank, month.key)
        for month in reversed(months)
        for ranked in _podium(tx, request, month)
        if ranked.user == wallet.user
    )
    return Titles(winners.tournaments_won(tx.db, wallet.id), tuple(placings), duels.score(tx.db, wallet.id))


def _results(tx: Transaction, request: Request, limit: int, offset: int) -> list[TournamentWon | SeasonWon]:
    zone, most = tx.zone(request.server), offset + limit
    ends: list[tuple[int, int | SeasonWon]] = [
        *winners.finished_tournaments(tx.db, request.server, most, request.at)
    ]
    for running in reversed(seasons_on(tx.today(request))):  # a month comes before the week that ends it
        ends += [(zone.moment(won.season.days.stop), won) for won in islice(_won(tx, request, running), most)]
    ends.sort(key=lambda end: end[0], reverse=True)
    return [
        which
        if isinstance(which, SeasonWon)
        else TournamentWon(ended_at, winners.of_tournament(tx.db, which))
        for ended_at, which in ends[offset : offset + limit]
    ]


def _won(tx: Transaction, request: Request, running: Season) -> Iterator[SeasonWon]:
    """The finished seasons of its kind, newest first."""
    for season in winners.seasons_before(tx.db, request.server, running):
        if podium := _podium(tx, request, season):
            places = (list(equals) for _, equals in groupby(podium, lambda ranked: ranked.rank))
            yield SeasonWon(season, [SharedPlace(each[:NAMED], len(each[NAMED:])) for each in places])


def _podium(tx: Transaction, request: Request, season: Season) -> list[Ranked]:
    """Only those who finished ahead take a place."""
    best = Leaderboard(request.server, Ranking.WINNINGS, season.key, request.at).podium(tx.db)
    return [ranked for ranked in best if ranked.score > 0]
