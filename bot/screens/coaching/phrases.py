"""The coach's sentences about a hand. Each move has its own, as verbs differ in what they take."""

from bot.coach.chart import HandKind, Holding
from bot.coach.grading import Spot, Verdict
from bot.engine.cards import ACE, value
from bot.engine.chips import CHIP
from bot.engine.rules import Move
from bot.screens import art, words
from bot.screens.language import Language, later

SAMPLE_BET = 100 * CHIP
"""What a cost is told on, where no chips were bet."""
_DO = {
    Move.HIT: later("Hit {hand} against a dealer {upcard}."),
    Move.STAND: later("Stand on {hand} against a dealer {upcard}."),
    Move.DOUBLE: later("Double on {hand} against a dealer {upcard}."),
    Move.SPLIT: later("Split {hand} against a dealer {upcard}."),
    Move.SURRENDER: later("Surrender {hand} against a dealer {upcard}."),
    Move.DECLINE: later("Decline insurance, whatever you hold."),
}
_DID = {
    Move.HIT: later("Took a card on {hand} against a dealer {upcard}."),
    Move.STAND: later("Stood on {hand} against a dealer {upcard}."),
    Move.DOUBLE: later("Doubled on {hand} against a dealer {upcard}."),
    Move.SPLIT: later("Chose to split {hand} against a dealer {upcard}."),
    Move.SURRENDER: later("Surrendered {hand} against a dealer {upcard}."),
    Move.INSURE: later("Took insurance."),
}
_INSTEAD = {
    Move.HIT: later("Hit instead."),
    Move.STAND: later("Stand instead."),
    Move.DOUBLE: later("Double instead."),
    Move.SPLIT: later("Split instead."),
    Move.SURRENDER: later("Surrender instead."),
    Move.DECLINE: later("Decline it instead."),
}
_CANNOT = {
    Move.HIT: later("Can't hit?"),
    Move.DOUBLE: later("Can't double?"),
    Move.SPLIT: later("Can't split?"),
    Move.SURRENDER: later("Can't surrender?"),
}
_CLOSED = {
    Move.HIT: later("The chart says to hit against a dealer {upcard}, but split aces can't."),
    Move.DOUBLE: later("The chart says to double against a dealer {upcard}, but you can't right now."),
    Move.SPLIT: later("The chart says to split against a dealer {upcard}, but you can't right now."),
    Move.SURRENDER: later("The chart says to surrender against a dealer {upcard}, but you can't right now."),
}
_BRIEF_FINE_POINTS = {
    Move.HIT: later("Fine point: hit with exactly {cards}."),
    Move.STAND: later("Fine point: stand with exactly {cards}."),
    Move.DOUBLE: later("Fine point: double with exactly {cards}."),
    Move.SPLIT: later("Fine point: split with exactly {cards}."),
    Move.SURRENDER: later("Fine point: surrender with exactly {cards}."),
}
_FINE_POINTS = {
    Move.HIT: later("Fine point: with exactly {cards}, hitting does even better."),
    Move.STAND: later("Fine point: with exactly {cards}, standing does even better."),
    Move.DOUBLE: later("Fine point: with exactly {cards}, doubling does even better."),
    Move.SPLIT: later("Fine point: with exactly {cards}, splitting does even better."),
    Move.SURRENDER: later("Fine point: with exactly {cards}, surrendering does even better."),
}


def do(lang: Language, move: Move, spot: Spot) -> str:
    """`Stand on hard 12 against a dealer 4.`"""
    return _about(lang, _DO[move], spot.holding, value(spot.upcard))


def rule(lang: Language, verdict: Verdict) -> str:
    """`Can't double? Hit hard 11 against a dealer 6.` Without the question it would contradict the chart."""
    return _failing(lang, verdict.closed, do(lang, verdict.charted, verdict.spot))


def cell_rule(lang: Language, move: Move, holding: Holding, upcard: int, closed: Move | None) -> str:
    """As `rule`, for a cell of the chart."""
    return _failing(lang, closed, _about(lang, _DO[move], holding, upcard))


def not_open(lang: Language, closed: Move, spot: Spot) -> str:
    return lang.say(_CLOSED[closed], upcard=words.upcard(lang, spot.upcard))


def did(lang: Language, move: Move, holding: Holding | None, upcard: int) -> str:
    """It has no subject, as stats can be anyone's."""
    return _about(lang, _DID[move], holding, upcard)


def instead(lang: Language, move: Move, closed: Move | None = None) -> str:
    return _failing(lang, closed, lang.say(_INSTEAD[move]))


def fine_point(lang: Language, best: Move, spot: Spot) -> str:
    """For cards that do better than the chart's move for their total."""
    return lang.say(_FINE_POINTS[best], cards=ranks(lang, spot))


def brief_fine_point(lang: Language, best: Move, spot: Spot) -> str:
    return lang.say(_BRIEF_FINE_POINTS[best], cards=ranks(lang, spot))


def ranks(lang: Language, spot: Spot) -> str:
    """`king and 2`."""
    return lang.listed([art.rank_name(lang, card) for card in spot.hand])


def holding_name(lang: Language, holding: Holding) -> str:
    kind, number = holding
    if kind is HandKind.HARD:
        return lang.say("hard {points}", points=number)
    if kind is HandKind.SOFT:
        return lang.say("soft {points}", points=number)
    return lang.say("a pair of aces") if number == ACE else lang.say("a pair of {rank}s", rank=number)


def average_cost(lang: Language, hundredths: float) -> str:
    """Never shown as nothing."""
    return lang.chips(max(round(hundredths), 1))


def toll(lang: Language, times: int, hundredths: float) -> str:
    return lang.plural(
        "Done {count} time, costing about {chips}.",
        "Done {count} times, costing about {chips}.",
        times,
        chips=average_cost(lang, hundredths),
    )


def _failing(lang: Language, closed: Move | None, advice: str) -> str:
    return " ".join((lang.say(_CANNOT[closed]), advice)) if closed else advice


def _about(lang: Language, sentence: str, holding: Holding | None, upcard: int) -> str:
    hand = holding and holding_name(lang, holding)
    return lang.say(sentence, hand=hand, upcard=words.card_value(lang, upcard))
