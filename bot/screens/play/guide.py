"""How to play, and by which rules."""

from collections.abc import Mapping

from bot.model.settings import Settings
from bot.screens import words
from bot.screens.language import ENGLISH, Language
from bot.screens.options import rules_in_full
from bot.screens.screen import Screen, lines

_HELP = Screen(
    lines(
        "**Get closer to 21 than the dealer, without going over.**",
        "J, Q and K count 10. An ace counts 1, or 11 in a “soft” hand.",
        "",
        "`/blackjack bet 50` deals you in.",
        "**Hit** takes a card. **Stand** stops.",
        "**Double** doubles the bet for one last card.",
        "**Split** makes two hands of a pair.",
        "**Surrender** gives up half the bet.",
        "**Hint** tells you the best move.",
        "",
        "`/blackjack table 50` plays with friends.",
        "`/blackjack drill` is free practice.",
        "`/blackjack verify` checks a deal.",
        "`/chips daily` tops you up.",
    ),
    footer="Chips are play money. They cannot be bought or cashed out.",
)


def how_to_play(lang: Language, settings: Settings, command_ids: Mapping[str, int]) -> Screen:
    return _HELP


def rules(lang: Language, settings: Settings, edge: float | None) -> Screen:
    return Screen(
        lines(
            "**House rules**",
            rules_in_full(ENGLISH, settings.rules),
            f"- Bets from {words.chips(settings.min_bet)} to {words.chips(settings.max_bet)}",
            "",
            _edge_explained(edge),
        )
    )


def percent(edge: float) -> str:
    return f"{edge:.3%}".replace("-", "−")


def _edge_explained(edge: float | None) -> str:
    if edge is None:
        return "The house edge cannot be worked out just now."
    return (
        f"**House edge: {percent(edge)}.** With perfect play you {'lose' if edge > 0 else 'win'}"
        f" about {abs(edge) * 1000:.1f} of every 1,000 chips that you bet."
    )
