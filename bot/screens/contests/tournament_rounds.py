"""The rounds of a tournament: an entrant's private heats, and the final table."""

from collections.abc import Sequence

from bot.casino.play.stacks import LEAST_BET, MOST_BET, Final, Finalist, Heat, bet_limits
from bot.casino.play.views import View
from bot.engine.chips import CHIP, Chips
from bot.screens import words
from bot.screens.language import Language
from bot.screens.play import felt, shared_table, solo_hand
from bot.screens.screen import Action, Button, Form, Screen, Style, Tone, button_id, dotted, lines
from bot.store.rounds import State

_ROOM_FOR_STACKS = 800
_BETS = (LEAST_BET, 100 * CHIP, 250 * CHIP, MOST_BET)


def heat_hand(lang: Language, view: View) -> Screen:
    heat = view.contest
    assert isinstance(heat, Heat)
    text = solo_hand.story(lang, view)
    if not view.finished:
        stack = lang.say("Stack {amount}", amount=lang.amount(view.seats[0].balance))
        rows = felt.move_rows(lang, view, Action.MOVE, view.seats[0].affordable)
        return Screen(text, rows, footer=dotted(stack, _rank(lang, heat), _hands_left(lang, heat)))
    standing = heat_standing(lang, heat, felt.verify_button(lang, view))
    return standing._replace(text=lines(text, standing.text), tone=solo_hand.tone(view))


def heat_start(lang: Language, heat: Heat) -> Screen:
    standing = heat_standing(lang, heat)
    if not (heat.running and heat.hands_left):
        return standing
    advice = lang.say(
        "The heats end {when}, and each hand that you leave unplayed costs {cost}.",
        when=words.at_time(lang, heat.ends_at),
        cost=lang.amount(LEAST_BET),
    )
    return standing._replace(text=lines("## " + lang.say("Place your bet"), standing.text, advice))


def heat_standing(lang: Language, heat: Heat, *extra: Button) -> Screen:
    stack = lang.say("Stack **{amount}**", amount=lang.amount(heat.chips))
    text = f"{stack} · {_rank(lang, heat)}"
    if heat.running and heat.hands_left:
        least, most = bet_limits(heat.chips)
        stakes = sorted({min(max(each, least), most) for each in _BETS})
        stem = (heat.tournament, heat.played)
        rows = _bet_rows(
            lang, stakes, button_id(Action.HEAT_BET, *stem), button_id(Action.ASK_HEAT_BET, *stem), *extra
        )
        return Screen(text, rows, footer=f"{_hands_left(lang, heat)} · " + _qualifying(lang, heat))
    if heat.running:
        news = lang.say(
            "Your heats are done. They end for everyone {when}.", when=words.at_time(lang, heat.ends_at)
        )
    else:
        news = lang.say("The heats are over.")
    return Screen(lines(text, news), [extra] if extra else (), Tone.EVEN, _qualifying(lang, heat))


def final_table(lang: Language, view: View) -> Screen:
    final = view.contest
    assert isinstance(final, Final)
    if view.state is State.CLOSED:
        return Screen(lang.say("The final ended before this round was dealt."), tone=Tone.EVEN)
    if view.finished:
        return shared_table.table(lang, view)._replace(rows=[[felt.verify_button(lang, view)]], footer=None)
    return _betting(lang, view, final) if view.state is State.LOBBY else _playing(lang, view, final)


def bet_noted(lang: Language, stake: Chips) -> Screen:
    return Screen(
        lang.say(
            "Your bet of **{amount}** is in. It stays secret until the deal.", amount=lang.amount(stake)
        ),
        tone=Tone.GOOD,
    )


def bet_form(lang: Language, form_id: str) -> Form:
    title = lang.say("Bet {least} to {most}", least=lang.amount(LEAST_BET), most=lang.amount(MOST_BET))
    return felt.bet_form(lang, title, form_id)


def _betting(lang: Language, view: View, final: Final) -> Screen:
    def line(each: Finalist) -> str:
        return ("🚫" if each.out else "✅" if each.has_bet else "⏳") + " " + _stack(lang, final, each, None)

    asking = bets_asked(lang, view)
    text = lines(f"## {_round(lang, final)}", *map(line, final.finalists), "", asking.text)
    return asking._replace(text=text)


def bets_asked(lang: Language, view: View) -> Screen:
    text = lang.say("Place your bets! I deal {when}.", when=words.countdown(lang, view.deadline, view.now))
    rows = _bet_rows(
        lang,
        _BETS,
        button_id(Action.FINAL_BET, view.id),
        button_id(Action.ASK_FINAL_BET, view.id),
        felt.verify_button(lang, view.before or view),
    )
    footer = lang.say(
        "Bets stay secret until the deal. If you do not bet, I bet {least} for you.",
        least=lang.amount(LEAST_BET),
    )
    return Screen(text, rows, Tone.GOLD, footer)


def _playing(lang: Language, view: View, final: Final) -> Screen:
    screen, bets = (
        shared_table.table(lang, view, room=_ROOM_FOR_STACKS),
        {seat.user: seat.bet for seat in view.seats},
    )
    stacks = (_stack(lang, final, each, bets.get(each.user)) for each in final.finalists)
    return screen._replace(text=lines(f"**{_round(lang, final)}**", *stacks, "", screen.text))


def _stack(lang: Language, final: Final, finalist: Finalist, bet: Chips | None) -> str:
    name = words.named(lang, finalist.name)
    if finalist.out:
        return lang.say("{name} is out", name=name)
    stacks = [each.chips for each in final.finalists if not each.out]
    parts = [f"{name} {lang.amount(finalist.chips)}"]
    if gap := max(stacks) - finalist.chips:
        parts.append(lang.say("{amount} behind", amount=lang.amount(gap)))
    elif len(set(stacks)) > 1:
        parts.append(lang.say_as("final", "leads"))
    if bet:
        parts.append(lang.say("bets {amount}", amount=lang.amount(bet)))
    return " · ".join(parts)


def _round(lang: Language, final: Final) -> str:
    if final.number == final.rounds:
        return lang.say("Final: the last round")
    return lang.say("Final: round {number} of {rounds}", number=final.number, rounds=final.rounds)


def _bet_rows(
    lang: Language, stakes: Sequence[Chips], stem: str, form_id: str, *extra: Button
) -> list[list[Button]]:
    buttons = [
        Button(
            lang.say_as("button", "Bet {amount}", amount=lang.amount(each)),
            f"{stem}:{each // CHIP}",
            Style.GREEN,
        )
        for each in stakes
    ]
    # Three to a row fit a phone.
    return [buttons[:3], [*buttons[3:], Button(lang.say("Bet…"), form_id), *extra]]


def _rank(lang: Language, heat: Heat) -> str:
    if heat.rank is None:
        return lang.say("not ranked yet")
    return lang.say("#{rank} of {entrants}", rank=lang.number(heat.rank), entrants=lang.number(heat.entrants))


def _hands_left(lang: Language, heat: Heat) -> str:
    return lang.plural("{count} hand left", "{count} hands left", heat.hands_left)


def _qualifying(lang: Language, heat: Heat) -> str:
    return lang.say("The best {seats} reach the final", seats=heat.seats)
