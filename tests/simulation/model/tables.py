"""What the presses at a shared table should do."""

from bot.model import refusals as no
from tests.simulation.model import views
from tests.simulation.model.rounds import Round, admit, find, led_to
from tests.simulation.model.verdicts import Forbidden, forbid, same


def open_lobby(books, request, amount):
    shown = (
        led_to(books, request)
        if books.repeated(request)
        else _open(books, request, amount, lambda view: view)
    )
    views.check(books.answer, shown)


def join(books, request, round_id, amount, seed):
    pressed = find(books, request, round_id)
    _sit_down(books, request, pressed, amount or pressed.table_bet, seed)


def stay(books, request, round_id):
    pressed = find(books, request, round_id)
    _sit_down(books, request, pressed, _last_bet(request, pressed), None)


def leave(books, request, round_id):
    table, user = find(books, request, round_id).sitting[-1], request.person.user
    if books.repeated(request):
        views.check(books.answer, led_to(books, request))
        return
    seat = table.seat_of(user)
    if table.id not in books.open or all(purse.user != user for purse in table.awaited):
        forbid(_past_seating(table) | {no.NotSeated: not seat})
    table.expected = [purse for purse in table.expected if purse.user != user]
    if seat:
        table.unseat(seat)
    _go_on(books, table)
    books.receipt(request, table.id)
    books.tally["leave"] += 1
    views.check(books.answer, table)


def deal(books, request, round_id):
    table = find(books, request, round_id)
    if table.state == "lobby" and not table.follows:
        seat = table.seat_of(request.person.user)
        forbid({no.NotSeated: not seat, no.NotTheOpener: seat and seat is not table.seats[0]})
        table.deal()
        table.stay_open()
        books.unpainted.add(table.id)
        books.tally["deal"] += 1
    views.check(books.answer, table)


def play(books, request, round_id, step, move):
    table = find(books, request, round_id)
    if table.state == "open":
        seat, cards = table.seat_of(request.person.user), table.cards
        forbid({no.NotSeated: not seat})
        if step >= seat.moved_at and (move in ("insure", "decline")) == cards.insuring:
            answered = no.CannotInsure if seat.unasked else no.InsuranceAnswered
            not_open = no.MoveNotOpen if cards.choices(seat) else no.NothingToDecide
            forbid({answered if cards.insuring else not_open: move not in cards.choices(seat)})
            table.move(seat, move)
            table.stay_open()
            books.unpainted.add(table.id)
        else:
            books.tally["table stale press"] += 1
    views.check(books.answer, table)


def again(books, request, round_id):
    if books.repeated(request):
        views.check(books.answer[0], led_to(books, request))
        return
    latest = find(books, request, round_id)
    bet = _last_bet(request, latest)
    while (latest := latest.sitting[-1]).next:
        latest = latest.next
    if opens := latest.id not in books.open:
        latest.next = _open(books, request, bet, lambda answer: answer[0])
    else:
        _join(books, request, latest, bet, None)
    view, opened = books.answer
    same("Again opened a lobby", opened, opens)
    views.check(view, latest.next or latest)
    books.tally["table again, opening" if opens else "table again, joining"] += 1


def _last_bet(request, table):
    seats = filter(None, (each.seat_of(request.person.user) for each in reversed(table.sitting)))
    return next((seat.bet for seat in seats), table.table_bet)


def _open(books, request, amount, view_in):
    purse, bet, seed = admit(books, request, amount, None)
    lobby = Round(books, request.server, view_in(books.answer).game.row, table_bet=bet)
    lobby.sit(purse, bet, seed)
    lobby.await_showing()
    books.receipt(request, lobby.id)
    books.tally["lobby"] += 1
    return lobby


def _sit_down(books, request, pressed, amount, seed):
    seat = pressed.seat_of(request.person.user)
    if seat and not isinstance(amount, str):
        table = pressed
    elif books.repeated(request):
        table = led_to(books, request)
    elif seat:
        forbid(_past_seating(pressed))
        _change_bet(books, request, table := pressed, seat, amount, seed)
    else:
        _join(books, request, table := pressed.sitting[-1], amount, seed)
    views.check(books.answer, table)


def _change_bet(books, request, lobby, seat, amount, seed):
    """The new bet is judged as if the old one had been returned."""
    seats, purse = lobby.seats, seat.purse
    lobby.seats = [each for each in seats if each is not seat]
    purse.chips, purse.seated_in = purse.chips + seat.bet, None
    try:
        _join(books, request, lobby, amount, seed)
    except Forbidden:
        lobby.seats, purse.chips, purse.seated_in = seats, purse.chips - seat.bet, lobby
        raise
    books.tally["bet changed"] += 1


def _join(books, request, table, amount, seed):
    forbid({no.TableDealt: table.state == "finished", no.LobbyClosed: table.state == "closed"})
    purse = books.own_purse(request)
    forbid({no.TableFull: table.full(purse) and not purse.seated_in})
    admitted = admit(books, request, amount, seed)
    if table.cards or table.follows:
        table.expected.append(purse)
    if not table.cards:
        table.sit(*admitted)
    books.tally["late for the deal" if table.cards else "join"] += 1
    books.receipt(request, table.id)
    _go_on(books, table)


def _go_on(books, table):
    books.unpainted.add(table.id)
    if table.state != "lobby" or not table.follows or table.awaited:
        return
    if table.seats:
        books.tally["all answered"] += 1
        table.deal()
        table.stay_open()
    else:
        table.close()


def _past_seating(lobby):
    return {no.TableDealt: lobby.cards, no.LobbyClosed: lobby.state == "closed"}
