"""One line on why the chart's move beats the one that was played."""

from bot.coach.chances import Chances
from bot.coach.chart import HandKind, Holding
from bot.coach.grading import Verdict
from bot.engine.cards import ACE, total
from bot.engine.rules import Move
from bot.screens.language import Language, later

_OTHERWISE_WORTH_RAISING = {
    (Move.DOUBLE, Holding(HandKind.HARD, 11)),
    (Move.SPLIT, Holding(HandKind.PAIR, 8)),
    (Move.SPLIT, Holding(HandKind.PAIR, ACE)),
}
"""Plays against a ten or an ace that it takes the lack of a hole card to spoil."""
_SHOWN_ALIKE = 0.01
"""Chances this close can round to the same percentage."""


def why(lang: Language, verdict: Verdict, chances: Chances) -> str:
    figures = {name: lang.percent(share, 0) for name, share in chances._asdict().items()}
    return lang.say(_sentence(verdict, chances), **figures)


def _sentence(verdict: Verdict, chances: Chances) -> str:
    right, played = verdict.charted, verdict.played
    if right is Move.DECLINE:
        return later("Insurance pays 2:1, but the dealer has blackjack less than one time in three.")
    if chances.dealer_blackjack and (played, verdict.spot.holding) in _OTHERWISE_WORTH_RAISING:
        # Translators: every blank in the coach's reasons is a percentage, such as 42%.
        return later("The dealer draws to blackjack {dealer_blackjack} of the time, and takes both bets.")
    if right is Move.SURRENDER:
        return later("A card busts you {card_busts} of the time, and the dealer busts only {dealer_busts}.")
    if right is Move.SPLIT:
        # Translators: "apart" is split into two hands, and "together" is kept as one.
        return later("The dealer busts {dealer_busts} of the time, and these cards do better apart.")
    if right is Move.DOUBLE and chances.card_wins <= chances.card_loses:
        # The dealer's figures leave out the player's cards, which with one deck can turn a close call.
        return later(
            "The dealer busts {dealer_busts} of the time, which is just enough to make a double pay."
        )
    if right is Move.DOUBLE:
        return later(
            "The dealer busts {dealer_busts} of the time. A double wins {card_wins} and loses {card_loses}."
        )
    if played is Move.SPLIT:
        # Translators: "together" is kept as one hand, and not split.
        return later("The dealer busts {dealer_busts} of the time, and these cards do better together.")
    if right is Move.HIT:
        return _for_hitting(verdict, chances)
    if played is Move.SURRENDER:
        return later(
            "Standing wins {standing_wins} of the time and loses {standing_loses}. That beats giving up half."
        )
    if chances.card_busts and chances.standing_wins > chances.dealer_busts:
        return later("A card busts you {card_busts} of the time, while standing wins {standing_wins}.")
    if chances.card_busts:
        # Translators: "if you stand, the dealer busts 42% of the time".
        return later("A card busts you {card_busts} of the time. Stand, and the dealer busts {dealer_busts}.")
    return later(
        "Standing wins {standing_wins} and loses {standing_loses}."
        " With another card you win {card_wins} and lose {card_loses}."
    )


def _for_hitting(verdict: Verdict, chances: Chances) -> str:
    if verdict.played is Move.DOUBLE:
        if chances.card_wins > chances.card_loses - _SHOWN_ALIKE:
            return later("The dealer busts {dealer_busts} of the time, and only a hit lets you draw again.")
        return later(
            "The dealer busts {dealer_busts} of the time. A double wins only {card_wins},"
            " and loses {card_loses}."
        )
    if verdict.played is Move.SURRENDER:
        if chances.card_busts:
            return later(
                "A card busts you {card_busts} of the time and the dealer busts {dealer_busts}:"
                " not bad enough to give up half."
            )
        return later("No card can bust you, and the dealer busts {dealer_busts} of the time.")
    if chances.card_busts:
        return later(
            "A card busts you {card_busts} of the time, but standing wins only when the dealer busts:"
            " {dealer_busts}."
        )
    if total(verdict.spot.hand).points > 17:
        return later(
            "No card can bust you. The dealer busts {dealer_busts}, and standing loses {standing_loses}."
        )
    return later("No card can bust you, and standing wins only when the dealer busts: {dealer_busts}.")
