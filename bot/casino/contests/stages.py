"""A tournament from stage to stage, moved on by the clock or by a moderator."""

from bot.casino import mod_log, receipts
from bot.casino.contests import endings, final, heats, opening, scores
from bot.casino.contests.entry import entrant_of, running
from bot.casino.contests.scores import Board
from bot.casino.kinds import CLOSING_SECONDS
from bot.casino.permissions import require_moderator
from bot.casino.play.clocks import REFUSED_SECONDS
from bot.casino.play.stacks import stage_ends_at
from bot.casino.receipts import Ticket, once
from bot.casino.transaction import Subject, Transaction
from bot.model import refusals
from bot.model.request import Request
from bot.model.start_times import read_start
from bot.store import challenges, ledger, timers, tournaments
from bot.store.log_posts import Event
from bot.store.timers import Work
from bot.store.tournaments import Stage, Tournament


def open_or_show(
    tx: Transaction,
    request: Request,
    chosen: dict[str, int],
    reason: str | None = None,
    cannot_post: refusals.Refusal | None = None,
    at: str | None = None,
) -> tuple[Board, bool]:
    """Open a tournament, or with nothing chosen find the one that is open. True if it is new."""
    settings, found = require_moderator(tx, request), tournaments.open_in(tx.db, request.server)
    if found and not (chosen or reason or at):
        return scores.board(tx, found), False

    def create() -> int:
        if found:
            raise refusals.TournamentOpen
        opening.require_venue(tx, request, cannot_post)
        terms, language = opening.USUAL_TERMS._replace(**chosen), request.shared_language(settings)
        start = (
            settings.zone.moment(*read_start(at, request.language, settings.zone, request.at)) if at else None
        )
        details = {"channel": request.channel, "buy_in": terms.buy_in, "prize": terms.prize}
        mod_log.record(tx, request, Event.TOURNAMENT, details, reason)
        return opening.open_board(tx, request.server, request.channel, terms, language, start).id

    return scores.board(tx, running(tx, request, once(tx, request, create))), True


def next_stage(tx: Transaction, request: Request, number: int, stage: Stage) -> Board:
    """`stage` is the one that the moderator saw, so that two presses do not skip two."""
    require_moderator(tx, request)
    if (tournament := running(tx, request, number)).stage is not stage or endings.awaits_roll_call(
        tx, number
    ):
        raise refusals.StageHasPassed
    if entrant_of(tx, tournament, request.person.user) and not _is_harmless_to_end(tx, tournament):
        raise refusals.PlayingInIt
    _end_stage(tx, tournament._replace(memo=_memo(tx, request)))
    mod_log.record(tx, request, Event.NEXT_STAGE, {"stage": stage})
    return _board(tx, number)


def _is_harmless_to_end(tx: Transaction, tournament: Tournament) -> bool:
    """Whether a moderator who has entered can gain no place by ending the present stage."""
    if tournament.stage is Stage.HEATS:
        return not tournaments.any_still_playing(tx.db, tournament)
    return tournament.stage is Stage.ENTRY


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
        if request.actor:  # the host calls one off only by an import, which has a post of its own
            mod_log.record(tx, request, Event.CALL_OFF, {})


def call_off_all(tx: Transaction) -> None:
    """For a restored backup. The boards have moved on since, so they are left alone."""
    challenges.remove_all(tx.db)
    for tournament in tournaments.all_open(tx.db):
        endings.call_off(tx, tournament)
    for tournament in tournaments.unannounced(tx.db):
        tournaments.mark_announced(tx.db, tournament.id)


def expire(tx: Transaction, number: int) -> None:
    """End the entry or the heats, unless a moderator got there first."""
    if timers.take(tx.db, Work.STAGE, number, tx.now):
        tournament = tournaments.by_id(tx.db, number)._replace(memo=None)
        is_unseen = tournament.stage is Stage.HEATS and heats.is_paused(tx, tournament)
        (endings.give_up if is_unseen else _end_stage)(tx, tournament)


def end_heats_early(tx: Transaction, number: int) -> None:
    if timers.take(tx.db, Work.HEATS_DONE, number, tx.now):
        _end_stage(tx, tournaments.by_id(tx.db, number)._replace(memo=None))


def closing(tx: Transaction) -> list[int]:
    """The tournaments whose boards are in the last seconds of a countdown."""
    soon = timers.due(tx.db, tx.now + CLOSING_SECONDS)
    return [timer.subject for timer in soon if timer.work in (Work.STAGE, Work.HEATS_DONE)]


def board_shown(tx: Transaction, number: int, stage: Stage, message: int | None) -> None:
    """The heats' clock starts once their board offers Play. `message` is None if the board is given up."""
    tournament = tournaments.save(tx.db, tournaments.by_id(tx.db, number)._replace(message=message))
    if stage is tournament.stage is Stage.HEATS and heats.is_paused(tx, tournament):
        heats.run_clock(tx, tournament)
    if stage in (Stage.OVER, Stage.CALLED_OFF):
        tournaments.mark_announced(tx.db, number)


def board_lost(tx: Transaction, number: int, refused: bool = False) -> None:
    """Without their board, or while Discord fails, entrants cannot start to play. So the heats wait."""
    tournament = tournaments.by_id(tx.db, number)
    if tournament.stage is not Stage.HEATS:
        return
    if not heats.is_paused(tx, tournament):
        heats.pause(tx, tournament)
    if refused and (due := timers.when(tx.db, Work.STAGE, number)):
        timers.put(tx.db, Work.STAGE, number, min(due, tx.now + REFUSED_SECONDS))


def reopen(tx: Transaction) -> None:
    """After a time when nobody could press."""
    for tournament in tournaments.unannounced(tx.db):
        tx.show(Subject.BOARD, tournament.id)
        tx.show(Subject.CALL, tournament.id)
        if endings.awaits_roll_call(tx, tournament.id):
            endings.finish(tx, tournament)
        elif tournament.stage is Stage.ENTRY:
            _keep_appointment(tx, tournament)
        elif tournament.stage is Stage.HEATS:
            (heats.pause if heats.is_paused(tx, tournament) else heats.run_clock)(tx, tournament)


def _keep_appointment(tx: Transaction, tournament: Tournament) -> None:
    """The start moves only if the stop has reached it."""
    if tx.now > (start := stage_ends_at(tx, tournament)) + opening.LATEST_SECONDS:
        mod_log.notify(tx, tournament.server, Event.MISSED, {"start": start})
        endings.call_off(tx, tournament._replace(missed=True))
    else:
        start = max(start, tx.now + opening.LEAST_NOTICE_SECONDS)
        timers.put(tx.db, Work.STAGE, tournament.id, min(start, tx.now + tournament.terms.starts_in * 60))


def _end_stage(tx: Transaction, tournament: Tournament) -> None:
    tx.show(Subject.BOARD, tournament.id)
    if tournament.stage is Stage.ENTRY:
        heats.start(tx, tournament)
    elif tournament.stage is Stage.HEATS:
        heats.close(tx, tournament)
        _start_final(tx, tournament)
    else:
        final.cut_short(tx, tournament)


def _start_final(tx: Transaction, tournament: Tournament) -> None:
    finalists = tournaments.leaders(tx.db, tournament.id, tournament.rules.max_seats)
    if finalists and tournaments.count(tx.db, tournament.id) >= endings.FEWEST_TO_PLAY:
        final.start(tx, tournament, finalists)
    else:
        endings.call_off(tx, tournament)


def _memo(tx: Transaction, request: Request) -> int:
    """The name goes in the reason, where deleting that person's data erases it."""
    return ledger.add_memo(tx.db, request.server, request.actor, request.actor, request.person.name or None)


def _board(tx: Transaction, number: int) -> Board:
    return scores.board(tx, tournaments.by_id(tx.db, number))
