"""A table that stays open: each result leads to a new lobby in the same message.

That lobby keeps a seat for the last round's players and for whoever came too late for it. It stakes
nothing for them, and deals as soon as they have all answered.
"""

from typing import NamedTuple

from bot.casino.game import Game, load
from bot.casino.kinds import TABLE
from bot.casino.play import clocks, dealer, seasons
from bot.casino.transaction import Subject, Transaction
from bot.engine.shuffle import SECRET_BYTES
from bot.store import pending, rounds, timers
from bot.store.rounds import State, Takings
from bot.store.timers import Work
from bot.store.wallets import Wallet


class Guest(NamedTuple):
    user: int | None
    name: str | None


class Company(NamedTuple):
    """The people of a table, beyond those in its seats."""

    awaited: tuple[Guest, ...] = ()
    played: int = 0
    standings: tuple[Takings, ...] = ()
    """These two are for the time between rounds, and for the close."""


def company(tx: Transaction, game: Game) -> Company:
    guests = tuple(Guest(each.user, each.name) for each in awaited(tx, game))
    if game.current or not game.row.follows:
        return Company(guests)
    sitting = game.row.sitting
    return Company(guests, rounds.played_in(tx.db, sitting), tuple(rounds.standings(tx.db, sitting)))


def awaited(tx: Transaction, game: Game) -> list[Wallet]:
    """Those who have a seat kept for them, and have not taken it."""
    return [each for each in pending.expected(tx.db, game.id) if each.user not in game.users]


def has_room(tx: Transaction, game: Game, user: int) -> bool:
    kept = [each.user for each in awaited(tx, game)]
    return len(game.players) + (0 if user in kept else len(kept)) < game.row.rules.max_seats


def expect(tx: Transaction, game: Game, wallet: Wallet) -> None:
    pending.set_expected(tx.db, game.id, [*pending.expected(tx.db, game.id), wallet])


def stop_expecting(tx: Transaction, game: Game, user: int) -> None:
    others = (each for each in pending.expected(tx.db, game.id) if each.user != user)
    pending.set_expected(tx.db, game.id, others)


def deal(tx: Transaction, lobby: Game) -> Game:
    if lobby.row.follows:
        lobby = _back_in_order(tx, lobby)
    pending.set_expected(tx.db, lobby.id, [])
    tx.show(Subject.ROUND, lobby.id)
    return stay_open(tx, clocks.restart(tx, dealer.deal(tx, lobby)))


def _back_in_order(tx: Transaction, lobby: Game) -> Game:
    """People look for their hand where it was last round, whoever answered first."""
    places = [each.id for each in pending.expected(tx.db, lobby.id)]
    in_order = sorted(lobby.players, key=lambda player: places.index(player.wallet.id))
    players = tuple(player._replace(position=position) for position, player in enumerate(in_order))
    for player in lobby.players:
        rounds.unseat(tx.db, lobby.id, player)
    for player in players:
        rounds.seat(tx.db, lobby.id, player)
    return lobby._replace(players=players)


def go_on_if_answered(tx: Transaction, game: Game) -> Game:
    """Deal, or close if nobody has stayed. A table's first lobby waits for Deal or for its clock."""
    if game.row.state is not State.LOBBY or not game.row.follows or awaited(tx, game):
        return game
    return deal(tx, game) if game.players else dealer.close_lobby(tx, game)


def stay_open(tx: Transaction, game: Game) -> Game:
    """After a change to a round: if that finished it, open the next. Returns the same round."""
    if game.kind is TABLE and game.row.state is State.FINISHED:
        row = game.row
        people = [*(player.wallet for player in game.players), *awaited(tx, game)]
        lobby = dealer.open_round(
            tx,
            TABLE,
            row.scope,
            game.settings,
            tx.house.entropy(SECRET_BYTES),
            row.language,
            table_bet=row.table_bet,
            day=seasons.ending_day(tx, game),
        )
        clocks.take_over(tx, lobby, game)
        pending.set_expected(tx.db, lobby.id, people)
    return game


def expire(tx: Transaction, round_id: int) -> None:
    """As `clocks.expire`, but a lobby that has been shown deals to whoever sits in it."""
    game, waiting = load(tx, round_id), pending.find(tx.db, round_id)
    if game.row.ended or waiting is None:
        return
    if game.row.state is State.OPEN or not game.players or waiting.unseen is not None:
        clocks.expire(tx, round_id)
        stay_open(tx, load(tx, round_id))
    elif timers.take(tx.db, Work.TURN, round_id, tx.now):
        deal(tx, game)
