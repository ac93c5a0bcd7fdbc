"""The host's deletion of a person or a server. Nobody is there to finish open play, so it is ended first."""

from typing import NamedTuple

from bot.casino.contests import duels, entry, stages
from bot.casino.game import Game, load
from bot.casino.play import clocks, tables
from bot.casino.players import privacy
from bot.casino.transaction import Transaction
from bot.model.request import HOST, Request
from bot.store import erasure, pending, personal_data, servers, tournaments
from bot.store.personal_data import Extent
from bot.store.rounds import State
from bot.store.tournaments import Stage


class Held(NamedTuple):
    """What would be forgotten in one server."""

    server: int
    user: int | None
    """None for everyone, with the server's settings."""
    extent: Extent
    open_rounds: int
    tournament: Stage | None
    """Of the open one, if it is affected."""
    duels: int


def find(tx: Transaction, server: int | None, user: int | None) -> list[Held]:
    """A server, or a person: in that server, or with none given in all."""
    if user is not None:
        places = [each for each in personal_data.servers_of(tx.db, user) if server in (None, each)]
    else:
        places = [server] if server and servers.is_known(tx.db, server) else []
    return [_held(tx, each, user) for each in places]


def forget(tx: Transaction, held: Held) -> None:
    server, user = held.server, held.user
    if user is None:
        stages.call_off(tx, Request(server, HOST, 0, tx.now))
    else:
        tables.unseat_from_lobbies(tx, server, {user})
        entry.drop_out(tx, server, user)
    duels.call_off(tx, server, None, user)
    for game in _open_games(tx, server, user):
        clocks.end(tx, game)
    if user is None:
        erasure.erase_server(tx.db, server, tx.now)
        tx.changes_wording = True
    else:
        privacy.erase(tx, server, user, tx.now)


def _held(tx: Transaction, server: int, user: int | None) -> Held:
    tournament = tournaments.open_in(tx.db, server)
    stage = tournament.stage if tournament and (not user or entry.entrant_of(tx, tournament, user)) else None
    extent, games = personal_data.extent(tx.db, server, user), _open_games(tx, server, user)
    return Held(server, user, extent, len(games), stage, len(duels.open_in(tx, server, user)))


def _open_games(tx: Transaction, server: int, user: int | None) -> list[Game]:
    ids = [each for state in (State.LOBBY, State.OPEN) for each in pending.in_state(tx.db, server, state)]
    games = (load(tx, round_id) for round_id in ids)
    return [game for game in games if user is None or any(each.wallet.user == user for each in game.players)]
