"""What happens to rounds when nobody presses anything."""

from collections.abc import Mapping

from bot.casino.play import dealer
from bot.casino.play.game import Game, load, row_of
from bot.casino.play.kinds import KINDS, LOBBY_SECONDS
from bot.casino.transaction import DAY, Transaction
from bot.model.request import Posting
from bot.store import meta, pending, restrictions, wallets
from bot.store.rounds import RoundRow, State


def start(tx: Transaction, game: Game, posting: Posting | None = None) -> Game:
    """Give whoever is awaited their full time. `posting` is where the round is about to be shown."""
    if not game.row.ended:
        deadline = tx.now + _seconds(tx, game.row)
        if posting:
            pending.save(tx.db, game.id, deadline, posting)
        else:
            pending.set_deadline(tx.db, game.id, deadline)
    elif posting:
        pending.remove(tx.db, game.id)  # the answer shows the end
    else:
        pending.set_deadline(tx.db, game.id, None)
    return game


def renew(tx: Transaction, game: Game) -> None:
    """Looking at a hand renews its time, but not for ever, or chips could be hidden on it."""
    if game.kind.renewals:
        seconds, waiting = _seconds(tx, game.row), pending.find(tx.db, game.id)
        assert waiting is not None and waiting.deadline is not None
        renewed = min(tx.now, game.row.opened_at + game.kind.renewals * seconds) + seconds
        pending.set_deadline(tx.db, game.id, max(waiting.deadline, renewed))


def _seconds(tx: Transaction, row: RoundRow) -> float:
    return LOBBY_SECONDS if row.state is State.LOBBY else KINDS[row.kind].turn_seconds(tx.house)


def due(tx: Transaction) -> list[int]:
    return pending.due(tx.db, tx.now)


def expire(tx: Transaction, round_id: int) -> None:
    """Act on a round's deadline, unless a press got there first."""
    waiting = pending.find(tx.db, round_id)
    if waiting and waiting.deadline is not None and waiting.deadline <= tx.now:
        game = load(tx, round_id)
        if game.row.state is State.LOBBY:
            game = dealer.deal(tx, game)
        else:
            game = dealer.stand_idle(tx, game, to_the_end=not game.kind.shared)
        start(tx, game)
        tx.to_repaint.add(round_id)


def reopen(tx: Transaction) -> None:
    """After a restart everyone gets their full time, and messages that may be behind are repainted."""
    for round_id in pending.round_ids(tx.db):
        row = row_of(tx, round_id)
        if not row.ended:
            pending.set_deadline(tx.db, round_id, tx.now + _seconds(tx, row))
        if row.ended or KINDS[row.kind].shared:
            tx.to_repaint.add(round_id)


def retire_secrets(tx: Transaction) -> int:
    """For a restored backup, whose secrets may have been revealed since. Returns the rounds it ended."""
    wallets.drop_secrets(tx.db)
    games = [load(tx, round_id) for round_id in pending.round_ids(tx.db)]
    ended = sum(_end(tx, game) for game in games)
    # Their messages have moved on since the backup, so they are left alone.
    for game in games:
        pending.remove(tx.db, game.id)
    return ended


def _end(tx: Transaction, game: Game) -> bool:
    if game.row.state is State.LOBBY:
        dealer.close_lobby(tx, game)
    elif game.row.state is State.OPEN:
        dealer.stand_idle(tx, game, to_the_end=True)
    return not game.row.ended


def note_postings(tx: Transaction, postings: Mapping[int, Posting]) -> None:
    pending.update_postings(tx.db, postings)


def sweep(tx: Transaction) -> None:
    """Forget what has served its purpose."""
    meta.forget_receipts(tx.db, tx.now - DAY)
    restrictions.forget_lapsed(tx.db, tx.now)
