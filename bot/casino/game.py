"""A round together with the people in it, as use cases and screens see it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.casino.house import Desk, Visit
from bot.casino.refusals import HandOpen, Refusal, SeatedAtTable, UnknownRound, Where
from bot.casino.settings import Settings
from bot.engine.chips import Chips
from bot.engine.round import Round, deal, replay
from bot.engine.rules import INSURANCE_MOVES, Move
from bot.store import live, rounds
from bot.store.rounds import Player, Sheet, State


class Game(NamedTuple):
    sheet: Sheet
    players: tuple[Player, ...]
    dealt: Round | None
    """The round as it was dealt; None in a lobby."""
    current: Round | None
    settings: Settings
    """The server's settings now. The round's own rules are on its sheet."""

    @property
    def id(self) -> int:
        return self.sheet.id

    @property
    def at_table(self) -> bool:
        return self.sheet.table_bet is not None

    @property
    def round(self) -> Round:
        assert self.current is not None, "a lobby has no cards"
        return self.current

    @property
    def step(self) -> int:
        """Tells a stale press from a fresh one. Insurance is left out, as all answer it at once."""
        return sum(move not in INSURANCE_MOVES for seat in self.round.seats for move in seat.moves)

    def seat_of(self, user: int) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.wallet.user == user), None)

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


def sheet_of(desk: Desk, round_id: int, server: int | None = None) -> Sheet:
    """With `server`, a round from anywhere else is as good as unknown."""
    sheet = rounds.find(desk.db, round_id)
    if sheet is None or server not in (None, sheet.server):
        raise UnknownRound
    return sheet


def load(desk: Desk, round_id: int, server: int | None = None) -> Game:
    sheet = sheet_of(desk, round_id, server)
    players = tuple(rounds.players(desk.db, round_id))
    dealt = current = None
    if sheet.state in (State.OPEN, State.FINISHED):
        dealt = current = deal_to(desk, sheet, players)
        for _, after in replay(dealt, [[made.move for made in player.decisions] for player in players]):
            current = after
    return Game(sheet, players, dealt, current, desk.settings(sheet.server))


def deal_to(desk: Desk, sheet: Sheet, players: Sequence[Player]) -> Round:
    shoe = desk.house.shuffle(sheet.secret, [player.seed for player in players], sheet.rules.decks)
    return deal(sheet.rules, [player.bet for player in players], shoe)


def seated_in(desk: Desk, visit: Visit, game: Game) -> Refusal:
    """The refusal that points a player to the round they are already in."""
    shown = live.find(desk.db, game.id)
    assert shown is not None, "an open round has a posting"
    where = Where(visit.server, shown.posting.channel, shown.posting.message)
    return SeatedAtTable(where) if game.at_table else HandOpen(where)
