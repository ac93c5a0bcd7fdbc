"""The model's own books: who holds what, who sits where, and who is shut out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from bot.model.refusals import Refusal
from tests.simulation.model.amounts import CHIP
from tests.simulation.model.verdicts import Forbidden, Mismatch

DAY = 86_400
LATER_RULES = {
    "hole_card": "peek",
    "double": "any",
    "max_hands": 4,
    "resplit_aces": False,
    "hit_split_aces": False,
}
RULES = {"decks": 6, "soft17": "stand", "das": True, "surrender": True, "blackjack_pays": "3:2"} | LATER_RULES
DEFAULTS = RULES | {
    "min_bet": CHIP,
    "max_bet": 10**9 * CHIP,
    "starting_chips": 1000 * CHIP,
    "daily_chips": 500 * CHIP,
    "gifts": True,
    "hints": True,
    "suit_letters": False,
    "moderator_role": 0,
    "channels": (),
}


@dataclass(eq=False)
class Purse:
    user: int | None
    chips: int
    daily_day: int = 0
    seated_in: Any = None
    promised: str | None = None
    """The commitment that the player has been shown for their next solo round."""
    withdrawn: bool = False
    """Whether that promise was withdrawn, and they have not been told."""
    may_be_stopped: bool = False
    """Whether their secret may have been replaced since they last dealt or saw a commitment."""
    solo_rounds: list = field(default_factory=list)
    stats: Counter = field(default_factory=Counter)


@dataclass
class Restriction:
    break_until: int = 0
    barred: bool = False
    remembered_until: int = 0

    def lapsed(self, now):
        return not self.barred and now >= max(self.break_until, self.remembered_until)


class Books:
    """Of the casino's answers it takes on trust only a new round's id and secret, which are random."""

    def __init__(self, clock):
        self.clock = clock
        self.discord_now = clock()
        """It keeps going when the host's clock is set back, or wrongly ahead."""
        self.settings = defaultdict(DEFAULTS.copy)
        self.purses, self.holds = {}, defaultdict(Restriction)
        self.abandoned = 0
        """The chips of those who deleted their data."""
        self.rounds, self.open, self.secrets = {}, {}, set()
        self.newest_row = None
        """As the action that is being followed left it."""
        self.unpainted = set()
        self.drawn = {}
        """Which of a round's changes each picture of it showed."""
        self.done = {}
        """When each interaction was acted on, and the round that it led to."""
        self.tally = Counter()
        self._answer, self._opened = None, []

    @property
    def now(self):
        return self.clock()

    @property
    def answer(self):
        """What the casino said, once the model has found nothing to forbid."""
        self._require_success()
        return self._answer

    def follow(self, expectation, arguments, answer):
        """Do to the model what one action should do. An expectation forbids before it changes anything."""
        self._answer, self._opened = answer, []
        try:
            expectation(self, *arguments)
        except Forbidden as forbidden:
            if type(answer) not in forbidden.args:
                reasons = " or ".join(reason.__name__ for reason in forbidden.args)
                raise Mismatch(f"not refused with {reasons}; the answer was {answer!r}") from None
            for key in self._opened:
                del self.purses[key]
            self.tally[f"refused: {type(answer).__name__}"] += 1
        else:
            self._require_success()

    def purse(self, request, user, *, in_person=False):
        """Opened if need be. A refusal closes it again, unless its owner came back from a deletion."""
        server = request.server
        if (key := (server, user)) not in self.purses:
            hold = self.holds[key]
            if remembered := hold.remembered_until and not hold.lapsed(request.at):
                self.purses[key] = Purse(user, 0, daily_day=request.at // DAY)
            else:
                self.purses[key] = Purse(user, self.settings[server]["starting_chips"])
            if remembered and in_person:
                self.tally["return"] += 1
            else:
                self._opened.append(key)
        return self.purses[key]

    def own_purse(self, request):
        return self.purse(request, request.person.user, in_person=True)

    def was_refused(self, reason):
        return isinstance(self._answer, reason)

    def keep_purses(self):
        self._opened = []

    def repeated(self, request):
        if repeat := request.interaction in self.done:
            self.tally["repeat"] += 1
        return repeat

    def receipt(self, request, led_to=None, *, question=None):
        self.done[question or request.interaction] = int(request.at), led_to

    def _require_success(self):
        if isinstance(self._answer, Refusal):
            raise Mismatch(f"refused with {self._answer!r}, though nothing forbids it")
