"""What moderators' commands should do."""

import json

from bot.casino import refusals as no
from tests.simulation.model.amounts import MOST_HELD, from_csv, meant
from tests.simulation.model.bank import check_ticket, credit
from tests.simulation.model.books import RULES, Purse
from tests.simulation.model.rounds import leave_lobby, lobby_stake
from tests.simulation.model.verdicts import forbid, same


def configure(books, visit, changes):
    _require(books, visit, manager="moderator_role" in changes)
    if books.repeated(visit):
        return
    after = books.settings[visit.server] | changes
    forbid(
        {
            no.LimitsCross: after["min_bet"] > after["max_bet"],
            no.NewcomersCannotBet: after["min_bet"] > after["starting_chips"] + after["daily_chips"],
        }
    )
    books.settings[visit.server] = after
    books.receipt(visit.interaction)
    books.tally["rule change" if changes.keys() & RULES else "settings change"] += 1


def set_channels(books, visit, add, remove, everywhere):
    listed = () if everywhere else books.settings[visit.server]["channels"]
    configure(books, visit, {"channels": {*listed, add} - {None, remove}})


def grant(books, visit, member, typed):
    purse = _member(books, visit, member)
    if not books.repeated(visit):
        purse.chips += credit(typed, purse.chips, purse)
        books.receipt(visit.interaction)
        books.tally["grant"] += 1


def take(books, visit, member, typed):
    purse = _member(books, visit, member)
    if not books.repeated(visit):
        held = purse.chips + lobby_stake(purse)
        amount = meant(typed, held, held)
        forbid({no.TakesTooMuch: not 0 < amount <= held})
        leave_lobby(books, visit.server, member.user)
        purse.chips -= amount
        books.receipt(visit.interaction)
        books.tally["take"] += 1


def bar(books, visit, member, barred):
    _require(books, visit)
    if not books.repeated(visit):
        hold = books.holds[visit.server, member.user]
        books.tally["bar" if barred else "bar lifted"] += hold.barred != barred
        hold.barred = barred
        if barred:
            leave_lobby(books, visit.server, member.user)
        books.receipt(visit.interaction)


def preview_import(books, visit, targets, _):
    _preview(books, visit, _read(targets))


def preview_reset(books, visit):
    _preview(books, visit, _everyone_at_the_start(books, visit.server))


def apply_import(books, visit, ticket, targets):
    _replace(books, visit, ticket, _read(targets))
    books.tally["import"] += 1


def reset(books, visit, ticket):
    everyone = _everyone_at_the_start(books, visit.server)
    _replace(books, visit, ticket, everyone)
    for user in everyone:
        books.purses[visit.server, user].stats.clear()
    books.tally["reset"] += 1


def _preview(books, visit, targets):
    _require(books, visit, manager=True)
    held, preview = _held(books, visit.server, targets).values(), books.answer
    same(
        "the preview's wallets and totals",
        (preview.before.wallets, preview.before.total, preview.after),
        (len(targets), sum(held), sum(targets.values())),
    )
    same("the balances that cannot be put back", preview.before.over_limit, sum(c > MOST_HELD for c in held))


def _replace(books, visit, ticket, targets):
    _require(books, visit, manager=True)
    check_ticket(books, ticket)
    same("the balances handed back", from_csv(books.answer.csv), _held(books, visit.server, targets))
    for user, chips in targets.items():
        leave_lobby(books, visit.server, user)
        books.purses.setdefault((visit.server, user), Purse(user, 0)).chips = chips
    books.receipt(ticket.question)


def _held(books, server, users):
    newcomer = Purse(None, books.settings[server]["starting_chips"])
    purses = {user: books.purses.get((server, user), newcomer) for user in users}
    return {user: purse.chips + lobby_stake(purse) for user, purse in purses.items()}


def _everyone_at_the_start(books, server):
    return {user: books.settings[server]["starting_chips"] for at, user in books.purses if at == server}


def _read(targets):
    return {int(user): chips for user, chips in json.loads(targets).items()}


def _member(books, visit, member):
    _require(books, visit)
    forbid({no.IsABot: member.bot})
    return books.purse(visit.server, member.user)


def _require(books, visit, *, manager=False):
    moderates = visit.manager or books.settings[visit.server]["moderator_role"] in visit.roles
    forbid({no.NotModerator: not moderates, no.NotManager: manager and not visit.manager})
