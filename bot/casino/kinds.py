"""What differs between kinds of round. The dealer, the ledger and the audit treat them all alike."""

from collections.abc import Callable
from typing import NamedTuple

from bot.casino.transaction import House
from bot.model.refusals import HandOpen, NotInFinal, NotSeated, NotYourHand, Refusal, SeatedAtTable, Where
from bot.store.rounds import RoundKind, RoundRow, State

LOBBY_SECONDS = 30
BETWEEN_ROUNDS_SECONDS = 15
TURN_SECONDS = 20
CLOSING_SECONDS = 3
"""A message is edited this long before its clock ends.

Only an edit finds out that a message was deleted. This one also takes the countdown away, which Discord
would let run on to "2 seconds ago".
"""


class KindRules(NamedTuple):
    name: RoundKind
    first_state: State
    turn_seconds: Callable[[House], float]
    renewals: int
    """For how many turns' worth of time, from the deal, looking at the round restarts its clock."""
    counts_in_stats: bool
    """If not, it is played for tournament chips, and counts only toward its stack."""
    hints: bool
    shared: bool
    """Several people press on one message, so the painter edits it, and not the answers to presses."""
    run_by_house: bool
    """Its tournament seats the players and deals, and the bot posts its message unasked."""
    not_seated: type[Refusal]
    already_seated: Callable[[Where], Refusal]

    def seconds(self, house: House, row: RoundRow) -> float:
        """The time that players get, from when they are shown the round."""
        if row.state is State.LOBBY and not self.run_by_house:
            return BETWEEN_ROUNDS_SECONDS if row.follows else LOBBY_SECONDS
        return self.turn_seconds(house)


SOLO = KindRules(
    RoundKind.SOLO,
    first_state=State.OPEN,
    turn_seconds=lambda house: house.idle_seconds,
    renewals=4,
    counts_in_stats=True,
    hints=True,
    shared=False,
    run_by_house=False,
    not_seated=NotYourHand,
    already_seated=HandOpen,
)
TABLE = KindRules(
    RoundKind.TABLE,
    first_state=State.LOBBY,
    turn_seconds=lambda _: TURN_SECONDS,
    renewals=0,
    counts_in_stats=True,
    hints=True,
    shared=True,
    run_by_house=False,
    not_seated=NotSeated,
    already_seated=SeatedAtTable,
)
HEAT = SOLO._replace(name=RoundKind.HEAT, counts_in_stats=False, hints=False)
FINAL = TABLE._replace(
    name=RoundKind.FINAL, counts_in_stats=False, hints=False, run_by_house=True, not_seated=NotInFinal
)
KINDS = {kind.name: kind for kind in (SOLO, TABLE, HEAT, FINAL)}
