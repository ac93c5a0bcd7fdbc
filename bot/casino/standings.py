"""How players are doing: stats, leaderboards and past rounds."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from bot.casino.house import Desk, Person, Visit
from bot.casino.pages import Page, read_page
from bot.engine.chips import Chips
from bot.store import rankings, records, stats, wallets
from bot.store.rankings import Ranked, Ranking
from bot.store.records import Past
from bot.store.stats import Habit, Point, Stats

TOP_PAGE = 10
HISTORY_PAGE = 5


class Split(NamedTuple):
    """Winnings by their cause. Luck is what the other two leave, so the three add up exactly."""

    edge: Chips
    mistakes: Chips
    luck: Chips


class Standing(NamedTuple):
    person: Person
    stats: Stats
    habits: list[Habit]
    curve: list[Point]
    coaching: bool
    public: bool

    @property
    def split(self) -> Split:
        edge, mistakes = -round(self.stats.edge_cost), -round(self.stats.mistake_cost)
        return Split(edge, mistakes, self.stats.won - edge - mistakes)


class Top(NamedTuple):
    by: Ranking
    page: Page[Ranked]
    players: int
    viewer: Person
    own: Ranked | None
    public: bool


class History(NamedTuple):
    user: int
    page: Page[Past]
    suit_letters: bool


def standing(desk: Desk, visit: Visit, person: Person) -> Standing:
    public = visit.may_play_here(desk.settings(visit.server))
    if (wallet := wallets.find(desk.db, visit.server, person.user)) is None:
        return Standing(person, Stats(), [], [], False, public)
    totals, curve = stats.find(desk.db, wallet.id), stats.curve(desk.db, wallet.id)
    if curve and curve[-1].rounds < totals.graded:
        curve.append(Point(totals.graded, totals.graded_won, -totals.edge_cost - totals.mistake_cost))
    return Standing(person, totals, stats.habits(desk.db, wallet.id, 3), curve, bool(wallet.coaching), public)


def top(desk: Desk, visit: Visit, by: Ranking, number: int = 0) -> Top:
    db, server = desk.db, visit.server
    return Top(
        by=by,
        page=read_page(partial(rankings.page, db, server, by), number, TOP_PAGE),
        players=rankings.size(db, server, by),
        viewer=visit.person,
        own=rankings.place_of(db, server, by, visit.person.user),
        public=visit.may_play_here(desk.settings(server)),
    )


def history(desk: Desk, visit: Visit, number: int = 0) -> History:
    page: Page[Past] = Page([], 0, False)
    if wallet := wallets.find(desk.db, visit.server, visit.person.user):
        page = read_page(partial(records.of_wallet, desk.db, wallet.id), number, HISTORY_PAGE)
    return History(visit.person.user, page, desk.settings(visit.server).suit_letters)


def learn_names(desk: Desk, server: int, names: Mapping[int, str]) -> None:
    """Name the wallets that an import made."""
    for user, name in names.items():
        if (wallet := wallets.find(desk.db, server, user)) and wallet.name is None:
            wallets.save(desk.db, wallet._replace(name=name))
