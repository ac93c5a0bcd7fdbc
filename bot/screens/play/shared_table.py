"""A shared table: its lobby, its round and its result."""

from bot.casino.play.views import SeatView, View
from bot.engine.rules import Move
from bot.model.settings import CardStyle
from bot.screens import art, options, words
from bot.screens.coaching import advice
from bot.screens.language import Language, later
from bot.screens.play import felt
from bot.screens.refusal_text import new_table_button
from bot.screens.screen import (
    LONGEST_TEXT,
    Action,
    Button,
    Form,
    Screen,
    Style,
    Tone,
    button_id,
    dotted,
    lines,
)
from bot.store.rounds import State

_CHOSEN = {
    Move.HIT: later("{name} will hit"),
    Move.STAND: later("{name} will stand"),
    Move.DOUBLE: later("{name} will double"),
    Move.SPLIT: later("{name} will split"),
    Move.SURRENDER: later("{name} will surrender"),
}


def table(lang: Language, view: View, room: int = 0) -> Screen:
    """`room` is how many characters the caller will add."""
    draw = {State.LOBBY: _lobby, State.OPEN: _in_play, State.FINISHED: _result, State.CLOSED: _closed}[
        view.state
    ]
    screen = draw(lang, view)
    # Seven long split seats can outgrow a message: first the tips go, and then the cards' long names.
    if len(screen.text) + room > LONGEST_TEXT:
        view = view._replace(seats=tuple(seat._replace(tip=None) for seat in view.seats))
        screen = draw(lang, view)
    return (
        screen
        if len(screen.text) + room <= LONGEST_TEXT
        else draw(lang, view._replace(cards=CardStyle.LETTERS))
    )


def joined(lang: Language, view: View, user: int) -> Screen:
    """For someone whose Again took a seat in a lobby further down."""
    bet = next((seat.bet for seat in view.seats if seat.user == user), view.table_bet)
    return Screen(
        lang.say("You have a seat at the next table, for {chips}.", chips=lang.chips(bet)), tone=Tone.GOOD
    )


def seat_form(lang: Language, round_id: int) -> Form:
    return felt.bet_form(lang, lang.say("Take a seat"), button_id(Action.JOIN_WITH, round_id))


def _closed(lang: Language, _: View) -> Screen:
    text = lang.say("Every stake has gone back to its player. `/blackjack table` opens another.")
    return Screen(lines("### " + lang.say("Table closed"), text), tone=Tone.EVEN)


def _lobby(lang: Language, view: View) -> Screen:
    taken, most = len(view.seats), view.rules.max_seats
    names = [words.named(lang, seat.name) for seat in view.seats]
    when = words.countdown(lang, view.deadline, view.now)
    text = lines(
        "## " + (lang.say("Take a seat!") if taken < most else lang.say("The table is full")),
        *(
            f"{number}. " + lang.say("{name} bets {amount}", name=name, amount=lang.amount(seat.bet))
            for number, (name, seat) in enumerate(zip(names, view.seats, strict=True), start=1)
        ),
        "",
        lang.say("I deal {when}, or when {name} presses Deal.", when=when, name=names[0])
        if names
        else lang.say(
            "I have restarted, so this table has a new secret and every stake has gone back."
            " Take your seats again! I deal {when}.",
            when=when,
        ),
    )
    seats = lang.plural("{taken} of {count} seat", "{taken} of {count} seats", most, taken=taken)
    join = lang.say("Join for {amount}", amount=lang.amount(view.table_bet))
    joining = [
        Button(join, button_id(Action.JOIN, view.id), Style.GREEN),
        Button(lang.say("Other bet…"), button_id(Action.OTHER_BET, view.id)),
    ]
    seated = [
        Button(lang.say("Deal"), button_id(Action.DEAL, view.id), Style.BLUE),
        Button(lang.say("Leave"), button_id(Action.LEAVE, view.id)),
        felt.verify_button(lang, view),
    ]
    rows = [joining if taken < most else [new_table_button(lang, view.table_bet)], seated]
    return Screen(text, rows, footer=f"{seats} · {options.rules_in_brief(lang, view.rules)}")


def _in_play(lang: Language, view: View) -> Screen:
    deciding = [seat for seat in view.seats if seat.affordable]
    text = lines(
        felt.dealer(lang, view),
        lang.say("**Insurance?** It costs half your bet, and pays 2:1 if I have blackjack.")
        if view.turn is None
        else _turn(lang, view, view.seats[view.turn]),
        *(_seat_in_play(lang, view, index) for index in range(len(view.seats)) if not _is_drawn(view, index)),
        "",
        _awaited(lang, view),
    )
    open_moves = {move for seat in deciding for move in seat.affordable}
    shared_bet = not (view.contest or _own_bet(lang, view, view.seats[0]))
    footer = dotted(
        lang.say("Bet {amount}", amount=lang.amount(view.seats[0].bet)) if shared_bet else None,
        lang.say("Choose now, and I will play it in turn.")
        if len(deciding) > 1 and not view.insuring
        else None,
    )
    return Screen(text, felt.move_rows(lang, view, Action.TABLE_MOVE, open_moves), footer=footer)


def _turn(lang: Language, view: View, seat: SeatView) -> str:
    at, name = seat.in_play or 0, words.named(lang, seat.name)
    holding = felt.holding(lang, seat.hands[at])
    if len(seat.hands) > 1:
        caption = lang.say(
            "{name}'s turn, with {hand} on hand {number}", name=name, hand=holding, number=at + 1
        )
    else:  # it has no line of its own in the list of seats
        caption = dotted(
            lang.say("{name}'s turn, with {hand}", name=name, hand=holding), _insured(lang, seat)
        )
    return lines(
        dotted(f"▶ {caption}", _own_bet(lang, view, seat)),
        art.picture(lang, seat.hands[at].cards, view.cards),
    )


def _is_drawn(view: View, index: int) -> bool:
    return index == view.turn and len(view.seats[index].hands) == 1


def _seat_in_play(lang: Language, view: View, index: int) -> str:
    seat = view.seats[index]
    name = words.named(lang, seat.name)
    who = lang.say(_CHOSEN[seat.chosen], name=name) if seat.chosen else name
    mark = "⏳" if seat.affordable and not seat.chosen else "✅"
    return dotted(f"{mark} {who}", _hands(lang, view, seat), _own_bet(lang, view, seat))


def _own_bet(lang: Language, view: View, seat: SeatView) -> str | None:
    """A bet that all share is said once, in the footer. A final lists its bets above."""
    if view.contest or len({each.bet for each in view.seats}) == 1:
        return None
    return lang.say("bet {amount}", amount=lang.amount(seat.bet))


def _awaited(lang: Language, view: View) -> str:
    """First choices share a deadline, and a later one has its own."""
    by_deadline: dict[int, list[str]] = {}
    for index, seat in enumerate(view.seats):
        due = view.deadline if view.turn in (None, index) else view.choices_due
        if due and seat.affordable and not seat.chosen:
            by_deadline.setdefault(int(due), []).append(words.named(lang, seat.name))
    waits = (
        lang.say(
            "Waiting for {names}. Time is up {when}.",
            names=lang.listed(names),
            when=words.countdown(lang, due, view.now),
        )
        for due, names in by_deadline.items()
    )
    return lines(*waits)


def _result(lang: Language, view: View) -> Screen:
    best = max(view.seats, key=lambda seat: seat.net)
    winners = sum(seat.net > 0 for seat in view.seats)
    heading = lang.say("Dealer wins") if any(seat.net for seat in view.seats) else lang.say("Push")
    if winners == len(view.seats) > 1:
        heading = "🎉 " + lang.say("The whole table wins!")
    elif winners:
        name, amount = words.literal(best.name or "") or lang.say("Someone"), lang.amount(best.net)
        heading = lang.say("{name} wins {amount}!", name=name, amount=amount)
    text = lines(
        f"## {heading}",
        felt.dealer(lang, view),
        *(_seat_result(lang, view, seat) for seat in view.seats),
    )
    footer = lang.say(
        "Again seats you for your last bet, or for {amount} if you watched.",
        amount=lang.amount(view.table_bet),
    )
    again = Button(lang.say("Again"), button_id(Action.TABLE_AGAIN, view.id), Style.GREEN)
    return Screen(
        text, [[again, felt.verify_button(lang, view)]], Tone.GOOD if winners else Tone.EVEN, footer
    )


def _seat_result(lang: Language, view: View, seat: SeatView) -> str:
    mark = (
        "🎉"
        if seat.net > 0 and seat.hands[0].blackjack
        else "🟢"
        if seat.net > 0
        else "🔴"
        if seat.net
        else "⚪"
    )
    net = lang.signed(seat.net) if seat.net else lang.say_as("result", "even")
    held = (
        lang.say("stack {amount}", amount=lang.amount(seat.balance))
        if view.contest
        else lang.chips(seat.balance)
    )
    balance = f" · {held}" if seat.user else ""
    return lines(
        f"{mark} {words.named(lang, seat.name)} **{net}**{balance}",
        _hands(lang, view, seat),
        f"💡 {advice.tip(lang, seat.tip)}" if seat.tip else None,
    )


def _hands(lang: Language, view: View, seat: SeatView) -> str:
    gap = ": " if view.cards is CardStyle.WORDS else " "
    hands = (art.inline(lang, each.cards, view.cards) + gap + felt.holding(lang, each) for each in seat.hands)
    timed_out = lang.say_as("seat", "timed out") if seat.timed_out else None
    return dotted(" / ".join(hands), _insured(lang, seat), timed_out)


def _insured(lang: Language, seat: SeatView) -> str | None:
    return lang.say_as("seat", "insured") if seat.insurance else None
