"""How to play, and by which rules."""

from collections.abc import Mapping

from bot.engine.chips import CHIP
from bot.model.settings import Settings
from bot.screens import steps, words
from bot.screens.language import Language, later
from bot.screens.options import rules_in_full
from bot.screens.players.personal import policy_link
from bot.screens.screen import Screen, lines

_COMMANDS = {
    "blackjack table": later("{command} seats your friends."),
    "blackjack duel": later("{command} challenges one of them."),
    "casino tournament": later("Moderators open tournaments with {command}."),
    "blackjack me": later("{command} sets private hands, tips and cards in words."),
    "chips break": later("{command} pauses your betting."),
}
"""Only what a newcomer would not think to look for, as Discord lists them all."""
_FOR_MODERATORS = {"casino calendar": later("{command} sets up a morning post and shows what is coming.")}


def how_to_play(
    lang: Language,
    settings: Settings,
    command_ids: Mapping[str, int],
    privacy_url: str = "",
    moderates: bool = False,
) -> Screen:
    """Only what this server has switched on."""
    where = lang.say("I deal in {channels}.", channels=words.channel_list(settings.channels))
    commands = _COMMANDS | _FOR_MODERATORS if moderates else _COMMANDS
    if not moderates:  # Discord hides /casino from them, so a tap on it would lead nowhere
        command_ids = {group: number for group, number in command_ids.items() if group != "casino"}
    text = lines(
        "## " + lang.say("How to play"),
        lang.say("Get closer to 21 than the dealer, without going over."),
        lang.say("J, Q and K count 10. An ace counts 1, or 11 in a “soft” hand."),
        _dealer(lang, settings),
        lang.say(
            "A win pays 1:1. An ace with a 10 is a blackjack, and pays {odds}.",
            odds=settings.rules.blackjack_pays,
        ),
        "",
        _moves(lang, settings),
        "",
        lang.say(
            "{command} deals you in, from {chips}.",
            command=_mention("blackjack bet", command_ids),
            chips=lang.chips(settings.min_bet),
        ),
        where if settings.channels else None,
        *(lang.say(wording, command=_mention(name, command_ids)) for name, wording in commands.items()),
        policy_link(lang, privacy_url),
    )
    footer = lines(
        lang.say("Counting gains nothing here, as every round has a fresh shoe."),
        lang.say("Chips are play money. They cannot be bought or cashed out."),
    )
    row = steps.offer(lang, steps.BET, *[steps.DAILY] * bool(settings.daily_chips), steps.PUZZLE)
    return Screen(text, [row], footer=footer)


def _dealer(lang: Language, settings: Settings) -> str:
    if settings.rules.soft17 == "hit":
        return lang.say("After you, the dealer takes cards up to 16 and on a soft 17, and then stands.")
    return lang.say("After you, the dealer takes cards up to 16, and stands on any 17.")


def _moves(lang: Language, settings: Settings) -> str:
    return lines(
        lang.say("**Hit** takes a card. **Stand** stops."),
        lang.say("**Double** doubles your bet for one last card."),
        lang.say("**Split** makes two hands of a pair."),
        lang.say("**Surrender** gives up half your bet.") if settings.rules.surrender else None,
        lang.say("**Insure** bets that the dealer has blackjack."),
        lang.say("**Hint** tells you the best move.") if settings.hints else None,
    )


def _mention(command: str, command_ids: Mapping[str, int]) -> str:
    """A command that can be tapped, if Discord has told us its group's id."""
    group_id = command_ids.get(command.split()[0])
    return f"</{command}:{group_id}>" if group_id else f"`/{command}`"


def rules(lang: Language, settings: Settings, edge: float | None) -> Screen:
    text = lines(
        "## " + lang.say("House rules"),
        f"- {bet_limits(lang, settings)}",
        rules_in_full(lang, settings.rules),
        _edge_explained(lang, edge),
    )
    return Screen(text, [steps.offer(lang, steps.BET, steps.CHART)])


def bet_limits(lang: Language, settings: Settings) -> str:
    least, most = lang.amount(settings.min_bet), lang.chips(settings.max_bet)
    return lang.say("Bets run from {least} to {most}.", least=least, most=most)


def house_edge(lang: Language, edge: float) -> str:
    return "### " + lang.say("House edge: {edge}", edge=lang.percent(edge, 3))


def _edge_explained(lang: Language, edge: float | None) -> str | None:
    if edge is None:
        return lang.say("I cannot work out the house edge just now.")
    wording = later("With perfect play you win about {share} of every {chips} that you bet.")
    if edge > 0:
        wording = later("With perfect play you lose about {share} of every {chips} that you bet.")
    return lines(
        house_edge(lang, edge),
        lang.say(wording, share=lang.number(abs(edge) * 1000, 1), chips=lang.chips(1000 * CHIP)),
    )
