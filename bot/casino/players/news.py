"""What a morning post tells. It names nobody who is on a break, barred or gone."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.casino.coaching.puzzle import HANDS
from bot.casino.contests import series
from bot.casino.contests.series import Coming
from bot.casino.transaction import Transaction
from bot.model.periods import Period, Season, season_on
from bot.model.settings import Settings
from bot.store import highlights, memberships, puzzles, restrictions, wallets, winners
from bot.store.calendars import Calendar
from bot.store.highlights import Solver, Win
from bot.store.rankings import Leaderboard, Ranked, Ranking
from bot.store.wallets import Scope
from bot.store.winners import Winner

NAMED = 2
"""Of those who share an honour. Discord is asked about each, to see that they are still there."""


class Honour(NamedTuple):
    names: dict[int, str | None]
    others: int
    score: float


class SeasonsBest(NamedTuple):
    season: Season
    winnings: Honour | None
    accuracy: Honour | None
    puzzle: Honour | None

    @property
    def honours(self) -> list[Honour]:
        return [each for each in (self.winnings, self.accuracy, self.puzzle) if each]


class News(NamedTuple):
    server: int
    day: int
    settings: Settings
    win: Win | None
    solvers: int
    perfect: Honour | None
    streak: int
    seasons: list[SeasonsBest]
    coming: Coming | None
    champion: Winner | None

    @property
    def users(self) -> set[int]:
        """Everyone who is named."""
        honours = [self.perfect, *(honour for each in self.seasons for honour in each.honours)]
        alone = (each.user for each in (self.win, self.champion) if each and each.user)
        return {*alone, *(user for each in honours if each for user in each.names)}


def of_morning(tx: Transaction, calendar: Calendar, day: int) -> News:
    server, yesterday, settings = calendar.server, day - 1, tx.settings(calendar.server)
    wins = (win for win in highlights.best_wins(tx.db, server, yesterday) if _may_name(tx, server, win.user))
    solvers = highlights.solvers(tx.db, server, range(yesterday, day), tx.now)
    champion = winners.latest(tx.db, server)
    return News(
        server,
        day,
        settings,
        win=next(wins, None),
        solvers=len(solvers),
        perfect=_honour(tx, server, [each for each in solvers if each.right == HANDS], HANDS),
        streak=puzzles.server_streak(tx.db, server, yesterday, settings.zone.odd_days),
        seasons=[best for best in _seasons(tx, calendar, day) if best.honours],
        coming=next(iter(series.coming(tx, server, 1)), None),
        champion=champion if champion and _may_name(tx, server, champion.user) else None,
    )


def _seasons(tx: Transaction, calendar: Calendar, day: int) -> Iterator[SeasonsBest]:
    """Those that have ended since the last post, so that a quiet Sunday costs nobody their honour."""
    server = calendar.server
    for period in (Period.LAST_WEEK, Period.LAST_MONTH):
        if (season := season_on(period, day)) and min(calendar.posted_day, day - 1) < season.days.stop:
            solvers = highlights.solvers(tx.db, server, season.days, tx.now)
            most = solvers[0].right if solvers else 0
            yield SeasonsBest(
                season,
                _leaders(tx, Leaderboard(server, Ranking.WINNINGS, season.key, tx.now)),
                _leaders(tx, Leaderboard(server, Ranking.ACCURACY, season.key, tx.now)),
                _honour(tx, server, [each for each in solvers if each.right == most], most),
            )


def _leaders(tx: Transaction, board: Leaderboard) -> Honour | None:
    first = [each for each in board.podium(tx.db) if each.rank == 1]
    return _honour(tx, board.server, first, first[0].score) if first else None


def _honour(tx: Transaction, server: int, equals: Sequence[Ranked | Solver], score: float) -> Honour | None:
    """One whose holder is on a break goes untold, as it is not the runner-up's."""
    named = islice((each for each in equals if _may_name(tx, server, each.user)), NAMED)
    names = {each.user: each.name for each in named}
    return Honour(names, len(equals) - len(names), score) if names and score > 0 else None


def _may_name(tx: Transaction, server: int, user: int | None) -> bool:
    if user is None or (wallet := wallets.find(tx.db, Scope(server), user)) is None:
        return False
    restriction = restrictions.find(tx.db, server, user)
    is_out = restriction.barred_at(tx.now) or tx.now < restriction.break_until
    return not (is_out or memberships.find(tx.db, wallet.id).has_left)
