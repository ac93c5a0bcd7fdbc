"""A round as its players may see it. The shoe, the hole card and the secret go no further than here."""

from typing import NamedTuple

from bot.casino.coaching import grades
from bot.casino.economy.bank import daily_of
from bot.casino.play.game import Game, load
from bot.casino.play.kinds import KINDS
from bot.casino.transaction import Transaction
from bot.coach.grading import Verdict
from bot.engine.cards import Card
from bot.engine.chips import Chips
from bot.engine.hand import Hand
from bot.engine.rules import Move, Rules
from bot.engine.shuffle import commitment
from bot.model.refusals import Daily
from bot.model.request import Posting
from bot.model.settings import Settings
from bot.store import pending
from bot.store.rounds import RoundKind, State


class SeatView(NamedTuple):
    user: int | None
    name: str | None
    balance: Chips
    bet: Chips
    hands: tuple[Hand, ...] = ()
    in_play: int | None = None
    legal: tuple[Move, ...] = ()
    affordable: tuple[Move, ...] = ()
    insurance: Chips = 0
    timed_out: bool = False
    net: Chips = 0
    """Once the round is over."""
    tip: Verdict | None = None


class View(NamedTuple):
    id: int
    kind: RoundKind
    state: State
    rules: Rules
    settings: Settings
    table_bet: Chips
    layout: int
    seats: tuple[SeatView, ...]
    dealer: tuple[Card, ...]
    """The cards that are face up."""
    step: int
    progress: int
    turn: int | None
    commitment: str
    next_commitment: str | None
    daily: Daily | None
    """The first seat's, as is `next_commitment`."""
    now: float
    deadline: float
    seconds: float
    """The time that players get, from when they are shown this."""
    old_news: bool = False
    """A result that was asked for a second time, and need not be announced again."""

    @property
    def finished(self) -> bool:
        return self.state is State.FINISHED

    @property
    def ended(self) -> bool:
        return self.state in (State.FINISHED, State.CLOSED)

    @property
    def insuring(self) -> bool:
        return self.state is State.OPEN and self.turn is None

    @property
    def shared(self) -> bool:
        return KINDS[self.kind].shared


def view_of(tx: Transaction, game: Game) -> View:
    row, now = game.row, game.current
    waiting = pending.find(tx.db, game.id) if game.kind.shared else None
    running = waiting.deadline if waiting and waiting.unseen is None else None
    seconds = game.kind.seconds(tx.house, row.state)
    first = game.players[0].wallet if game.players else None
    return View(
        id=row.id,
        kind=row.kind,
        state=row.state,
        rules=row.rules,
        settings=game.settings,
        table_bet=row.table_bet or 0,
        layout=row.layout,
        seats=tuple(_seat_view(tx, game, seat) for seat in range(len(game.players))),
        dealer=now.dealer[: None if now.finished else 1] if now else (),
        step=game.step if now else 0,
        progress=game.progress,
        turn=now.turn if now else None,
        commitment=commitment(row.secret),
        next_commitment=commitment(first.secret) if first and first.secret else None,
        daily=first and daily_of(first, game.settings, tx.now),
        now=tx.now,
        deadline=running or tx.now + seconds,
        seconds=seconds,
    )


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
        legal=now.legal_moves(index),
        affordable=game.affordable_moves(index),
        insurance=seat.insurance,
        timed_out=game.timed_out(index),
        net=now.net(index) if now.finished else 0,
        tip=grades.tip(tx.house, game, index),
    )


def to_paint(tx: Transaction, round_id: int) -> tuple[View, Posting] | None:
    """A round's newest state and where it is shown, unless its last state has been painted."""
    shown = pending.find(tx.db, round_id)
    return (view_of(tx, load(tx, round_id)), shown.posting) if shown else None


def painted(tx: Transaction, round_id: int) -> None:
    """The message shows how the round ended, or never can."""
    pending.remove(tx.db, round_id)
