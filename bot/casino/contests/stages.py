"""A tournament from stage to stage, moved on by the clock or by a moderator."""

from bot.casino import mod_log, receipts
from bot.casino.contests import endings, final, heats, scores
from bot.casino.contests.entry import running, set_stack
from bot.casino.contests.scores import Board
from bot.casino.game import load, row_of
from bot.casino.permissions import require_moderator
from bot.casino.play import clocks
from bot.casino.play.stacks import STACK
from bot.casino.receipts import Ticket, once
from bot.casino.transaction import Transaction
from bot.engine.chips import CHIP
from bot.model import refusals
from bot.model.request import Request
from bot.store import ledger, pending, tournaments, wallets
from bot.store.log_posts import Event
from bot.store.rounds import ID_GAP_BYTES, State
from bot.store.tournaments import Stage, Terms, Tournament

USUAL_TERMS = Terms(starts_in=10, minutes=15, hands=10, final_hands=5, buy_in=100 * CHIP, prize=0)
NOTE_SECONDS = 5
"""How often the heats' time left is stored. A stop costs the entrants none of it."""
_ENTRY_GRACE_SECONDS = 60


def open_or_show(
    tx: Transaction,
    request: Request,
    chosen: dict[str, int],
    reason: str | None = None,
    cannot_post: tuple[str, ...] = (),
) -> tuple[Board, bool]:
    """Open a tournament, or with nothing chosen find the one that is open. True if it is new."""
    settings, found = require_moderator(tx, request), tournaments.open_in(tx.db, request.server)
    if found and not (chosen or reason):
        return scores.board(tx, found), False

    def create() -> int:
        if found:
            raise refusals.TournamentOpen
        if not request.may_play_here(settings):
            raise refusals.WrongChannel(settings.channels)
        if cannot_post:
            raise refusals.CannotPost(cannot_post)
        terms, language = USUAL_TERMS._replace(**chosen), request.shared_language(settings)
        gap = tx.house.entropy(ID_GAP_BYTES)
        made = tournaments.add(
            tx.db, gap, request.server, request.channel, settings.rules, terms, language, tx.now
        )
        pool = wallets.create(tx.db, made.scope, None)
        details = {"channel": request.channel, "buy_in": terms.buy_in, "prize": terms.prize}
        mod_log.record(tx, request, Event.TOURNAMENT, details, reason)
        return tournaments.save(tx.db, made._replace(pool=pool.id, deadline=tx.now + terms.starts_in * 60)).id

    return scores.board(tx, running(tx, request, once(tx, request, create))), True


def next_stage(tx: Transaction, request: Request, number: int, stage: Stage) -> Board:
    """`stage` is the one that the moderator saw, so that two presses do not skip two."""
    require_moderator(tx, request)
    if (tournament := running(tx, request, number)).stage is not stage:
        raise refusals.StageHasPassed
    _end_stage(tx, tournament._replace(memo=_memo(tx, request)))
    mod_log.record(tx, request, Event.NEXT_STAGE, {"stage": stage})
    return _board(tx, number)


def ask_to_call_off(tx: Transaction, request: Request, number: int) -> Ticket:
    require_moderator(tx, request)
    running(tx, request, number)
    return receipts.issue(tx, request)


def confirm_call_off(tx: Transaction, request: Request, ticket: Ticket, number: int) -> Board:
    require_moderator(tx, request)
    receipts.redeem(tx, request, ticket)
    running(tx, request, number)
    call_off(tx, request)
    return _board(tx, number)


def call_off(tx: Transaction, request: Request) -> None:
    """Call off the server's tournament, if one is open."""
    if tournament := tournaments.open_in(tx.db, request.server):
        endings.call_off(tx, tournament._replace(memo=_memo(tx, request)))
        if request.person.user:  # the host calls one off only by an import, which has a post of its own
            mod_log.record(tx, request, Event.CALL_OFF, {})


def call_off_all(tx: Transaction) -> None:
    """For a restored backup. The boards have moved on since, so they are left alone."""
    for tournament in tournaments.all_open(tx.db):
        endings.call_off(tx, tournament)
    for tournament in tournaments.unannounced(tx.db):
        tournaments.mark_announced(tx.db, tournament.id)


def due(tx: Transaction, within: float = 0) -> list[int]:
    return [each.id for each in tournaments.all_open(tx.db) if _is_due(tx, each, tx.now + within)]


def advance(tx: Transaction, number: int) -> None:
    """Do what the clock asks of a tournament, unless a press got there first."""
    tournament = tournaments.find(tx.db, number)
    if tournament is None or tournament.ended_at or not _is_due(tx, tournament, tx.now):
        return
    if tournament.round is None:
        assert tournament.deadline is not None
        if tournament.deadline <= tx.now:
            _end_stage(tx, tournament._replace(memo=None))
        else:
            tournaments.save(tx.db, tournament._replace(time_left=tournament.deadline - tx.now))
    elif (game := load(tx, tournament.round)).row.state is State.LOBBY:
        final.deal(tx, tournament, game)
    else:
        final.close_round(tx, tournament)
        playing = final.still_playing(tournaments.finalists(tx.db, number))
        if playing and tournament.number < tournament.terms.final_hands:
            final.open_round(tx, tournament)
        else:
            endings.award(tx, tournament._replace(memo=None))


def board_shown(tx: Transaction, number: int, stage: Stage, message: int | None) -> None:
    """The heats' clock starts once their board offers Play. `message` is None if the board is given up."""
    tournament = tournaments.by_id(tx.db, number)
    if stage is tournament.stage is Stage.HEATS and _is_paused(tx, tournament):
        seconds = tournament.time_left or tournament.terms.minutes * 60
        tournament = tournament._replace(deadline=tx.now + seconds, time_left=seconds)
    tournaments.save(tx.db, tournament._replace(message=message))
    if stage in (Stage.OVER, Stage.CALLED_OFF):
        tournaments.mark_announced(tx.db, number)


def board_lost(tx: Transaction, number: int) -> None:
    """Without their board, or while Discord fails, entrants cannot start to play. So the heats wait."""
    tournament = tournaments.find(tx.db, number)
    if tournament and tournament.stage is Stage.HEATS and not _is_paused(tx, tournament):
        tournaments.save(
            tx.db, tournament._replace(deadline=tx.now + clocks.UNSEEN_SECONDS + (tournament.time_left or 0))
        )


def _is_paused(tx: Transaction, tournament: Tournament) -> bool:
    return tournament.time_left is None or (tournament.deadline or 0) - tx.now > tournament.time_left


def reopen(tx: Transaction) -> None:
    """After a time when nobody could press. The heats go on with the time that they had left."""
    clocks.reopen(tx)
    for tournament in tournaments.all_open(tx.db):
        if (deadline := tournament.deadline) is None:
            continue
        if tournament.stage is Stage.ENTRY:
            # The start is an appointment, so it moves only if the stop has reached it.
            deadline = min(
                max(deadline, tx.now + _ENTRY_GRACE_SECONDS), tx.now + tournament.terms.starts_in * 60
            )
        else:
            deadline = tx.now + (tournament.time_left or clocks.UNSEEN_SECONDS)
        tournaments.save(tx.db, tournament._replace(deadline=deadline))


def _is_due(tx: Transaction, tournament: Tournament, moment: float) -> bool:
    if tournament.round is None:
        assert tournament.deadline is not None
        noted_end = tournament.deadline - max((tournament.time_left or 0) - NOTE_SECONDS, 0)
        return noted_end <= moment
    row, waiting = row_of(tx, tournament.round), pending.find(tx.db, tournament.round)
    return row.ended or (
        row.state is State.LOBBY and waiting is not None and (waiting.deadline or 0) <= moment
    )


def _end_stage(tx: Transaction, tournament: Tournament) -> None:
    if tournament.stage is Stage.ENTRY:
        tournaments.save(
            tx.db, tournament._replace(stage=Stage.HEATS, deadline=tx.now + clocks.UNSEEN_SECONDS)
        )
    elif tournament.stage is Stage.HEATS:
        heats.close(tx, tournament)
        _start_final(tx, tournament)
    else:
        final.close_round(tx, tournament)
        endings.award(tx, tournament)


def _start_final(tx: Transaction, tournament: Tournament) -> None:
    best = tournaments.leaders(tx.db, tournament.id, tournament.rules.max_seats)
    finalists = [each for each in best if each.hands]
    if not finalists or endings.how_many_played(tx, tournament) < endings.FEWEST_TO_PLAY:
        endings.call_off(tx, tournament)
        return
    for each in finalists:
        set_stack(tx, each.stack, STACK)
        tournaments.save_entrant(tx.db, each._replace(final=(STACK,)))
    final.open_round(tx, tournament._replace(stage=Stage.FINAL, deadline=None, time_left=None))


def _memo(tx: Transaction, request: Request) -> int:
    """The name goes in the reason, where deleting that person's data erases it."""
    user = request.person.user or None
    return ledger.add_memo(tx.db, request.server, user, user, request.person.name or None)


def _board(tx: Transaction, number: int) -> Board:
    return scores.board(tx, tournaments.by_id(tx.db, number))
