"""A challenge to a duel, while it is open and after its answer."""

from bot.casino.contests.challenges import Made
from bot.screens import steps, words
from bot.screens.contests.duel_table import stakes
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines
from bot.store.challenges import Challenge, Reply

_ANSWERS = {
    Reply.ACCEPTED: later("The challenge from {name} was accepted. The duel is below."),
    Reply.REFUSED: later("The challenge from {name} was turned down."),
    Reply.TAKEN_BACK: later("The challenge from {name} was taken back."),
    Reply.LAPSED: later("The challenge from {name} has lapsed."),
}


def offered(lang: Language, made: Made) -> Screen:
    challenge, name = made.challenge, words.named(lang, made.challenge.name)
    if challenge.rival:
        dare = lang.say("{name} challenges {rival} to a duel!", name=name, rival=f"<@{challenge.rival}>")
    else:
        dare = lang.say("{name} will duel whoever accepts first!", name=name)
    text = lines(
        f"⚔️ {dare}",
        stakes(lang, challenge.stake),
        lang.say("Five rounds, with equal stacks and secret bets. The larger stack wins."),
        lang.say("The challenge lapses {when}.", when=words.at_time(lang, challenge.lapses_at)),
    )
    buttons = [
        Button(lang.say("Accept"), button_id(Action.ACCEPT, challenge.id), Style.GREEN),
        steps.cancel_challenge(challenge.id).button(lang),
    ]
    pings = (challenge.rival,) if challenge.rival and made.pings else ()
    return Screen(text, [buttons], Tone.GOLD, pings=pings)


def answered(lang: Language, challenge: Challenge) -> Screen:
    assert challenge.answer is not None
    text = lang.say(_ANSWERS[challenge.answer], name=words.named(lang, challenge.name))
    return Screen(text, [[steps.DUEL.button(lang)]], Tone.EVEN)
