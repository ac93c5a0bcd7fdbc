"""How players are doing: stats, leaderboards and past rounds."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from bot.casino.play import habits
from bot.casino.play.habits import Habit
from bot.casino.players import champions
from bot.casino.players.champions import Titles
from bot.casino.transaction import Transaction
from bot.engine.cards import Card
from bot.engine.chips import Chips
from bot.engine.hand import Hand
from bot.engine.record import SeatRecord
from bot.engine.rules import Move
from bot.model.pages import Page, read_page
from bot.model.periods import Period, season_on
from bot.model.refusals import BalanceHasNoPeriod
from bot.model.request import Person, Request
from bot.model.settings import CardStyle
from bot.store import drilled, drills, records, restrictions, stats, wallets
from bot.store.drilled import Progress
from bot.store.drills import Trend
from bot.store.rankings import Leaderboard, Ranked, Ranking
from bot.store.records import Past
from bot.store.stats import Point, Stats
from bot.store.wallets import Scope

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
    public: bool
    titles: Titles = Titles()
    trends: Sequence[Trend] = ()
    drilled: Progress | None = None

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
    period: Period = Period.ALL_TIME
    ends_at: int | None = None
    sits_out: bool = False
    """Whether the viewer deleted their data during this period."""


class PastRound(NamedTuple):
    """One player's part in a finished round."""

    id: str
    at: int
    bet: Chips
    net: Chips
    insured: bool
    hands: tuple[Hand, ...]
    dealer: tuple[Card, ...]
    players: int

    @property
    def number(self) -> int:
        return int(self.id, 16)


class History(NamedTuple):
    page: Page[PastRound]
    cards: CardStyle


def has_wallet(tx: Transaction, request: Request, user: int) -> bool:
    return wallets.find(tx.db, Scope(request.server), user) is not None


def standing(tx: Transaction, request: Request, person: Person) -> Standing:
    settings = tx.settings(request.server)
    public = request.may_play_here(settings)
    if (wallet := wallets.find(tx.db, Scope(request.server), person.user)) is None:
        return Standing(person, Stats(), [], [], public)
    totals, curve = stats.find(tx.db, wallet.id), stats.curve(tx.db, wallet.id)
    if curve and curve[-1].rounds < totals.graded:
        curve.append(Point(totals.graded, totals.graded_won, -totals.edge_cost - totals.mistake_cost))
    costliest, trends = habits.costliest(tx, wallet.id, settings.rules), drills.trends(tx.db, wallet.id)
    if settings.private_hands or wallet.plays_privately:  # a habit tells of hands that nobody else has seen
        own = person.user == request.person.user
        public, costliest = public and not own, costliest if own else []
    titles = champions.titles(tx, request, wallet)
    return Standing(person, totals, costliest, curve, public, titles, trends, drilled.total(tx.db, wallet.id))


def top(
    tx: Transaction, request: Request, by: Ranking, number: int = 0, period: Period = Period.ALL_TIME
) -> Top:
    db, server, user = tx.db, request.server, request.person.user
    zone, today = tx.zone(server), tx.today(request)
    season = season_on(period, today)
    if season and by is Ranking.BALANCE:
        raise BalanceHasNoPeriod
    board = Leaderboard(server, by, season.key if season else None, request.at)
    own, players = board.place_of(db, user)
    sits_out = (
        season is not None
        and today in season.days
        and restrictions.find(db, server, user).deleted_since(zone.moment(season.days.start))
    )
    return Top(
        by=by,
        page=read_page(partial(board.page, db, size=players), number, TOP_PAGE),
        players=players,
        viewer=request.person,
        own=own,
        public=request.may_play_here(tx.settings(server)),
        period=period,
        ends_at=zone.moment(season.days.stop) if season else None,
        sits_out=sits_out,
    )


def history(tx: Transaction, request: Request, number: int = 0) -> History:
    page: Page[Past] = Page([], 0, False)
    if wallet := tx.wallet(request):
        page = read_page(partial(records.of_wallet, tx.db, wallet.id), number, HISTORY_PAGE)
    played = [_past_round(past, request.person.user) for past in page.rows]
    style = tx.settings(request.server).card_style(bool(wallet and wallet.in_words))
    return History(Page(played, page.number, page.more), style)


def _past_round(past: Past, user: int) -> PastRound:
    record = past.record
    seat = next(seat for seat in record.seats if seat.user == str(user))
    insured, hands = Move.INSURE in seat.moves, tuple(_hands_played(seat))
    return PastRound(record.id, past.at, seat.bet, seat.net, insured, hands, record.dealer, len(record.seats))


def _hands_played(seat: SeatRecord) -> Iterator[Hand]:
    """Hands are played in order, and each card after a hand's second came from one hit or double."""
    draws = (move for move in seat.moves if move in (Move.HIT, Move.DOUBLE))
    split, surrendered = len(seat.hands) > 1, Move.SURRENDER in seat.moves
    for cards in seat.hands:
        doubled = Move.DOUBLE in [next(draws, None) for _ in cards[2:]]
        yield Hand(cards, seat.bet * (1 + doubled), split=split, doubled=doubled, surrendered=surrendered)


def learn_names(tx: Transaction, server: int, names: Mapping[int, str]) -> None:
    """Name the wallets that an import made."""
    for user, name in names.items():
        if (wallet := wallets.find(tx.db, Scope(server), user)) and wallet.name is None:
            wallets.save(tx.db, wallet._replace(name=name))
