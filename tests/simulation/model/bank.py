"""What dailies, gifts, breaks and deletions should do."""

from bot.model import refusals as no
from tests.simulation.model.amounts import CHIP, MOST_HELD, meant
from tests.simulation.model.books import DAY
from tests.simulation.model.rounds import leave_lobby
from tests.simulation.model.verdicts import forbid, same

_BREAK_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}


def balance(books, request):
    purse = books.own_purse(request)
    staked = purse.seated_in.seat_of(purse.user).staked if purse.seated_in else 0
    same("the balance and the stakes", (books.answer.chips, books.answer.staked), (purse.chips, staked))


def claim_daily(books, request):
    pay_daily(books, request)
    balance(books, request)


def pay_daily(books, request):
    if not books.repeated(request):
        forbid({no.Barred: _barred(books, request)})  # before a deleted wallet is made again
        purse, amount = books.own_purse(request), books.settings[request.server]["daily_chips"]
        forbid({no.DailyOff: not amount, no.DailySpent: 0 <= purse.daily_day - request.at // DAY <= 1})
        purse.chips += amount
        purse.daily_day = request.at // DAY
        books.receipt(request)
        books.tally["daily"] += 1


def give(books, request, to, typed):
    if books.repeated(request):
        return
    gifts = books.settings[request.server]["gifts"]
    forbid({no.GiftsOff: not gifts, no.Barred: _barred(books, request), no.GiftToSelf: to == request.person})
    giver = books.own_purse(request)
    forbid({no.IsABot: to.bot})
    receiver = books.purse(request, to.user)
    amount = credit(typed, giver.chips, receiver, funds=giver.chips)
    giver.chips -= amount
    receiver.chips += amount
    books.receipt(request)
    books.tally["gift"] += 1


def credit(typed, share_of, receiver, funds=float("inf")):
    room = max(MOST_HELD - receiver.chips, 0)
    amount = meant(typed, share_of, room)
    least = max(amount, CHIP)
    forbid({no.Unaffordable: least > funds, no.PastBalanceLimit: least > room, no.NotPositive: not amount})
    return amount


def check_ticket(books, request, ticket):
    forbid({no.AlreadyDone: ticket.question in books.done, no.Expired: request.at > ticket.expires})


def ask_for_break(books, request, length):
    same("the end of the break", books.answer[1], _break_end(books, request, length))


def start_break(books, request, ticket, length):
    check_ticket(books, request, ticket)
    books.holds[request.server, request.person.user].break_until = _break_end(books, request, length)
    leave_lobby(books, request.server, request.person.user)
    books.receipt(request, question=ticket.question)
    books.tally["break"] += 1


def ask_to_delete(books, request):
    purse = books.purses.get((request.server, request.person.user))
    forbid({no.SeatOpen: purse and purse.seated_in})


def delete(books, request, ticket):
    check_ticket(books, request, ticket)
    ask_to_delete(books, request)
    books.receipt(request, question=ticket.question)
    if purse := books.purses.pop((request.server, request.person.user), None):
        books.holds[request.server, purse.user].remembered_until = int(request.at) + 30 * DAY
        books.abandoned += purse.chips
        purse.user = None
        for gone in purse.solo_rounds:
            del books.rounds[gone.id]
            books.unpainted.discard(gone.id)
        books.tally["deletion"] += 1


def _barred(books, request):
    return books.holds[request.server, request.person.user].barred


def _break_end(books, request, length):
    running = books.holds[request.server, request.person.user].break_until
    return max(running, int(request.at) + _BREAK_DAYS[length] * DAY)
