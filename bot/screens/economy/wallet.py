"""Balances, dailies and gifts."""

from bot.casino.economy.bank import Balance
from bot.casino.economy.gifts import Gift
from bot.model.refusals import Daily
from bot.screens import words
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id, lines


def balance(held: Balance) -> Screen:
    staked = f", and {words.chips(held.staked)} more on the table" if held.staked else ""
    news = words.daily_news(held.daily) if held.daily.amount else None
    return Screen(lines(f"You have **{words.in_chips(held.chips)}**{staked}.", news), daily_offer(held.daily))


def daily_claimed(held: Balance) -> Screen:
    text = f"You get {words.in_chips(held.daily.amount)}, and now have **{words.chips(held.chips)}**."
    return Screen(lines(text, words.daily_news(held.daily)), tone=Tone.GOOD)


def daily_offer(daily: Daily) -> Rows:
    return [[Button("Daily chips", button_id(Action.DAILY), Style.GREEN)]] if daily.ready else ()


def gift(given: Gift) -> Screen:
    giver, receiver = words.named(given.giver.name), words.named(given.receiver.name)
    return Screen(f"{giver} gives {receiver} {words.in_chips(given.amount)}.", tone=Tone.GOOD)
