"""Challenging someone to a duel, and answering. Nothing is held until a challenge is accepted."""

from typing import NamedTuple

from bot.casino.contests import duels
from bot.casino.play.views import View
from bot.casino.transaction import Subject, Transaction
from bot.engine.chips import Chips
from bot.model import refusals
from bot.model.request import Person, Posting, Request
from bot.store import challenges, timers, tournaments
from bot.store.challenges import Challenge, Reply
from bot.store.timers import Work

OPEN_SECONDS = 5 * 60
KEPT_SECONDS = 60 * 60
"""For this long after a challenge that was not accepted, its maker's next to that member pings nobody."""


class Made(NamedTuple):
    challenge: Challenge
    pings: bool


def make(tx: Transaction, request: Request, rival: Person | None, amount: str | Chips | None) -> Made | View:
    """It takes the place of the maker's open challenge. One that crosses the rival's own starts the duel."""
    maker = request.person
    if challenges.find(tx.db, request.interaction):
        raise refusals.AlreadyDone
    if rival and rival.bot:
        raise refusals.IsABot
    if rival and rival.user == maker.user:
        raise refusals.DuelWithSelf
    challenge = Challenge(
        id=request.interaction,
        server=request.server,
        channel=request.channel,
        maker=maker.user,
        name=maker.name,
        joined_at=request.joined_at,
        rival=rival.user if rival else None,
        stake=duels.admit(tx, request, amount),
        language=request.shared_language(tx.settings(request.server)),
        lapses_at=request.at + OPEN_SECONDS,
        token=request.token,
    )
    if crossed := _crossed_by(tx, request, challenge):
        return _start(tx, request, crossed, request.for_new_message().posting)
    own = _open_by(tx, request, maker.user)
    if own and (own.rival, own.stake, own.channel) == (challenge.rival, challenge.stake, challenge.channel):
        raise refusals.ChallengeOpen(own.id)
    _take_back_own(tx, request)
    last = rival and challenges.latest(tx.db, request.server, maker.user, rival.user)
    challenges.add(tx.db, challenge)
    timers.put(tx.db, Work.CHALLENGE, challenge.id, tx.now + OPEN_SECONDS)
    return Made(challenge, pings=last is None or last.answer is Reply.ACCEPTED)


def rematch(tx: Transaction, request: Request, number: int) -> Made | View:
    duel = tournaments.find(tx.db, number)
    players = tournaments.entrants(tx.db, number) if duel and duel.server == request.server else []
    rivals = [each for each in players if each.user != request.person.user]
    if duel is None or len(rivals) != 1 or rivals[0].user is None:
        raise refusals.NotYourDuel
    return make(tx, request, Person(rivals[0].user, rivals[0].name or ""), duel.terms.buy_in or None)


def accept(tx: Transaction, request: Request, number: int) -> View:
    """The duel is played in the challenge's message."""
    challenge = _open(tx, request, number)
    if request.person.user == challenge.maker:
        raise refusals.DuelWithSelf
    if challenge.rival not in (None, request.person.user):
        raise refusals.NotYourDuel
    duels.admit(tx, request, challenge.stake or None)
    challenges.drop_token(tx.db, number)
    view = _start(tx, request, challenge, request.posting)
    tx.show(Subject.ROUND, view.id)
    return view


def cancel(tx: Transaction, request: Request, number: int) -> Challenge:
    """Its maker takes it back, or its rival says no."""
    challenge = _open(tx, request, number)
    answers = {challenge.maker: Reply.TAKEN_BACK, challenge.rival: Reply.REFUSED}
    if request.person.user not in answers:
        raise refusals.NotYourDuel
    return _close(tx, challenge, answers[request.person.user])


def expire(tx: Transaction, number: int) -> None:
    """An open challenge lapses, and an answered one is forgotten."""
    if timers.take(tx.db, Work.CHALLENGE, number, tx.now) and (challenge := challenges.find(tx.db, number)):
        if challenge.answer:
            challenges.remove(tx.db, number)
        else:
            _close(tx, challenge, Reply.LAPSED)


def to_show(tx: Transaction, number: int) -> Challenge | None:
    """None unless its message has an answer to catch up with."""
    challenge = challenges.find(tx.db, number)
    return challenge if challenge and challenge.answer and challenge.token is not None else None


def leave_message(tx: Transaction, number: int) -> None:
    """It shows the answer, or cannot be edited."""
    challenges.drop_token(tx.db, number)


def reopen(tx: Transaction) -> None:
    for challenge in challenges.unshown(tx.db):
        tx.show(Subject.CHALLENGE, challenge.id)


def _open(tx: Transaction, request: Request, number: int) -> Challenge:
    challenge = challenges.find(tx.db, number)
    if challenge is None or challenge != _open_by(tx, request, challenge.maker):
        raise refusals.ChallengeClosed
    return challenge


def _open_by(tx: Transaction, request: Request, maker: int) -> Challenge | None:
    """By Discord's clock, as a lapse is not stored while the bot is away."""
    challenge = challenges.open_by(tx.db, request.server, maker)
    return challenge if challenge and request.at < challenge.lapses_at else None


def _crossed_by(tx: Transaction, request: Request, new: Challenge) -> Challenge | None:
    """The rival's open challenge, if the new one agrees to all of it."""
    theirs = _open_by(tx, request, new.rival) if new.rival else None
    if theirs is None or theirs.rival not in (None, new.maker):
        return None
    return theirs if (theirs.stake, theirs.channel) == (new.stake, new.channel) else None


def _start(tx: Transaction, request: Request, challenge: Challenge, posting: Posting) -> View:
    """`request` is from whoever accepts, and they have been admitted."""
    makers = request._replace(person=Person(challenge.maker, challenge.name), joined_at=challenge.joined_at)
    try:
        duels.admit(tx, makers, challenge.stake or None)
    except refusals.Refusal:  # the cause is the maker's own business, as it may be a break
        raise refusals.RivalNotReady from None
    _close(tx, challenge, Reply.ACCEPTED)
    _take_back_own(tx, request)
    return duels.start(tx, (makers, request), challenge.stake, challenge.language, posting)


def _take_back_own(tx: Transaction, request: Request) -> None:
    if own := challenges.open_by(tx.db, request.server, request.person.user):
        _close(tx, own, Reply.TAKEN_BACK)


def _close(tx: Transaction, challenge: Challenge, answer: Reply) -> Challenge:
    challenges.save_answer(tx.db, challenge.id, answer)
    timers.put(tx.db, Work.CHALLENGE, challenge.id, tx.now + KEPT_SECONDS)
    tx.show(Subject.CHALLENGE, challenge.id)
    return challenge._replace(answer=answer)
