"""A round with the people in it. It holds the shoe and the secret, so screens get a `View` instead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.casino.kinds import KINDS, KindRules
from bot.casino.receipts import once_with
from bot.casino.transaction import Transaction
from bot.engine.chips import Chips
from bot.engine.round import Phase, Round, replay
from bot.engine.rules import INSURANCE_MOVES, Move
from bot.model.refusals import Refusal, UnknownRound, Where
from bot.model.request import Request
from bot.model.settings import Settings
from bot.store import pending, rounds
from bot.store.rounds import Player, RoundRow, State
from bot.store.wallets import Wallet


class Game(NamedTuple):
    row: RoundRow
    players: tuple[Player, ...]
    past: tuple[tuple[int, Round], ...]
    """For each move, the seat that made it and the round just before."""
    current: Round | None
    """None in a lobby."""
    settings: Settings
    """The server's settings now. The round's own rules are in its row."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def kind(self) -> KindRules:
        return KINDS[self.row.kind]

    @property
    def round(self) -> Round:
        assert self.current is not None, "a lobby has no cards"
        return self.current

    @property
    def step(self) -> int:
        """Tells a stale press from a fresh one. Insurance is left out, as all answer it at once."""
        return sum(move not in INSURANCE_MOVES for seat in self.round.seats for move in seat.moves)

    @property
    def progress(self) -> int:
        """Rises whenever someone has a new decision to see."""
        return 0 if self.current is None else 1 + (self.current.phase is not Phase.INSURANCE) + self.step

    def last_step_of(self, seat: int) -> int:
        """The step that a seat's last move led to; 0 if it has made none. Seats move in order."""
        made = [sum(move not in INSURANCE_MOVES for move in each.moves) for each in self.round.seats]
        return sum(made[: seat + 1]) if made[seat] else 0

    @property
    def users(self) -> set[int | None]:
        return {player.wallet.user for player in self.players}

    def seat_of(self, user: int) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.wallet.user == user), None)

    def own_seat(self, request: Request) -> int:
        if (seat := self.seat_of(request.person.user)) is None:
            raise self.kind.not_seated
        return seat

    def choices(self, seat: int) -> tuple[Move, ...]:
        """What a seat may do now, or will be able to when its turn comes."""
        if self.round.phase is Phase.PLAYING:
            return self.round.seats[seat].choices(self.row.rules)
        return self.round.legal_moves(seat)

    def affordable_moves(self, seat: int) -> tuple[Move, ...]:
        balance, cost = self.players[seat].wallet.balance, self.round.seats[seat].cost
        return tuple(move for move in self.round.legal_moves(seat) if cost(move) <= balance)

    def staked(self, seat: int) -> Chips:
        return self.current.seats[seat].staked if self.current else self.players[seat].bet

    def timed_out(self, seat: int) -> bool:
        """Whether the clock, and not the player, ended this seat's play."""
        made = self.players[seat].decisions
        over = self.round.finished or self.round.seats[seat].in_play is None
        return bool(made) and over and made[-1].forced and not made[-1].short

    def with_player(self, seat: int, player: Player) -> "Game":
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))


def row_of(tx: Transaction, round_id: int, server: int | None = None) -> RoundRow:
    """With `server`, a round from anywhere else is as good as unknown."""
    row = rounds.find(tx.db, round_id)
    if row is None or server not in (None, row.scope.server):
        raise UnknownRound
    return row


def load(tx: Transaction, round_id: int, server: int | None = None) -> Game:
    row = row_of(tx, round_id, server)
    players = tuple(rounds.players(tx.db, round_id))
    past, current = [], None
    if row.state in (State.OPEN, State.FINISHED):
        current = deal_to(tx, row, players)
        for seat, after in replay(current, [[made.move for made in player.decisions] for player in players]):
            past.append((seat, current))
            current = after
    return Game(row, players, tuple(past), current, tx.settings(row.scope.server))


def open_game(tx: Transaction, wallet: Wallet) -> Game | None:
    round_id = rounds.open_round_of(tx.db, wallet.id)
    return None if round_id is None else load(tx, round_id)


def newest(tx: Transaction, game: Game) -> Game:
    """Of one player's hands. It is the round itself, until Again has been pressed under it."""
    return game if game.row.next is None else load(tx, rounds.players_newest(tx.db, game.row))


def play_once(tx: Transaction, request: Request, act: Callable[[], Game]) -> Game:
    """As `once`, and a repeat gets the round that the first try led to."""
    return once_with(tx, request, act, lambda game: game.id, lambda round_id: load(tx, round_id))


def deal_to(tx: Transaction, row: RoundRow, players: Sequence[Player]) -> Round:
    seeds, bets = tuple(player.seed for player in players), tuple(player.bet for player in players)
    return tx.house.deal(row.secret, seeds, row.rules, bets)


def seated_in(tx: Transaction, request: Request, game: Game) -> Refusal:
    """The refusal that points a player to the round they are already in."""
    shown = pending.find(tx.db, game.id)
    assert shown is not None, "an open round has a posting"
    where = Where(request.server, shown.posting.channel, shown.posting.message)
    return game.kind.already_seated(where)
