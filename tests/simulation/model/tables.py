"""What the presses at a shared table should do."""

from bot.model import refusals as no
from tests.simulation.model import views
from tests.simulation.model.rounds import Round, admit, find, led_to
from tests.simulation.model.verdicts import forbid, same


def open_lobby(books, request, amount):
    shown = (
        led_to(books, request)
        if books.repeated(request)
        else _open(books, request, amount, lambda view: view)
    )
    views.check(books.answer, shown)


def join(books, request, round_id, amount, seed):
    lobby = find(books, request, round_id)
    if not books.repeated(request):
        _join(books, request, lobby, amount or lobby.table_bet, seed)
    views.check(books.answer, lobby)


def leave(books, request, round_id):
    lobby = find(books, request, round_id)
    if not books.repeated(request):
        seat = lobby.seat_of(request.person.user)
        forbid(_past_seating(lobby) | {no.NotSeated: not seat})
        lobby.unseat(seat)
        books.receipt(request)
        books.tally["leave"] += 1
    views.check(books.answer, lobby)


def deal(books, request, round_id):
    table = find(books, request, round_id)
    if table.state == "lobby":
        seat = table.seat_of(request.person.user)
        forbid({no.NotSeated: not seat, no.NotTheOpener: seat and seat is not table.seats[0]})
        table.deal()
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
            books.unpainted.add(table.id)
        else:
            books.tally["table stale press"] += 1
    views.check(books.answer, table)


def again(books, request, round_id):
    if books.repeated(request):
        views.check(books.answer[0], led_to(books, request))
        return
    before = find(books, request, round_id)
    seat = before.seat_of(request.person.user)
    bet = seat.bet if seat else before.table_bet
    while before.next and before.next.id not in books.open:
        before = before.next
    if opens := not (before.next and before.next.id in books.open):
        before.next = _open(books, request, bet, lambda answer: answer[0])
    else:
        _join(books, request, before.next, bet, None)
    view, opened = books.answer
    same("Again opened a lobby", opened, opens)
    views.check(view, before.next)
    books.tally["table again, opening" if opens else "table again, joining"] += 1


def _open(books, request, amount, view_in):
    purse, bet, seed = admit(books, request, amount, None)
    lobby = Round(books, request.server, view_in(books.answer).game.row, table_bet=bet)
    lobby.sit(purse, bet, seed)
    lobby.await_showing()
    books.receipt(request, lobby.id)
    books.tally["lobby"] += 1
    return lobby


def _join(books, request, lobby, amount, seed):
    forbid(_past_seating(lobby))
    forbid({no.TableFull: lobby.full and not books.own_purse(request).seated_in})
    lobby.sit(*admit(books, request, amount, seed))
    books.receipt(request, lobby.id)
    books.unpainted.add(lobby.id)
    books.tally["join"] += 1


def _past_seating(lobby):
    return {no.TableDealt: lobby.cards, no.LobbyClosed: not lobby.seats}
