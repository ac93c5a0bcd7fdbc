"""A round as its players may see it. The shoe, the hole card and the secret go no further than here."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from bot.casino.economy.bank import daily_of
from bot.casino.game import Game, load, newest
from bot.casino.kinds import KINDS, SOLO, TABLE
from bot.casino.play import grades, newcomers, sittings, stacks
from bot.casino.play.newcomers import Blunder, Feature
from bot.casino.play.sittings import Company
from bot.casino.play.stacks import Final, Heat
from bot.casino.transaction import Transaction
from bot.coach.grading import Verdict
from bot.engine.cards import Card
from bot.engine.chips import Chips
from bot.engine.hand import Hand
from bot.engine.rules import Move, Rules
from bot.model.refusals import Daily
from bot.model.request import Posting, Request
from bot.model.settings import CardStyle, Places, Settings
from bot.store import pending, rounds, stats
from bot.store.pending import Shown
from bot.store.rounds import RoundKind, State
from bot.store.stats import Run


class Effect(Enum):
    """What a press did to the round."""

    NONE = auto()
    CHANGED = auto()
    DEALT = auto()


class SeatView(NamedTuple):
    user: int | None
    name: str | None
    balance: Chips
    bet: Chips
    hands: tuple[Hand, ...] = ()
    in_play: int | None = None
    affordable: tuple[Move, ...] = ()
    """What the seat can choose now, whether or not it is its turn."""
    chosen: Move | None = None
    insurance: Chips = 0
    timed_out: bool = False
    net: Chips = 0
    """Once the round is over."""
    tip: Verdict | None = None


class View(NamedTuple):
    id: int
    sitting: int
    kind: RoundKind
    state: State
    rules: Rules
    settings: Settings
    table_bet: Chips
    seats: tuple[SeatView, ...]
    dealer: tuple[Card, ...]
    """The cards that are face up."""
    step: int
    progress: int
    turn: int | None
    cards: CardStyle
    daily: Daily | None
    run: Run | None
    """These two are for the result of a solo round."""
    now: float
    deadline: float
    choices_due: float | None
    """None once the time for first choices has passed."""
    seconds: float
    """The time that players get, from when they are shown this."""
    effect: Effect
    hints: bool
    contest: Heat | Final | None
    company: Company
    language: str
    before: "View | None"
    """Until this round is dealt, the one whose message it took over."""
    claimed: Chips = 0
    """The daily chips that the press claimed."""
    old_news: bool = False
    """A result that was asked for a second time, and need not be announced again."""
    places: Places = ()
    """Where it is shown, which decides the bets that a result offers."""
    introduces: Feature | None = None
    blunder: Blunder | None = None
    """If the press was one. It is for the presser's eyes only."""
    private: bool = False
    posted: bool = False
    missed: bool = False
    """A private hand that ended unseen, and is shown in place of the one that was asked for."""

    @property
    def finished(self) -> bool:
        return self.state is State.FINISHED

    @property
    def ended(self) -> bool:
        return self.state in (State.FINISHED, State.CLOSED)

    @property
    def insuring(self) -> bool:
        return self.state is State.OPEN and self.turn is None

    def on_clock(self, from_host: Callable[[float], float]) -> "View":
        """With its deadlines by another clock."""
        choices_due = self.choices_due and from_host(self.choices_due)
        return self._replace(
            now=from_host(self.now), deadline=from_host(self.deadline), choices_due=choices_due
        )

    @property
    def shown(self) -> Shown:
        """What to note once Discord has taken this view."""
        return Shown(self.progress, self.seconds, choosing=self.shared and self.turn is not None)

    @property
    def shared(self) -> bool:
        return KINDS[self.kind].shared


def view_of(tx: Transaction, game: Game, effect: Effect = Effect.NONE) -> View:
    row, now = game.row, game.current
    waiting = pending.find(tx.db, game.id) if game.kind.shared else None
    running = waiting.deadline if waiting and waiting.unseen is None else None
    seconds = game.kind.seconds(tx.house, row)
    first_choices = (waiting and waiting.choices_due) or tx.now + seconds
    alone = game.players[0].wallet if row.ended and game.kind is SOLO else None
    won = alone and game.round.net(0) > 0
    return View(
        id=row.id,
        sitting=row.sitting,
        kind=row.kind,
        state=row.state,
        rules=row.rules,
        settings=game.settings,
        table_bet=row.table_bet or 0,
        seats=tuple(_seat_view(tx, game, seat) for seat in range(len(game.players))),
        dealer=now.dealer[: None if now.finished else 1] if now else (),
        step=game.step if now else 0,
        progress=game.progress,
        turn=now.turn if now else None,
        cards=game.settings.card_style(any(player.wallet.in_words for player in game.players)),
        daily=alone and daily_of(tx, alone, game.settings, tx.now),
        run=stats.run_after(tx.db, alone.id, row.id) if alone and won else None,
        now=tx.now,
        deadline=running or tx.now + seconds,
        choices_due=first_choices if first_choices > tx.now else None,
        seconds=seconds,
        effect=effect,
        hints=game.settings.hints and game.kind.hints,
        contest=stacks.around(tx, game) if row.scope.tournament else None,
        company=sittings.company(tx, game) if game.kind is TABLE else Company(),
        language=row.language,
        introduces=newcomers.introduced_by(game) if alone else None,
        private=bool(row.private),
        posted=bool(row.posted),
        before=_view_before(tx, game) if row.follows and not now else None,
    )


def _view_before(tx: Transaction, game: Game) -> View:
    return view_of(tx, load(tx, rounds.last_of_sitting(tx.db, game.row.sitting, before=game.id)))


def _seat_view(tx: Transaction, game: Game, index: int) -> SeatView:
    wallet, bet, now = game.players[index].wallet, game.players[index].bet, game.current
    if now is None:
        return SeatView(wallet.user, wallet.name, wallet.balance, bet)
    seat = now.seats[index]
    return SeatView(
        user=wallet.user,
        name=wallet.name,
        balance=wallet.balance,
        bet=bet,
        hands=seat.hands,
        in_play=seat.in_play,
        affordable=tuple(move for move in game.choices(index) if seat.cost(move) <= wallet.balance),
        chosen=game.players[index].chosen,
        insurance=seat.insurance,
        timed_out=game.timed_out(index),
        net=now.net(index) if now.finished else 0,
        tip=grades.tip(tx.house, game, index),
    )


def present(tx: Transaction, request: Request, round_id: int) -> View:
    """What a round's message should show now, which may be a later round."""
    game = load(tx, round_id, request.server)
    return up_to_date(tx, view_of(tx, game if game.kind.shared else newest(tx, game)))


def up_to_date(tx: Transaction, view: View) -> View:
    """The same view, unless a later round has taken over its message."""
    if view.shared and view.ended and (last := rounds.last_of_sitting(tx.db, view.sitting)) != view.id:
        return view_of(tx, load(tx, last), view.effect)._replace(blunder=view.blunder)
    return view


def to_paint(tx: Transaction, round_id: int) -> tuple[View, Posting] | None:
    """What a round's message should show and where it is, unless its last state has been painted."""
    row = rounds.find(tx.db, round_id)
    last = rounds.last_of_sitting(tx.db, row.sitting) if row else round_id
    shown = pending.find(tx.db, last)
    return (view_of(tx, load(tx, last)), shown.posting) if shown else None


def painted(tx: Transaction, round_id: int) -> None:
    """The message shows how the round ended, or never can."""
    pending.remove(tx.db, round_id)
