"""A shared table: its lobby, its rounds, the time between them, and its close."""

from bot.casino.play.views import SeatView, View
from bot.engine.chips import CHIP, Chips
from bot.engine.rules import Move
from bot.model.settings import CardStyle
from bot.screens import art, options, steps, words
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
_MOST_DRAWN = 2
"""At a larger table, everyone's cards drawn in full would push the dealer's off a phone."""
_MOST_IN_SUMMARY = 10


def table(lang: Language, view: View, room: int = 0) -> Screen:
    """`room` is how many characters the caller will add."""
    screen = _draw(lang, view)
    # Seven long split seats can outgrow a message: first the tips go, and then the cards' long names.
    for shorten in (_without_tips, _in_letters):
        if len(screen.text) + room > LONGEST_TEXT:
            view = shorten(view)._replace(before=view.before and shorten(view.before))
            screen = _draw(lang, view)
    return screen


def _draw(lang: Language, view: View) -> Screen:
    if view.before:
        return (_summary if view.ended else _between_rounds)(lang, view, view.before)
    draw = {State.LOBBY: _lobby, State.OPEN: _in_play, State.FINISHED: _result, State.CLOSED: _closed}
    return draw[view.state](lang, view)


def _without_tips(view: View) -> View:
    return view._replace(seats=tuple(seat._replace(tip=None) for seat in view.seats))


def _in_letters(view: View) -> View:
    return view._replace(cards=CardStyle.LETTERS)


def joined(lang: Language, view: View, user: int) -> Screen:
    """For someone whose Again, under an old result, led to a table further down."""
    for seat in view.seats:
        if seat.user == user:
            text = lang.say("You have a seat at the next table, for {chips}.", chips=lang.chips(seat.bet))
            return Screen(text, tone=Tone.GOOD)
    return Screen(lang.say("The table is in the middle of a round. Press Again there when it ends."))


def too_late(lang: Language, view: View, bet: Chips) -> Screen:
    """For someone who was still typing at the deal. The table's Again would stake their old bet."""
    text = lang.say("The cards were dealt before your bet came in. Press here when this round ends.")
    label = lang.say("Join for {amount}", amount=lang.amount(bet))
    return Screen(text, [[Button(label, button_id(Action.JOIN_FOR, view.id, bet // CHIP), Style.GREEN)]])


def none_here(lang: Language) -> Screen:
    text = lang.say("No table is open in this channel. Give `/blackjack table` an amount to open one.")
    return Screen(text, tone=Tone.NOTICE)


def seat_form(lang: Language, round_id: int) -> Form:
    return felt.bet_form(lang, lang.say("Take a seat"), button_id(Action.JOIN_WITH, round_id))


def _closed(lang: Language, view: View) -> Screen:
    text = lang.say("Every stake has gone back to its player. `/blackjack table` opens another.")
    rows = [[new_table_button(lang, view.table_bet)]]
    return Screen(lines("### " + lang.say("Table closed"), text), rows, Tone.EVEN)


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
    joining = [_join_button(lang, view, Style.GREEN), steps.other_bet(view.id).button(lang)]
    seated = [
        Button(lang.say("Deal"), button_id(Action.DEAL, view.id), Style.BLUE),
        _leave_button(lang, view),
        felt.verify_button(lang, view),
    ]
    rows = [joining if taken < most else [new_table_button(lang, view.table_bet)], seated]
    return Screen(text, rows, footer=f"{seats} · {options.rules_in_brief(lang, view.rules)}")


def _between_rounds(lang: Language, view: View, before: View) -> Screen:
    company, bets = view.company, {seat.user: seat.bet for seat in view.seats}
    nets = {each.user: each.net for each in company.standings}
    names = {seat.user: seat.name for seat in view.seats} | dict(company.awaited)

    def line(user: int | None) -> str:
        return dotted(
            f"{'✅' if user in bets else '⏳'} {words.named(lang, names[user])}"
            + (f" {net_result(lang, nets[user])}" if user in nets else ""),
            lang.say("bets {amount}", amount=lang.amount(bets[user])) if user in bets else None,
        )

    # The result goes on showing the balances that it left, though some have staked their next bet.
    settled = tuple(seat._replace(balance=seat.balance + bets.get(seat.user, 0)) for seat in before.seats)
    result = _result(lang, before._replace(seats=settled))
    when = words.countdown(lang, view.deadline, view.now)
    text = lines(
        result.text,
        "### " + lang.plural("After {count} round", "After {count} rounds", company.played),
        *(line(user) for user in dict.fromkeys([*nets, *names]) if user in names),
        "",
        lang.say("I deal once everyone has answered, or {when}.", when=when)
        if bets
        else lang.say("Unless somebody stays, the table closes {when}.", when=when),
    )
    again = Button(lang.say("Again"), button_id(Action.STAY, view.id), Style.GREEN)
    rows = [
        [again, felt.verify_button(lang, before), _leave_button(lang, view)],
        [_join_button(lang, view, Style.GREY), steps.other_bet(view.id).button(lang)],
    ]
    new_rules = options.rules_in_brief(lang, view.rules) if view.rules != before.rules else None
    return Screen(text, rows, result.tone, dotted(lang.say("Again repeats your last bet"), new_rules))


def _summary(lang: Language, view: View, before: View) -> Screen:
    """The last result stays, for whoever had looked away."""
    played, result = view.company.played, _result(lang, before)
    standings = view.company.standings[:_MOST_IN_SUMMARY] if played > 1 else ()
    text = lines(
        result.text,
        "### " + lang.plural("Table closed after {count} round", "Table closed after {count} rounds", played),
        *(f"{words.named(lang, each.name)} {net_result(lang, each.net)}" for each in standings),
    )
    return result._replace(text=text, tone=Tone.EVEN)


def _join_button(lang: Language, view: View, style: Style) -> Button:
    label = lang.say("Join for {amount}", amount=lang.amount(view.table_bet))
    return Button(label, button_id(Action.JOIN, view.id), style)


def _leave_button(lang: Language, view: View) -> Button:
    return Button(lang.say("Leave"), button_id(Action.LEAVE, view.id))


def _in_play(lang: Language, view: View) -> Screen:
    deciding = [seat for seat in view.seats if seat.affordable]
    late = [words.named(lang, each.name) for each in view.company.awaited]
    text = lines(
        felt.dealer(lang, view),
        lang.say("**Insurance?** It costs half your bet, and pays 2:1 if I have blackjack.")
        if view.insuring
        else None,
        *(_seat_in_play(lang, view, seat) for seat in view.seats),
        "",
        _awaited(lang, view),
        lang.say("I will wait for {names} before the next deal.", names=lang.listed(late)) if late else None,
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


def _seat_in_play(lang: Language, view: View, seat: SeatView) -> str:
    """Everyone chooses with the same buttons, so no seat stands out for being the next to get a card."""
    name = words.named(lang, seat.name)
    who = lang.say(_CHOSEN[seat.chosen], name=name) if seat.chosen else name
    mark = "⏳" if seat.affordable and not seat.chosen else "✅"
    if not seat.affordable or len(view.seats) > _MOST_DRAWN:
        return dotted(f"{mark} {who}", hands_in_line(lang, view, seat), _own_bet(lang, view, seat))
    hand = seat.hands[seat.in_play or 0]
    held = dotted(f"**{felt.holding(lang, hand)}**", _insured(lang, seat))
    caption = hands_in_line(lang, view, seat) if len(seat.hands) > 1 else held
    return lines(
        dotted(f"{mark} {who}", caption, _own_bet(lang, view, seat)),
        art.picture(lang, hand.cards, view.cards),
    )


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
    held = (
        lang.say("stack {amount}", amount=lang.amount(seat.balance))
        if view.contest
        else lang.chips(seat.balance)
    )
    balance = f" · {held}" if seat.user else ""
    return lines(
        f"{mark} {words.named(lang, seat.name)} **{net_result(lang, seat.net)}**{balance}",
        hands_in_line(lang, view, seat),
        f"💡 {advice.tip(lang, seat.tip)}" if seat.tip else None,
    )


def net_result(lang: Language, net: Chips) -> str:
    return lang.signed(net) if net else lang.say_as("result", "even")


def hands_in_line(lang: Language, view: View, seat: SeatView) -> str:
    """The total that is to be decided on is bold, and among split hands an arrow points to it."""
    gap = ": " if view.cards is CardStyle.WORDS else " "
    hands = []
    for index, hand in enumerate(seat.hands):
        cards, holding = art.inline(lang, hand.cards, view.cards), felt.holding(lang, hand)
        if seat.affordable and index == (seat.in_play or 0):
            cards, holding = ("▶ " if len(seat.hands) > 1 else "") + cards, f"**{holding}**"
        hands.append(cards + gap + holding)
    timed_out = lang.say_as("seat", "timed out") if seat.timed_out else None
    return dotted(" / ".join(hands), _insured(lang, seat), timed_out)


def _insured(lang: Language, seat: SeatView) -> str | None:
    return lang.say_as("seat", "insured") if seat.insurance else None
