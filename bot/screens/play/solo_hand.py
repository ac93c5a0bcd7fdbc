"""A solo round."""

from bot.casino.play.newcomers import Feature
from bot.casino.play.views import View
from bot.engine.chips import CHIP
from bot.engine.hand import Hand, Outcome, is_blackjack
from bot.model.amounts import whole
from bot.screens import art, words
from bot.screens.coaching import advice
from bot.screens.economy import wallet
from bot.screens.language import Language, later
from bot.screens.play import felt
from bot.screens.screen import Action, Button, Form, Rows, Screen, Style, Tone, button_id, dotted, lines

_SHORTEST_STREAK = 3
_INTRODUCTIONS = {
    Feature.DAILY: later("`/chips daily` gives you free chips every day."),
    Feature.REVIEW: later("Review, under `/blackjack stats`, shows the moves that cost you the most."),
    Feature.PUZZLE: later("`/blackjack puzzle` has five close calls, new every day."),
    Feature.DUELS: later("Feeling lucky? Challenge a friend with `/blackjack duel`."),
}


def hand(lang: Language, view: View) -> Screen:
    seat = view.seats[0]
    if not view.finished:
        patience = lang.say("I play for you after {time}", time=words.duration(lang, view.seconds))
        rows = felt.move_rows(lang, view, Action.MOVE, seat.affordable)
        return Screen(story(lang, view), rows, footer=f"{small_print(lang, view)} · {patience}")
    missed = lang.say("Your last hand ended like this. Your new bet is not placed yet.")
    text = lines(missed if view.missed else None, story(lang, view), _chips_news(lang, view))
    share = Button(lang.say("Share"), button_id(Action.SHARE_HAND, view.id))
    rows = [*_after_play(lang, view), *[[share]] * (view.private and not view.posted)]
    introduction = lang.say(_INTRODUCTIONS[view.introduces]) if view.introduces else None
    return Screen(text, rows, tone(view), lines(small_print(lang, view), introduction))


def shared_result(lang: Language, view: View) -> Screen:
    """A private hand for the channel to see, without its player's balance or the tip that they got."""
    seat = view.seats[0]
    text = story(lang, view._replace(seats=(seat._replace(tip=None),)))
    rows = [[wallet.bet_button(lang), felt.verify_button(lang, view)]]
    return Screen(text, rows, tone(view), lang.say("Bet {amount}", amount=lang.amount(seat.bet)))


def tone(view: View) -> Tone:
    seat = view.seats[0]
    if view.claimed:
        return Tone.GOOD
    if seat.net > 0:
        return Tone.GOLD if seat.hands[0].blackjack or _is_big(view) else Tone.GOOD
    return Tone.BAD if seat.net else Tone.EVEN


def bet_form(lang: Language, action: Action, *arguments: int) -> Form:
    return felt.bet_form(lang, lang.say("Place your bet"), button_id(action, *arguments))


def story(lang: Language, view: View) -> str:
    """The round in words and cards, for Discord and the terminal alike."""
    seat = view.seats[0]
    cards = lines(felt.dealer(lang, view), _hands(lang, view))
    if not view.finished:
        heading = lang.say(
            "{name} bets {amount}", name=words.named(lang, seat.name), amount=lang.amount(seat.bet)
        )
        question = lang.say("**Insurance?** It pays 2:1 if I have blackjack.") if view.insuring else None
        return lines(heading, cards, question, _insurance(lang, view))
    return lines(
        f"## {_verdict(lang, view)}",
        _highlight(lang, view),
        cards,
        _insurance(lang, view),
        lang.say("Time ran out, so I played for you.") if seat.timed_out else None,
        f"💡 {advice.tip(lang, seat.tip)}" if seat.tip else None,
    )


def small_print(lang: Language, view: View) -> str:
    seat = view.seats[0]
    if not view.finished:
        return lang.chips(seat.balance)
    bet = lang.say("Bet {amount}", amount=lang.amount(seat.bet))
    return dotted(bet, lang.chips(seat.balance), _streak(lang, view))


def _verdict(lang: Language, view: View) -> str:
    seat = view.seats[0]
    amount = lang.signed(seat.net)
    if view.claimed:
        return "🎁 " + lang.say("Daily chips {amount}", amount=lang.signed(view.claimed))
    outcomes = {each.outcome(view.dealer) for each in seat.hands}
    if seat.net > 0:
        if seat.hands[0].blackjack:
            return "🎉 " + lang.say("Blackjack! {amount}", amount=amount)
        if _is_big(view):
            return "💰 " + lang.say("Big win! {amount}", amount=amount)
        return lang.say("You win! {amount}", amount=amount)
    if not seat.net:
        return lang.say("Push") if outcomes == {Outcome.PUSH} else lang.say("You break even")
    if outcomes == {Outcome.BUST}:
        return "💥 " + lang.say("Bust! {amount}", amount=amount)
    if outcomes == {Outcome.SURRENDER}:
        return lang.say("You give up {amount}", amount=lang.amount(-seat.net))
    return lang.say("You lose {amount}", amount=lang.amount(-seat.net))


def _is_big(view: View) -> bool:
    """Two bets that are a fiftieth of all that the player had, or any win of half of it."""
    seat = view.seats[0]
    before = seat.balance - seat.net
    return (seat.net >= 2 * seat.bet and 50 * seat.net >= before) or 2 * seat.net >= before


def _highlight(lang: Language, view: View) -> str | None:
    if view.run and view.run.record_win:
        return "🏆 " + lang.say("That is your biggest win yet!")
    if view.run and view.run.record_streak and view.run.streak >= _SHORTEST_STREAK:
        return "🏆 " + lang.say("That is your longest streak yet!")
    return None


def _streak(lang: Language, view: View) -> str | None:
    if not view.run or view.run.streak < _SHORTEST_STREAK:
        return None
    return "🔥 " + lang.plural("{count} win in a row", "{count} wins in a row", view.run.streak)


def _hands(lang: Language, view: View) -> str:
    seat = view.seats[0]
    name = words.named(lang, seat.name)
    if len(seat.hands) == 1:
        (only,) = seat.hands
        caption = lang.say("{name} has {hand}", name=name, hand=felt.holding(lang, only))
        return lines(caption, art.picture(lang, only.cards, view.cards))

    if view.finished and art.fit_in_a_row([each.cards for each in seat.hands]):
        results = [
            lang.say("{hand} ({amount})", hand=felt.holding(lang, each), amount=_net(lang, each, view))
            for each in seat.hands
        ]
        caption = lang.say("{name} has {hand}", name=name, hand=lang.listed(results))
        return lines(caption, art.side_by_side(lang, [each.cards for each in seat.hands], view.cards))

    # Only the hand in play is drawn, or four hands would not fit a phone's screen.
    parts = [lang.plural("{name} has {count} hand", "{name} has {count} hands", len(seat.hands), name=name)]
    for index, each in enumerate(seat.hands):
        number, holding = index + 1, felt.holding(lang, each)
        if index == seat.in_play:
            parts.append("▶ " + lang.say("**Hand {number}** has {hand}", number=number, hand=holding))
            parts.append(art.picture(lang, each.cards, view.cards))
        else:
            cards = art.inline(lang, each.cards, view.cards)
            line = lang.say("Hand {number}: {cards} · {hand}", number=number, cards=cards, hand=holding)
            parts.append(dotted(line, _net(lang, each, view) if view.finished else None))
    return lines(*parts)


def _net(lang: Language, hand: Hand, view: View) -> str:
    net = hand.net(view.dealer, view.rules)
    return lang.signed(net) if net else lang.say_as("result", "push")


def _insurance(lang: Language, view: View) -> str | None:
    if not (stake := view.seats[0].insurance):
        return None
    if not (view.finished or view.rules.peeks):
        return lang.say("Your insurance of {amount} waits for my second card.", amount=lang.amount(stake))
    if is_blackjack(view.dealer):
        return lang.say("Your insurance wins {amount}.", amount=lang.amount(2 * stake))
    return lang.say("Your insurance loses {amount}.", amount=lang.amount(stake))


def _chips_news(lang: Language, view: View) -> str | None:
    if view.daily and _out_of_chips(view):
        return wallet.out_of_chips(lang, view.daily)
    return None


def _out_of_chips(view: View) -> bool:
    """Too few for a high rollers' channel may be plenty for the others."""
    return view.seats[0].balance < min(view.settings.min_bet, view.settings.at(view.places).min_bet)


def _after_play(lang: Language, view: View) -> Rows:
    """Three to a row at most, or a phone would wrap the last one in most languages."""
    seat, here, verify = view.seats[0], view.settings.at(view.places), felt.verify_button(lang, view)
    least, most = here.min_bet, min(here.max_bet, whole(seat.balance))
    if view.daily and _out_of_chips(view):
        *claim, drill = wallet.refill_buttons(lang, view.daily, button_id(Action.DAILY_ON_RESULT, view.id))
        return [claim, [drill, verify]] if claim else [[drill, verify]]
    if most < least:
        return [[verify]]

    if least <= seat.bet <= most and not view.claimed:
        half = whole(seat.bet // 2)
        offers = [
            Button(lang.say("Again"), button_id(Action.AGAIN, view.id, 1), Style.GREEN),
            *[Button("½", button_id(Action.REBET, view.id, half // CHIP))] * (half >= least),
            *[Button("×2", button_id(Action.AGAIN, view.id, 2))] * (2 * seat.bet <= most),
        ]
    else:
        tenth = min(max(whole(seat.balance // 10), least), most)
        label = lang.say_as("button", "Bet {amount}", amount=lang.amount(tenth))
        offers = [Button(label, button_id(Action.REBET, view.id, tenth // CHIP), Style.GREEN)]
    others = [wallet.bet_button(lang, view.id), verify]
    return [offers, others] if len(offers) > 1 else [offers + others]
