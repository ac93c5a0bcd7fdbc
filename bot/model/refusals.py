"""Why the casino says no. A refusal undoes its use case, and `screens` finds the words."""

from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Any, NamedTuple, dataclass_transform

from bot.engine.chips import Chips
from bot.engine.rules import Move


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)

    def __reduce__(self) -> tuple[Any, ...]:
        # So that one raised in a worker arrives whole.
        return type(self), astuple(self)  # type: ignore[call-overload]


DRILL_ANSWERS = 10
DRILL_PAYMENTS = 5
"""In a day."""


class Daily(NamedTuple):
    amount: Chips
    due_at: int | None
    """None when it can be claimed now."""
    drill_pays: bool = True
    """Whether the drill would pay this player now."""

    @property
    def drill_pay(self) -> Chips:
        """What a player who is out of chips earns for `DRILL_ANSWERS` right answers."""
        return self.amount // 10 if self.drill_pays else 0

    @property
    def ready(self) -> bool:
        return self.amount > 0 and self.due_at is None


# Amounts


class NotAnAmount(Refusal):
    typed: str


class AmbiguousAmount(Refusal):
    typed: str
    smaller: Chips
    larger: Chips


class NotPositive(Refusal): ...


class NotWhole(Refusal):
    below: Chips


class UnderMinimum(Refusal):
    least: Chips


class OverMaximum(Refusal):
    most: Chips


class Unaffordable(Refusal):
    balance: Chips
    most: Chips


class OutOfChips(Refusal):
    balance: Chips
    least: Chips
    daily: Daily


class BadSeed(Refusal): ...


# Rounds


class OnBreak(Refusal):
    until: int


class Barred(Refusal): ...


class BarredUntil(Barred):
    until: int


class WrongChannel(Refusal):
    allowed: tuple[int, ...]
    """Empty once every listed channel has been deleted."""


class TooFewForChannel(Refusal):
    balance: Chips
    least: Chips


class UnknownRound(Refusal): ...


class Resealed(Refusal):
    commitment: str


class NoRoundsYet(Refusal):
    commitment: str


class UnfinishedRound(Refusal):
    commitment: str


class NotYourHand(Refusal): ...


class PlayedOn(Refusal):
    """Again was pressed on this result a moment ago."""


class MoveUnaffordable(Refusal):
    move: Move
    cost: Chips
    balance: Chips


class HintsOff(Refusal): ...


class NothingToDecide(Refusal): ...


class CoachAway(Refusal):
    """The worker cannot compute the values just now."""


class StillWorking(Refusal):
    """The person's last picture or file is not ready yet."""


# Tables


class Where(NamedTuple):
    server: int
    channel: int
    message: int | None


class SeatedAtTable(Refusal):
    where: Where


class HandOpen(Refusal):
    where: Where


class NotSeated(Refusal): ...


class TableFull(Refusal):
    bet: Chips


class TableDealt(Refusal): ...


class LobbyClosed(Refusal): ...


class LobbyNotShown(Refusal): ...


class NotTheOpener(Refusal):
    opener: str | None


class MoveNotOpen(Refusal): ...


class InsuranceAnswered(Refusal): ...


class CannotInsure(Refusal): ...


# Tournaments


class TournamentOpen(Refusal): ...


class TournamentOver(Refusal): ...


class EntryClosed(Refusal): ...


class CannotWithdraw(Refusal): ...


class NotEntered(Refusal): ...


class Forfeited(Refusal): ...


class NoBuyIn(Refusal):
    buy_in: Chips
    balance: Chips


class NotInFinal(Refusal): ...


class BetsClosed(Refusal): ...


class OutsideBetLimits(Refusal):
    least: Chips
    most: Chips


class PlayingInIt(Refusal): ...


class StageHasPassed(Refusal): ...


class InTournament(Refusal): ...


class TooNew(Refusal):
    until: int


class CannotPost(Refusal):
    missing: tuple[str, ...]
    """Permissions, as Discord's API names them."""


class NotInvited(Refusal):
    link: str


class NotInThread(Refusal): ...


class ThreadLocked(Refusal): ...


# Duels


class DuelWithSelf(Refusal): ...


class StakesOff(Refusal): ...


class ChallengeOpen(Refusal):
    challenge: int


class ChallengeClosed(Refusal): ...


class NotYourDuel(Refusal): ...


class RivalNotReady(Refusal): ...


class InDuel(Refusal):
    where: Where


# Chips


class DailySpent(Refusal):
    due_at: int


class DailyOff(Refusal): ...


class GiftsOff(Refusal): ...


class GiftToSelf(Refusal): ...


class IsABot(Refusal): ...


class PastBalanceLimit(Refusal):
    room: Chips


class OwnBar(Refusal): ...


class TakesTooMuch(Refusal):
    balance: Chips


class SeatOpen(Refusal): ...


class NotYetLogged(Refusal): ...


# Seasons and the daily puzzle


class BalanceHasNoPeriod(Refusal): ...


class PuzzleTomorrow(Refusal):
    due_at: int


class NothingToShare(Refusal): ...


class CannotShareHere(Refusal):
    allowed: tuple[int, ...]


# Moderation and confirmations


class NotModerator(Refusal): ...


class NotManager(Refusal): ...


class LimitsCross(Refusal):
    least: Chips
    most: Chips


class NewcomersCannotBet(Refusal):
    least: Chips
    first_day: Chips


class EveryoneModerates(Refusal): ...


class SetAndCleared(Refusal):
    setting: str


class BadSymbol(Refusal):
    longest: int


class SymbolIsNumber(Refusal):
    typed: str


class UnknownZone(Refusal):
    typed: str


class UnclearStart(Refusal):
    typed: str
    example_day: int


class StartOutOfReach(Refusal):
    zone: str
    example_day: int


class TwoStarts(Refusal): ...


class RepeatNeedsTime(Refusal): ...


class HeatsNotBegun(Refusal):
    start: float


class CannotPostMornings(Refusal):
    missing: tuple[str, ...]


class RoleFault(StrEnum):
    """Why the champion's role cannot be chosen, given or taken."""

    OUT_OF_REACH = "out of reach"
    MODERATES = "moderates"
    AUTOMATIC = "automatic"
    """It is everyone's, or an integration's."""
    NOT_THEIRS = "not theirs"
    """Whoever chose it could not give it."""
    DELETED = "deleted"
    TWO_FACTORS = "two factors"


class UnfitRole(Refusal):
    fault: RoleFault


class CannotLog(Refusal):
    missing: tuple[str, ...]


class LimitsNeedChannel(Refusal): ...


class LiftHasNoLength(Refusal): ...


class BarNeedsMember(Refusal): ...


class NothingToReset(Refusal): ...


class NothingToUndo(Refusal): ...


class TooManyChannels(Refusal):
    most: int


class CannotAttach(Refusal): ...


class Expired(Refusal): ...


class AlreadyDone(Refusal): ...
