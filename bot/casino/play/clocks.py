"""What happens to rounds when nobody presses anything.

A clock runs only while its player can see the round and press. So each change first waits to be shown,
and its clock starts when Discord has taken the message.
"""

from collections.abc import Mapping

from bot.casino.game import Game, load, row_of
from bot.casino.kinds import CLOSING_SECONDS, KINDS, LOBBY_SECONDS
from bot.casino.play import dealer
from bot.casino.transaction import Subject, Transaction
from bot.model.request import DAY, Posting, Request
from bot.store import pending, rounds, timers
from bot.store.pending import Shown
from bot.store.rounds import RoundRow, State
from bot.store.timers import Work

UNSEEN_SECONDS = DAY
"""How long a dealt round waits to be shown. Then it is played out, so that no stake is held for ever."""
REFUSED_SECONDS = 600
"""The same for shared play whose message Discord refuses, which only a moderator can mend."""
LONG_STOP_SECONDS = 600
"""After this long, the people in a lobby have probably left."""


def post(tx: Transaction, game: Game, posting: Posting) -> Game:
    """Wait for a round to be shown in a message that it has not had before."""
    if not game.row.ended:
        pending.add(tx.db, game.id, tx.now + _patience(game.row), game.progress, posting)
    return game


def take_over(tx: Transaction, game: Game, before: Game) -> Game:
    """Show a new shared round in the message of one that has ended, in place of `post`.

    A round forgets its message once its end has been shown, so this belongs in the transaction that ends it.
    """
    waiting = pending.find(tx.db, before.id)
    assert waiting is not None
    pending.remove(tx.db, before.id)
    rounds.join_sitting(tx.db, game.id, before.row.sitting)
    tx.show(Subject.ROUND, before.row.sitting)
    return post(tx, game._replace(row=game.row._replace(follows=before.row.sitting)), waiting.posting)


def restart(tx: Transaction, game: Game) -> Game:
    """Wait for a round to be shown as it is now."""
    if game.row.ended:
        pending.set_clock(tx.db, game.id, None)
    else:
        pending.set_clock(tx.db, game.id, tx.now + _patience(game.row), game.progress)
    return game


def move_on(tx: Transaction, game: Game) -> Game:
    """After a change at a table, play the turns that need no waiting, and time the next."""
    waiting = pending.find(tx.db, game.id)
    assert waiting is not None
    due = waiting.choices_due
    while (seat := game.round.turn) is not None and not game.last_step_of(seat):
        if chosen := game.players[seat].chosen:
            if chosen not in game.affordable_moves(seat):  # they have lost the chips for it since
                return restart(tx, dealer.note_choice(tx, game, seat, None))
            game = dealer.move(tx, game, seat, chosen)
        elif due is None:
            break
        elif due <= tx.now:
            game = dealer.play_idle(tx, game)
        else:
            pending.set_clock(tx.db, game.id, due)
            return game
    return restart(tx, game)


def _patience(row: RoundRow) -> float:
    return LOBBY_SECONDS if _is_players_lobby(row) else UNSEEN_SECONDS


def _is_players_lobby(row: RoundRow) -> bool:
    """One that people sat down in, and that can be closed by returning their stakes."""
    return row.state is State.LOBBY and not KINDS[row.kind].run_by_house


def note(tx: Transaction, shown: Mapping[int, Shown], postings: Mapping[int, Posting]) -> None:
    """Start the clocks of rounds that have been shown, and learn where each sitting's message is."""
    pending.start_clocks(tx.db, shown, tx.now)
    pending.update_postings(tx.db, {rounds.last_of_sitting(tx.db, each): at for each, at in postings.items()})


def renew(tx: Transaction, game: Game) -> None:
    """Looking at a hand renews its time, but not for ever, or chips could be hidden on it."""
    waiting = pending.find(tx.db, game.id)
    assert waiting is not None and waiting.deadline is not None
    if game.kind.renewals and waiting.unseen is None:
        seconds = game.kind.turn_seconds(tx.house)
        renewed = min(tx.now, game.row.opened_at + game.kind.renewals * seconds) + seconds
        pending.set_clock(tx.db, game.id, max(waiting.deadline, renewed))


def has_no_message(tx: Transaction, round_id: int) -> bool:
    waiting = pending.find(tx.db, round_id)
    return waiting is not None and waiting.unseen is not None and waiting.posting.message is None


def message_gone(tx: Transaction, round_id: int, message: int | None) -> None:
    """A round's message was deleted, or never appeared. A lobby closes, and a dealt round waits."""
    waiting = pending.find(tx.db, round_id)
    if waiting is None or waiting.posting.message not in (message, None):
        return
    game = load(tx, round_id)
    if game.kind.run_by_house:
        tx.show(Subject.ROUND, round_id)  # which posts it again
    if _is_players_lobby(game.row):
        dealer.close_lobby(tx, game)
    elif waiting.unseen is None:
        restart(tx, game)
    pending.set_choices_due(tx.db, round_id, None)
    # The token may come to stand for a private notice of the fault, which must not be taken for the round.
    pending.update_postings(
        tx.db, {round_id: waiting.posting._replace(message=None, token="", token_at=int(tx.now))}
    )


def refused(tx: Transaction, round_id: int) -> None:
    """Discord will not show a shared round. Its players' chips do not wait a day for that to change."""
    waiting = pending.find(tx.db, round_id)
    if waiting and waiting.deadline and waiting.unseen is not None:
        pending.set_clock(tx.db, round_id, min(waiting.deadline, tx.now + REFUSED_SECONDS), waiting.unseen)


def ran_out_unseen(tx: Transaction, round_id: int) -> bool:
    waiting = pending.find(tx.db, round_id)
    return bool(waiting and waiting.deadline and waiting.deadline <= tx.now and waiting.unseen is not None)


def closing(tx: Transaction) -> list[tuple[int, float]]:
    """Each sitting that is in the last seconds of a clock, with the time at which that clock ends."""
    ending = pending.closing(tx.db, tx.now + CLOSING_SECONDS)
    return [(row_of(tx, round_id).sitting, due) for round_id, due in ending]


def expire(tx: Transaction, round_id: int) -> None:
    """Act on a round's deadline, unless a press got there first."""
    if not timers.take(tx.db, Work.TURN, round_id, tx.now):
        return
    game, waiting = load(tx, round_id), pending.find(tx.db, round_id)
    assert waiting is not None
    if waiting.unseen is not None or not game.kind.shared or game.row.state is State.LOBBY:
        end(tx, game)
    else:
        move_on(tx, dealer.play_idle(tx, game))
    tx.show(Subject.ROUND, round_id)


def end(tx: Transaction, game: Game) -> None:
    """Return a lobby's stakes, or play a dealt round out with the choices made so far and then as idle."""
    if game.row.state is State.LOBBY:
        dealer.close_lobby(tx, game)
    elif game.row.state is State.OPEN:
        while not game.round.finished:
            seat = game.round.turn
            if (
                seat is not None
                and (chosen := game.players[seat].chosen)
                and chosen in game.affordable_moves(seat)
            ):
                game = dealer.move(tx, game, seat, chosen)
            else:
                game = dealer.play_idle(tx, game)
        restart(tx, game)
    tx.show(Subject.ROUND, game.id)


def reopen(tx: Transaction) -> None:
    """After a time when nobody could press."""
    for round_id in pending.round_ids(tx.db):
        _give_time_back(tx, round_id)


def excuse(tx: Transaction, request: Request) -> None:
    """Someone acted in time, and Discord lost it. Their rounds, and the one that they pressed, gain time."""
    pressed = pending.shown_in(tx.db, request.message) if request.message else []
    for round_id in {*pressed, *rounds.open_rounds_of(tx.db, request.server, request.person.user)}:
        _give_time_back(tx, round_id)


def _give_time_back(tx: Transaction, round_id: int) -> None:
    row, waiting = row_of(tx, round_id), pending.find(tx.db, round_id)
    assert waiting is not None
    kind = KINDS[row.kind]
    if row.ended or kind.shared or waiting.unseen is not None:
        tx.show(Subject.ROUND, round_id)
    if waiting.deadline is None:
        return
    deadline = tx.now + kind.seconds(tx.house, row)
    if _is_players_lobby(row) and deadline - waiting.deadline > LONG_STOP_SECONDS:
        dealer.close_lobby(tx, load(tx, round_id))
        return
    if waiting.choices_due is not None:
        pending.set_choices_due(tx.db, round_id, deadline)
    if waiting.unseen is not None:
        deadline = max(deadline, min(waiting.deadline, tx.now + _patience(row)))
    pending.set_clock(tx.db, round_id, deadline, waiting.unseen)
