"""How to play, and by which rules."""

from bot.engine.rules import MAX_HANDS, Rules
from bot.model.settings import Settings
from bot.screens import words
from bot.screens.screen import File, Screen, lines

HELP = Screen(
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


def rules(settings: Settings, edge: float | None) -> Screen:
    return Screen(
        lines(
            "**House rules**",
            rules_in_full(settings.rules),
            f"- Bets from {words.chips(settings.min_bet)} to {words.chips(settings.max_bet)}",
            "",
            _edge_explained(edge),
        )
    )


def rules_in_full(rules: Rules) -> str:
    return lines(
        f"- {words.counted(rules.decks, 'deck')}, shuffled afresh for every round",
        f"- Blackjack pays {rules.blackjack_pays}; insurance pays 2:1",
        f"- The dealer {rules.soft17}s on soft 17, and peeks for blackjack",
        f"- Double on any two cards, {'also' if rules.das else 'but not'} after a split",
        f"- Split up to {MAX_HANDS} hands; split aces get one card each",
        "- Late surrender, on the first two cards" if rules.surrender else "- No surrender",
    )


def rules_in_brief(rules: Rules) -> str:
    return " · ".join(
        (
            words.counted(rules.decks, "deck"),
            f"blackjack pays {rules.blackjack_pays}",
            f"dealer {rules.soft17}s on soft 17",
            f"{'no ' * (not rules.das)}double after split",
            f"{'no ' * (not rules.surrender)}surrender",
        )
    )


def chart(picture: bytes) -> Screen:
    return Screen("**Best play under this server's rules.** Tap to enlarge.", file=File("chart.png", picture))


def percent(edge: float) -> str:
    return f"{edge:.3%}".replace("-", "−")


def _edge_explained(edge: float | None) -> str:
    if edge is None:
        return "The house edge cannot be worked out just now."
    return (
        f"**House edge: {percent(edge)}.** With perfect play you {'lose' if edge > 0 else 'win'}"
        f" about {abs(edge) * 1000:.1f} of every 1,000 chips that you bet."
    )
