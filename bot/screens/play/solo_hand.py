"""A solo round."""

from bot.casino.economy.bank import daily_of
from bot.casino.play.views import View
from bot.engine.cards import total
from bot.engine.hand import Outcome, is_blackjack
from bot.engine.round import Phase, Round
from bot.screens import art, words
from bot.screens.coaching import advice
from bot.screens.play import controls, felt
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines


def hand(view: View, idle_seconds: float) -> Screen:
    game = view.game
    player = game.players[0]
    spacer = f"Bet {words.chips(player.bet)}"
    if not game.round.finished:
        rows = controls.during_play(game, game.affordable_moves(0), spacer)
        return Screen(story(view), rows, footer=f"Stands by itself after {words.duration(idle_seconds)}")
    net, secret = game.round.net(0), player.wallet.secret
    broke = player.wallet.balance < game.settings.min_bet
    daily = daily_of(player.wallet, game.settings, view.now)
    offers = [_again(view, "Again", 1, Style.GREEN), _again(view, "×2", 2, Style.GREY)]
    if broke and daily.ready:
        offers.append(Button("Daily chips", button_id(Action.DAILY_ON_RESULT, game.id), Style.GREEN))
    return Screen(
        text=lines(
            story(view),
            f"Out of chips. {words.daily_news(daily)}" if broke else None,
            felt.small_print(game.id, "next deal's commitment", secret),
        ),
        rows=controls.after_play(game, offers, spacer),
        tone=Tone.GOOD if net > 0 else Tone.BAD if net else Tone.EVEN,
    )


def story(view: View) -> str:
    """The round in words and cards, for Discord and the terminal alike."""
    game = view.game
    now, player, letters = game.round, game.players[0], game.settings.suit_letters
    name, balance = words.named(player.wallet.name), words.in_chips(player.wallet.balance)
    table = lines(
        f"{name} bets {words.chips(player.bet)}", felt.dealer(now, letters), _hands(now, name, letters)
    )
    if not now.finished:
        return lines(table, _insurance(now), f"{balance} left")
    tip = view.tips[0]
    return lines(
        table,
        "Time ran out, so the hand stood." if game.timed_out(0) else None,
        _why(now),
        _insurance(now),
        f"{name} {felt.result(now.net(0))} and has **{balance}**.",
        advice.tip(tip, player.bet) if tip else None,
    )


def _hands(now: Round, name: str, letters: bool) -> str:
    seat = now.seats[0]
    if len(seat.hands) == 1:
        return f"{name} has {felt.holding(seat.hands[0])}\n{art.picture(seat.hands[0].cards, letters)}"
    parts = []
    for index, each in enumerate(seat.hands):
        caption = f"Hand {index + 1}: {felt.holding(each)}"
        if now.finished:
            caption += f" · {felt.result(each.net(now.dealer, now.rules))}"
        elif index == seat.in_play:
            caption = f"▶ **{caption}** · in play"
        parts += [caption, art.picture(each.cards, letters)]
    return lines(*parts)


def _insurance(now: Round) -> str | None:
    if now.phase is Phase.INSURANCE:
        return "Insurance? It costs half the bet, and pays 2:1 if the dealer has blackjack."
    if not now.seats[0].insurance:
        return None
    net = now.insurance_net(0)
    return f"{'Insurance' if net > 0 else 'No dealer blackjack, so insurance'} {felt.result(net)}."


def _why(now: Round) -> str:
    hands, theirs = now.seats[0].hands, total(now.dealer).points
    if theirs > 21:
        return f"Dealer busts with {theirs}."
    if len(hands) > 1:
        return (
            f"Dealer stands on {theirs}."
            if any(each.awaits_dealer for each in hands)
            else "Every hand busts."
        )
    ours, peeked = hands[0].total.points, is_blackjack(now.dealer)
    return {
        Outcome.BLACKJACK: f"Blackjack! It pays {now.rules.blackjack_pays}.",
        Outcome.WIN: f"{ours} beats the dealer's {theirs}.",
        Outcome.PUSH: f"Push: both have {'blackjack' if peeked else ours}.",
        Outcome.LOSS: "Dealer has blackjack." if peeked else f"Dealer's {theirs} beats {ours}.",
        Outcome.BUST: f"Bust with {ours}.",
        Outcome.SURRENDER: "Surrendered for half the bet.",
    }[hands[0].outcome(now.dealer)]


def _again(view: View, label: str, times: int, style: Style) -> Button:
    game = view.game
    player, settings = game.players[0], game.settings
    allowed = settings.min_bet <= player.bet * times <= min(settings.max_bet, player.wallet.balance)
    return Button(label, button_id(Action.AGAIN, game.id, times), style, allowed)
