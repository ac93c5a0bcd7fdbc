"""Finding the true count at which two moves are worth the same.

Falling factorials work for fractions of cards too, so the solver can value the average shoe at any count.
It does so for just the hands that one play can reach, and the tie is found by the method of false position.
"""

from collections.abc import Callable, Sequence
from functools import partial

from bot.coach.indices import FARTHEST, Index, Play, hi_lo_of_value, openings, plays_under
from bot.coach.shoe import VALUES, Counts, full_shoe, insurance_value, without
from bot.coach.solver import solve_opening
from bot.coach.table import SURRENDER_VALUE, Variant
from bot.engine.cards import ACE
from bot.engine.rules import Move, Rules

_UNSEEN_SHARE = 5 / 6
_PRECISION = 0.01
_STRIDE = 5


def indices(rules: Rules) -> list[Index]:
    """An index for each play that the rules allow, unless no true count up to `FARTHEST` changes it."""
    found = ((play, _crossing(partial(_lead, Variant.of(rules), play))) for play in plays_under(rules))
    return [Index(*play, round(count, 1) or 0.0) for play, count in found if count is not None]  # never -0.0


def average_shoe(decks: int, true_count: float, gone: Sequence[int] = ()) -> Counts:
    """The unseen cards at a true count. Each Hi-Lo group keeps the mix that it has without `gone`."""
    left, unseen = without(full_shoe(decks), gone), round(52 * decks * _UNSEEN_SHARE)
    tags = [hi_lo_of_value(card) for card in VALUES]
    groups = {tag: sum(held for each, held in zip(tags, left, strict=True) if each == tag) for tag in tags}
    neutral, running = groups[0] * unseen / sum(left), true_count * unseen / 52
    sizes = {0: neutral, 1: (unseen - neutral - running) / 2, -1: (unseen - neutral + running) / 2}
    return tuple(held * sizes[tag] / groups[tag] for tag, held in zip(tags, left, strict=True))


def _lead(variant: Variant, play: Play, true_count: float) -> float:
    """By how much the move for high counts beats the other."""
    # Insurance turns on the tens alone, and the dealer's ace leaves the high cards richer in them.
    unseen = average_shoe(variant.decks, true_count, [ACE] if play.at_or_above is Move.INSURE else [])
    # The hand is dealt on top of the unseen cards, so any two cards of its total give the same values.
    hand = openings(play.hand)[0]
    dealt = (*hand, play.upcard)
    shoe = tuple(held + dealt.count(card) for card, held in zip(VALUES, unseen, strict=True))
    if play.at_or_above is Move.INSURE:
        return insurance_value(shoe, hand)
    values = solve_opening(variant, shoe, hand, play.upcard) | {Move.SURRENDER: SURRENDER_VALUE}
    return values[play.at_or_above] - values[play.below]


def _crossing(lead: Callable[[float], float]) -> float | None:
    """Walk out from 0 until the lead changes sign, and then close in by false position."""
    near, near_lead = 0.0, lead(0)
    stride = _STRIDE if near_lead < 0 else -_STRIDE
    while ((far_lead := lead(far := near + stride)) < 0) == (near_lead < 0):
        if abs(far) >= FARTHEST:
            return None
        near, near_lead = far, far_lead
    guess = near
    while True:
        last, guess = guess, near - near_lead * (far - near) / (far_lead - near_lead)
        if abs(guess - last) < _PRECISION:
            return guess
        if ((found := lead(guess)) < 0) == (near_lead < 0):
            near, near_lead = guess, found
        else:
            far, far_lead = guess, found
