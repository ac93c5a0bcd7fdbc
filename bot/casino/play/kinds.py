"""What differs between kinds of round. The dealer, the ledger and the audit treat them all alike."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.transaction import House
from bot.model.refusals import HandOpen, NotSeated, NotYourHand, Refusal, SeatedAtTable, Where
from bot.store import rounds
from bot.store.connection import Db
from bot.store.rounds import RoundKind, RoundRow, State

LOBBY_SECONDS = 30
TURN_SECONDS = 20


class KindRules(NamedTuple):
    name: RoundKind
    first_state: State
    turn_seconds: Callable[[House], float]
    renewals: int
    """For how many turns' worth of time, from the deal, looking at the round restarts its clock."""
    counts_in_stats: bool
    successor: Callable[[Db, RoundRow], int]
    """Where an old button leads, once Again has been pressed."""
    shared: bool
    """Several people press on one message, so the painter edits it, and not the answers to presses."""
    not_seated: type[Refusal]
    already_seated: Callable[[Where], Refusal]

    def seconds(self, house: House, state: State) -> float:
        """The time that players get, from when they are shown the round."""
        return LOBBY_SECONDS if state is State.LOBBY else self.turn_seconds(house)


SOLO = KindRules(
    RoundKind.SOLO,
    first_state=State.OPEN,
    turn_seconds=lambda house: house.idle_seconds,
    renewals=4,
    counts_in_stats=True,
    successor=rounds.players_newest,
    shared=False,
    not_seated=NotYourHand,
    already_seated=HandOpen,
)
TABLE = KindRules(
    RoundKind.TABLE,
    first_state=State.LOBBY,
    turn_seconds=lambda _: TURN_SECONDS,
    renewals=0,
    counts_in_stats=True,
    successor=rounds.last_linked,
    shared=True,
    not_seated=NotSeated,
    already_seated=SeatedAtTable,
)
KINDS = {kind.name: kind for kind in (SOLO, TABLE)}
