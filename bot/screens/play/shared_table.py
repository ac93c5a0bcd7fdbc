"""A shared table: its lobby, its round and its result."""

from bot.casino.play.game import Game
from bot.casino.play.views import View
from bot.engine.round import Phase
from bot.engine.rules import INSURANCE_MOVES
from bot.screens import art, words
from bot.screens.coaching import advice
from bot.screens.play import controls, felt, guide
from bot.screens.screen import Action, Button, Screen, Style, Tone, button_id, lines
from bot.store.rounds import State

_ROOM_FOR_TIPS = 3800
"""Discord takes 4,096 characters, and the small print is still to come."""


def table(view: View) -> Screen:
    game = view.game
    if game.row.state is State.CLOSED:
        text = "**Table closed**\nEveryone left, and all stakes went back. `/blackjack table` opens another."
        return Screen(text, tone=Tone.EVEN)
    draw = {State.LOBBY: _lobby, State.OPEN: _in_play, State.FINISHED: _result}[game.row.state]
    screen = draw(view)
    return screen._replace(text=lines(screen.text, felt.small_print(game.id, "commitment", game.row.secret)))


def joined(view: View, user: int) -> Screen:
    """For someone whose Again took a seat in a lobby further down."""
    seat = view.game.seat_of(user)
    stake = "" if seat is None else f" for {words.in_chips(view.game.players[seat].bet)}"
    return Screen(f"You have a seat at the next table{stake}.", tone=Tone.GOOD)


def _lobby(view: View) -> Screen:
    game = view.game
    most, amount = game.row.rules.max_seats, words.chips(game.row.table_bet or 0)
    room = len(game.players) < most
    text = lines(
        f"**Blackjack table** · {len(game.players)} of {most} seats taken",
        *(
            f"{n}. {_name(game, n - 1)} bets {words.chips(p.bet)}"
            for n, p in enumerate(game.players, start=1)
        ),
        "",
        guide.rules_in_brief(game.row.rules),
        f"Deals {_countdown(view)}, or when {_name(game, 0)} presses Deal.",
    )
    joining = [
        Button(f"Join for {amount}", button_id(Action.JOIN, game.id), Style.GREEN, room),
        Button("Other bet…", button_id(Action.OTHER_BET, game.id), live=room),
    ]
    seated = [
        Button("Deal", button_id(Action.DEAL, game.id), Style.BLUE),
        Button("Leave", button_id(Action.LEAVE, game.id)),
    ]
    return Screen(text, controls.arrange(game, joining, seated, _spacer(game)))


def _in_play(view: View) -> Screen:
    game, now = view.game, view.game.round
    letters, seats = game.settings.suit_letters, range(len(game.players))
    if now.turn is None:
        asking = f"**Insurance?** It costs half your bet and pays 2:1. No answer declines {_countdown(view)}."
        text = lines(felt.dealer(now, letters), asking, *(_seat_line(game, seat) for seat in seats))
        return Screen(text, controls.during_play(game, INSURANCE_MOVES, _spacer(game)))
    seat = now.seats[now.turn]
    at = seat.in_play or 0
    which = f" on hand {at + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    text = lines(
        felt.dealer(now, letters),
        f"▶ {_name(game, now.turn)} has {felt.holding(seat.hands[at])}{which}",
        art.picture(seat.hands[at].cards, letters),
        f"Their turn, on a bet of {words.chips(seat.bet)}. They stand {_countdown(view)}.",
        "",
        *(_seat_line(game, each) for each in seats if each != now.turn or which),
    )
    return Screen(text, controls.during_play(game, now.legal_moves(now.turn), _spacer(game)))


def _result(view: View) -> Screen:
    game = view.game
    seats = [_seat_result(game, seat) for seat in range(len(game.players))]
    text = lines(felt.dealer(game.round, game.settings.suit_letters), *seats)
    for seat, tip in enumerate(view.tips):
        line = tip and f"\n{_name(game, seat)} · {advice.tip(tip, game.players[seat].bet)}"
        if line and len(text) + len(line) <= _ROOM_FOR_TIPS:
            text += line
    text += (
        f"\n\nAgain seats you for your last bet, or {words.chips(game.row.table_bet or 0)} if you watched."
    )
    again = Button("Again", button_id(Action.TABLE_AGAIN, game.id), Style.GREEN)
    return Screen(text, controls.after_play(game, [again], _spacer(game)), Tone.EVEN)


def _seat_line(game: Game, seat: int) -> str:
    now = game.round
    note = ""
    if now.phase is Phase.INSURANCE:
        note = "" if now.seats[seat].moves else " · deciding"
    bet = words.chips(game.players[seat].bet)
    return f"{_name(game, seat)} · bet {bet} · {_hands(game, seat)}{note}"


def _seat_result(game: Game, seat: int) -> str:
    wallet = game.players[seat].wallet
    balance = f" and has {words.chips(wallet.balance)}" if wallet.user else ""
    return f"{_name(game, seat)} {felt.result(game.round.net(seat))}{balance}\n{_hands(game, seat)}"


def _hands(game: Game, index: int) -> str:
    seat, letters = game.round.seats[index], game.settings.suit_letters
    shown = " / ".join(f"{art.inline(hand.cards, letters)} {felt.holding(hand)}" for hand in seat.hands)
    return shown + " · insured" * bool(seat.insurance) + " · timed out" * game.timed_out(index)


def _name(game: Game, seat: int) -> str:
    return words.named(game.players[seat].wallet.name)


def _countdown(view: View) -> str:
    return words.moment(view.deadline or view.now, "R")


def _spacer(game: Game) -> str:
    return f"Table of {words.chips(game.row.table_bet or 0)}"
