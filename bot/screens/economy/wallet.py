"""Balances, dailies and gifts."""

from bot.casino.economy.bank import Balance
from bot.casino.economy.gifts import Gift
from bot.model.refusals import DRILL_ANSWERS, DRILL_PAYMENTS, Daily
from bot.screens import steps, words
from bot.screens.language import Language
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines


def balance(lang: Language, held: Balance) -> Screen:
    if held.barred:
        bar = lang.say("While you are barred here, you cannot bet, claim or give chips.")
        return Screen(lines(f"## {lang.chips(held.chips)}", bar))
    broke = held.chips + held.staked < held.least_bet
    text = lines(
        f"## {lang.chips(held.chips)}",
        lang.say("You also have {chips} on the table.", chips=lang.chips(held.staked))
        if held.staked
        else None,
        ways_to_refill(lang, held.daily) if broke else None,
        words.daily_news(lang, held.daily) if held.daily.amount and not broke else None,
    )
    with_chips = [*[_daily_button(lang)] * held.daily.ready, steps.BET.button(lang)]
    return Screen(text, [refill_buttons(lang, held.daily) if broke else with_chips])


def daily_claimed(lang: Language, held: Balance, bet: steps.Step = steps.BET) -> Screen:
    text = lines(
        "## 🎁 " + lang.say("Daily chips {amount}", amount=lang.signed(held.daily.amount)),
        lang.say("You now have **{chips}**. Good luck!", chips=lang.chips(held.chips)),
        words.daily_news(lang, held.daily),
    )
    return Screen(
        text, [steps.offer(lang, bet if held.chips >= held.least_bet else steps.PRACTISE)], Tone.GOOD
    )


def out_of_chips(lang: Language, daily: Daily) -> str:
    """One line, to go under a result."""
    if daily.ready:
        return lang.say("Out of chips? Your daily is ready.")
    if daily.drill_pay:
        return lang.say("Out of chips? The drill pays {amount}.", amount=lang.amount(daily.drill_pay))
    return lang.say("You are out of chips.")


def ways_to_refill(lang: Language, daily: Daily) -> str:
    """For a player who is out of chips."""
    drill = lang.say(
        # Translators: {answers} is always 10, and {times} is always 5.
        "Meanwhile, {answers} right answers in the drill earn {chips}, up to {times} times a day.",
        answers=DRILL_ANSWERS,
        chips=lang.chips(daily.drill_pay),
        times=DRILL_PAYMENTS,
    )
    news = words.daily_news(lang, daily)
    return f"{news} {drill}" if daily.drill_pay and not daily.ready else news


def refill_buttons(lang: Language, daily: Daily, claim_id: str | None = None) -> list[Button]:
    label = lang.say("Earn chips") if daily.drill_pay else lang.say("Practise")
    drill = Button(label, button_id(Action.PRACTISE), Style.GREY if daily.ready else Style.GREEN)
    return [_daily_button(lang, claim_id), drill] if daily.ready else [drill]


def bet_button(lang: Language, after_round: int = 0) -> Button:
    return Button(lang.say("Bet…"), button_id(Action.ASK_BET, after_round))


def gift(lang: Language, given: Gift) -> Screen:
    text = lang.say(
        "{giver} gives {receiver} {chips}.",
        giver=words.named(lang, given.giver.name),
        receiver=words.named(lang, given.receiver.name),
        chips=lang.chips(given.amount),
    )
    return Screen(f"🎁 {text}", tone=Tone.GOOD)


def _daily_button(lang: Language, claim_id: str | None = None) -> Button:
    return Button(lang.say("Daily chips"), claim_id or button_id(Action.DAILY), Style.GREEN)
