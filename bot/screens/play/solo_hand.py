"""A solo round."""

from bot.casino.play.views import View
from bot.engine.cards import total
from bot.engine.hand import Outcome, is_blackjack
from bot.model.settings import CardStyle
from bot.screens import art, words
from bot.screens.coaching import advice
from bot.screens.language import ENGLISH, Language
from bot.screens.play import controls, felt
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines


def hand(view: View) -> Screen:
    player = view.seats[0]
    spacer = f"Bet {words.chips(player.bet)}"
    if not view.finished:
        rows = controls.during_play(view, player.affordable, spacer)
        return Screen(
            story(ENGLISH, view),
            rows,
            footer=f"Stands by itself after {words.duration(ENGLISH, view.seconds)}",
        )
    net, promised = view.seats[0].net, view.next_commitment
    broke = player.balance < view.settings.min_bet
    daily = view.daily
    assert daily is not None
    offers = [_again(view, "Again", 1, Style.GREEN), _again(view, "×2", 2, Style.GREY)]
    if broke and daily.ready:
        offers.append(Button("Daily chips", button_id(Action.DAILY_ON_RESULT, view.id), Style.GREEN))
    return Screen(
        text=lines(
            story(ENGLISH, view),
            f"Out of chips. {words.daily_news(ENGLISH, daily)}" if broke else None,
            felt.small_print(view.id, "next deal's commitment", promised),
        ),
        rows=controls.after_play(view, offers, spacer),
        tone=Tone.GOOD if net > 0 else Tone.BAD if net else Tone.EVEN,
    )


def story(lang: Language, view: View) -> str:
    """The round in words and cards, for Discord and the terminal alike."""
    player, letters = view.seats[0], view.settings.card_style(False)
    name, balance = words.named(ENGLISH, player.name), words.in_chips(player.balance)
    table = lines(
        f"{name} bets {words.chips(player.bet)}", felt.dealer(view, letters), _hands(view, name, letters)
    )
    if not view.finished:
        return lines(table, _insurance(view), f"{balance} left")
    tip = player.tip
    return lines(
        table,
        "Time ran out, so the hand stood." if view.seats[0].timed_out else None,
        _why(view),
        _insurance(view),
        f"{name} {felt.result(view.seats[0].net)} and has **{balance}**.",
        advice.tip(ENGLISH, tip, player.bet) if tip else None,
    )


def _hands(view: View, name: str, letters: CardStyle) -> str:
    seat = view.seats[0]
    if len(seat.hands) == 1:
        return (
            f"{name} has {felt.holding(seat.hands[0])}\n{art.picture(ENGLISH, seat.hands[0].cards, letters)}"
        )
    parts = []
    for index, each in enumerate(seat.hands):
        caption = f"Hand {index + 1}: {felt.holding(each)}"
        if view.finished:
            caption += f" · {felt.result(each.net(view.dealer, view.rules))}"
        elif index == seat.in_play:
            caption = f"▶ **{caption}** · in play"
        parts += [caption, art.picture(ENGLISH, each.cards, letters)]
    return lines(*parts)


def _insurance(view: View) -> str | None:
    if view.insuring:
        return "Insurance? It costs half the bet, and pays 2:1 if the dealer has blackjack."
    if not view.seats[0].insurance:
        return None
    net = view.seats[0].insurance * (2 if is_blackjack(view.dealer) else -1)
    return f"{'Insurance' if net > 0 else 'No dealer blackjack, so insurance'} {felt.result(net)}."


def _why(view: View) -> str:
    hands, theirs = view.seats[0].hands, total(view.dealer).points
    if theirs > 21:
        return f"Dealer busts with {theirs}."
    if len(hands) > 1:
        return (
            f"Dealer stands on {theirs}."
            if any(each.awaits_dealer for each in hands)
            else "Every hand busts."
        )
    ours, peeked = hands[0].total.points, is_blackjack(view.dealer)
    return {
        Outcome.BLACKJACK: f"Blackjack! It pays {view.rules.blackjack_pays}.",
        Outcome.WIN: f"{ours} beats the dealer's {theirs}.",
        Outcome.PUSH: f"Push: both have {'blackjack' if peeked else ours}.",
        Outcome.LOSS: "Dealer has blackjack." if peeked else f"Dealer's {theirs} beats {ours}.",
        Outcome.BUST: f"Bust with {ours}.",
        Outcome.SURRENDER: "Surrendered for half the bet.",
    }[hands[0].outcome(view.dealer)]


def _again(view: View, label: str, times: int, style: Style) -> Button:
    player, settings = view.seats[0], view.settings
    allowed = settings.min_bet <= player.bet * times <= min(settings.max_bet, player.balance)
    return Button(label, button_id(Action.AGAIN, view.id, times), style, allowed)
