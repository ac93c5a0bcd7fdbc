"""A shared table: its lobby, its round and its result."""

from bot.casino.play.views import View
from bot.engine.rules import INSURANCE_MOVES
from bot.engine.shuffle import MAX_SEED
from bot.model.amounts import LONGEST
from bot.screens import art, options, words
from bot.screens.coaching import advice
from bot.screens.language import ENGLISH
from bot.screens.play import controls, felt
from bot.screens.screen import Action, Button, Field, Form, Screen, Style, Tone, button_id, lines
from bot.store.rounds import State

_ROOM_FOR_TIPS = 3800
"""Discord takes 4,096 characters, and the small print is still to come."""


def table(view: View) -> Screen:
    if view.state is State.CLOSED:
        text = "**Table closed**\nEveryone left, and all stakes went back. `/blackjack table` opens another."
        return Screen(text, tone=Tone.EVEN)
    draw = {State.LOBBY: _lobby, State.OPEN: _in_play, State.FINISHED: _result}[view.state]
    screen = draw(view)
    return screen._replace(text=lines(screen.text, felt.small_print(view.id, "commitment", view.commitment)))


def joined(view: View, user: int) -> Screen:
    """For someone whose Again took a seat in a lobby further down."""
    seat = next((n for n, each in enumerate(view.seats) if each.user == user), None)
    stake = "" if seat is None else f" for {words.in_chips(view.seats[seat].bet)}"
    return Screen(f"You have a seat at the next table{stake}.", tone=Tone.GOOD)


def seat_form(round_id: int) -> Form:
    amount = Field("amount", "Your bet", LONGEST, placeholder="50, 1.5k, half, all")
    seed = Field("seed", "Seed", MAX_SEED, required=False, description="Any text, mixed into the shuffle")
    return Form("Take a seat", button_id(Action.JOIN_WITH, round_id), (amount, seed))


def _lobby(view: View) -> Screen:
    most, amount = view.rules.max_seats, words.chips(view.table_bet)
    room = len(view.seats) < most
    text = lines(
        f"**Blackjack table** · {len(view.seats)} of {most} seats taken",
        *(f"{n}. {_name(view, n - 1)} bets {words.chips(p.bet)}" for n, p in enumerate(view.seats, start=1)),
        "",
        options.rules_in_brief(ENGLISH, view.rules),
        f"Deals {_countdown(view)}, or when {_name(view, 0)} presses Deal.",
    )
    joining = [
        Button(f"Join for {amount}", button_id(Action.JOIN, view.id), Style.GREEN, room),
        Button("Other bet…", button_id(Action.OTHER_BET, view.id), live=room),
    ]
    seated = [
        Button("Deal", button_id(Action.DEAL, view.id), Style.BLUE),
        Button("Leave", button_id(Action.LEAVE, view.id)),
    ]
    return Screen(text, controls.arrange(view, joining, seated, _spacer(view)))


def _in_play(view: View) -> Screen:
    letters, seats = view.settings.card_style(False), range(len(view.seats))
    if view.turn is None:
        asking = f"**Insurance?** It costs half your bet and pays 2:1. No answer declines {_countdown(view)}."
        text = lines(felt.dealer(view, letters), asking, *(_seat_line(view, seat) for seat in seats))
        return Screen(text, controls.during_play(view, INSURANCE_MOVES, _spacer(view)))
    seat = view.seats[view.turn]
    at = seat.in_play or 0
    which = f" on hand {at + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    text = lines(
        felt.dealer(view, letters),
        f"▶ {_name(view, view.turn)} has {felt.holding(seat.hands[at])}{which}",
        art.picture(ENGLISH, seat.hands[at].cards, letters),
        f"Their turn, on a bet of {words.chips(seat.bet)}. They stand {_countdown(view)}.",
        "",
        *(_seat_line(view, each) for each in seats if each != view.turn or which),
    )
    return Screen(text, controls.during_play(view, seat.legal, _spacer(view)))


def _result(view: View) -> Screen:
    seats = [_seat_result(view, seat) for seat in range(len(view.seats))]
    text = lines(felt.dealer(view, view.settings.card_style(False)), *seats)
    for seat, tip in enumerate(each.tip for each in view.seats):
        line = tip and f"\n{_name(view, seat)} · {advice.tip(ENGLISH, tip, view.seats[seat].bet)}"
        if line and len(text) + len(line) <= _ROOM_FOR_TIPS:
            text += line
    text += f"\n\nAgain seats you for your last bet, or {words.chips(view.table_bet)} if you watched."
    again = Button("Again", button_id(Action.TABLE_AGAIN, view.id), Style.GREEN)
    return Screen(text, controls.after_play(view, [again], _spacer(view)), Tone.EVEN)


def _seat_line(view: View, seat: int) -> str:
    note = ""
    if view.insuring:
        note = " · deciding" if view.seats[seat].legal else ""
    bet = words.chips(view.seats[seat].bet)
    return f"{_name(view, seat)} · bet {bet} · {_hands(view, seat)}{note}"


def _seat_result(view: View, seat: int) -> str:
    player = view.seats[seat]
    balance = f" and has {words.chips(player.balance)}" if player.user else ""
    return f"{_name(view, seat)} {felt.result(view.seats[seat].net)}{balance}\n{_hands(view, seat)}"


def _hands(view: View, index: int) -> str:
    seat, letters = view.seats[index], view.settings.card_style(False)
    shown = " / ".join(
        f"{art.inline(ENGLISH, hand.cards, letters)} {felt.holding(hand)}" for hand in seat.hands
    )
    return shown + " · insured" * bool(seat.insurance) + " · timed out" * view.seats[index].timed_out


def _name(view: View, seat: int) -> str:
    return words.named(ENGLISH, view.seats[seat].name)


def _countdown(view: View) -> str:
    return words.moment(view.deadline, "R")


def _spacer(view: View) -> str:
    return f"Table of {words.chips(view.table_bet)}"
