"""What moderators' commands should do."""

import json

from bot.model import refusals as no
from tests.simulation.model.amounts import from_csv, meant
from tests.simulation.model.bank import check_ticket, credit
from tests.simulation.model.books import RULES, Purse
from tests.simulation.model.rounds import leave_lobby, lobby_stake
from tests.simulation.model.verdicts import forbid, same


def configure(books, request, changes):
    _require(books, request, manager="moderator_role" in changes)
    if books.repeated(request):
        return
    after = books.settings[request.server] | changes
    forbid(
        {
            no.LimitsCross: after["min_bet"] > after["max_bet"],
            no.NewcomersCannotBet: after["min_bet"] > after["starting_chips"] + after["daily_chips"],
        }
    )
    books.settings[request.server] = after
    books.receipt(request)
    books.tally["rule change" if changes.keys() & RULES else "settings change"] += 1


def set_channels(books, request, add, remove, everywhere):
    listed = () if everywhere else books.settings[request.server]["channels"]
    configure(books, request, {"channels": {*listed, add} - {None, remove}})


def grant(books, request, member, typed):
    purse = _member(books, request, member)
    if not books.repeated(request):
        purse.chips += credit(typed, purse.chips, purse)
        books.receipt(request)
        books.tally["grant"] += 1


def take(books, request, member, typed):
    purse = _member(books, request, member)
    if not books.repeated(request):
        held = purse.chips + lobby_stake(purse)
        amount = meant(typed, held, held)
        forbid({no.TakesTooMuch: not 0 < amount <= held})
        leave_lobby(books, request.server, member.user)
        purse.chips -= amount
        books.receipt(request)
        books.tally["take"] += 1


def bar(books, request, member, barred):
    _require(books, request)
    forbid(
        {no.OwnBar: member.user == request.person.user and books.holds[request.server, member.user].barred}
    )
    if not books.repeated(request):
        hold = books.holds[request.server, member.user]
        books.tally["bar" if barred else "bar lifted"] += hold.barred != barred
        hold.barred = barred
        if barred:
            leave_lobby(books, request.server, member.user)
        books.receipt(request)


def preview_import(books, request, targets, _):
    _preview(books, request, _read(targets))


def preview_reset(books, request):
    _preview(books, request, _everyone_at_the_start(books, request.server))


def apply_import(books, request, ticket, targets):
    _replace(books, request, ticket, _read(targets))
    books.tally["import"] += 1


def reset(books, request, ticket):
    everyone = _everyone_at_the_start(books, request.server)
    _replace(books, request, ticket, everyone)
    for user in everyone:
        books.purses[request.server, user].stats.clear()
    books.tally["reset"] += 1


def _preview(books, request, targets):
    _require(books, request, manager=True)
    known = [user for user in targets if (request.server, user) in books.purses]
    held, preview = _held(books, request.server, known).values(), books.answer
    same(
        "the preview's wallets and totals",
        (preview.before.wallets, preview.before.total, preview.after),
        (len(targets), sum(held), sum(targets.values())),
    )
    dealt = _open_rounds(books, request.server, targets)
    stakes = sum(seat.staked for each in dealt for seat in each.seats)
    same("the rounds to play out", (preview.open_rounds, preview.open_stakes), (len(dealt), stakes))


def _replace(books, request, ticket, targets):
    _require(books, request, manager=True)
    check_ticket(books, request, ticket)
    for dealt in _open_rounds(books, request.server, targets):
        dealt.time_out(to_the_end=True)
        books.unpainted.add(dealt.id)
        books.tally["played out before balances were replaced"] += 1
    same("the balances handed back", from_csv(books.answer.csv), _held(books, request.server, targets))
    for user, chips in targets.items():
        leave_lobby(books, request.server, user)
        books.purse(request, user).chips = chips
    books.receipt(request, question=ticket.question)


def _open_rounds(books, server, users):
    dealt = [each for each in books.open.values() if each.server == server and each.cards]
    return [each for each in dealt if any(seat.purse.user in users for seat in each.seats)]


def _held(books, server, users):
    newcomer = Purse(None, books.settings[server]["starting_chips"])
    purses = {user: books.purses.get((server, user), newcomer) for user in users}
    return {user: purse.chips + lobby_stake(purse) for user, purse in purses.items()}


def _everyone_at_the_start(books, server):
    return {user: books.settings[server]["starting_chips"] for at, user in books.purses if at == server}


def _read(targets):
    return {int(user): chips for user, chips in json.loads(targets).items()}


def _member(books, request, member):
    _require(books, request)
    forbid({no.IsABot: member.bot})
    return books.purse(request, member.user)


def _require(books, request, *, manager=False):
    moderates = request.manager or books.settings[request.server]["moderator_role"] in request.roles
    forbid({no.NotModerator: not moderates, no.NotManager: manager and not request.manager})
