"""Picking the winners of a prize, and announcing it."""

from collections.abc import Sequence

from bot.casino.admin.prizes import MOST_WINNERS, Prize
from bot.engine.chips import Chips
from bot.model.request import Person
from bot.screens import words
from bot.screens.language import Language
from bot.screens.notices import confirmation
from bot.screens.screen import Action, MemberMenu, Screen, Tone, button_id, lines


def ask_for_winners(lang: Language, prize: Prize) -> Screen:
    text = lines(
        "### " + lang.say("Who wins {chips} each?", chips=lang.chips(prize.amount)),
        words.reason(lang, prize.reason),
    )
    picked = [winner.user for winner in prize.winners]
    menu_id, prompt = button_id(Action.WINNERS, *prize.ticket), lang.say("Pick up to 25 members")
    label = lang.plural("Pay {count} member", "Pay {count} members", len(picked))
    return Screen(
        text,
        confirmation(lang, label, Action.PAY_PRIZE, prize.ticket) if picked else (),
        footer=lang.say("The prize will be announced in this channel."),
        menu=MemberMenu(menu_id, prompt, picked, MOST_WINNERS),
    )


def paid(lang: Language, prize: Prize) -> Screen:
    total = lang.chips(prize.amount * len(prize.winners))
    return Screen(lang.say("Done: paid {chips} in all.", chips=total), tone=Tone.GOOD)


def announcement(lang: Language, winners: Sequence[Person], amount: Chips, reason: str | None) -> Screen:
    """For everyone to see, so it leaves their balances out."""
    names, chips = lang.listed([words.named(lang, each.name) for each in winners]), lang.chips(amount)
    if len(winners) == 1:
        news = lang.say("{name} wins {chips}!", name=names, chips=chips)
    else:
        news = lines(lang.say("{chips} for each winner!", chips=chips), names)
    return Screen(lines(f"### 🏆 {news}", words.reason(lang, reason)), tone=Tone.GOLD)
