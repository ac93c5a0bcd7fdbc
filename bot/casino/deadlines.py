"""What happens to rounds when nobody presses anything."""

from collections.abc import Mapping

from bot.casino import dealer, tables
from bot.casino.game import Game, load, sheet_of
from bot.casino.house import DAY, Desk
from bot.store import holds, live, receipts, wallets
from bot.store.live import Posting
from bot.store.rounds import State


def due(desk: Desk) -> list[int]:
    return live.due(desk.db, desk.now)


def expire(desk: Desk, round_id: int) -> None:
    """Act on a round's deadline, unless a press got there first."""
    waiting = live.find(desk.db, round_id)
    if waiting and waiting.deadline is not None and waiting.deadline <= desk.now:
        game = load(desk, round_id)
        if game.sheet.state is State.LOBBY:
            game = dealer.deal(desk, game)
        else:
            game = dealer.stand_idle(desk, game, to_the_end=not game.at_table)
        tables.await_turn(desk, game)
        desk.to_repaint.add(round_id)


def reopen(desk: Desk) -> None:
    """After a restart everyone gets their full time, and messages that may be behind are repainted."""
    for round_id in live.round_ids(desk.db):
        sheet = sheet_of(desk, round_id)
        if sheet.state is State.OPEN and sheet.table_bet is None:
            live.set_deadline(desk.db, round_id, desk.now + desk.house.idle_seconds)
            continue
        if seconds := {State.LOBBY: tables.LOBBY_SECONDS, State.OPEN: tables.TURN_SECONDS}.get(sheet.state):
            live.set_deadline(desk.db, round_id, desk.now + seconds)
        desk.to_repaint.add(round_id)


def retire_secrets(desk: Desk) -> int:
    """For a restored backup, whose secrets may have been revealed since. Returns the rounds it ended."""
    wallets.drop_secrets(desk.db)
    games = [load(desk, round_id) for round_id in live.round_ids(desk.db)]
    ended = sum(_end(desk, game) for game in games)
    # Their messages have moved on since the backup, so they are left alone.
    for game in games:
        live.remove(desk.db, game.id)
    return ended


def _end(desk: Desk, game: Game) -> bool:
    if game.sheet.state is State.LOBBY:
        tables.close_lobby(desk, game)
    elif game.sheet.state is State.OPEN:
        dealer.stand_idle(desk, game, to_the_end=True)
    return not game.sheet.ended


def note_postings(desk: Desk, postings: Mapping[int, Posting]) -> None:
    live.update_postings(desk.db, postings)


def sweep(desk: Desk) -> None:
    """Forget what has served its purpose."""
    receipts.forget_before(desk.db, desk.now - DAY)
    holds.forget_lapsed(desk.db, desk.now)
