"""Holding what is stored against the model. Each check runs on the read-only connection, after the commit."""

import io
import json

from bot.casino import agenda
from bot.casino.admin.audit import audit
from bot.casino.play.views import to_paint
from bot.engine.check import discrepancies
from bot.files.record_stream import read_records
from bot.store import records, stats, wallets
from bot.store.wallets import Scope
from tests.simulation.crowd import SERVERS
from tests.simulation.model import views
from tests.simulation.model.amounts import hundredths
from tests.simulation.model.books import LATER_RULES
from tests.simulation.model.verdicts import same
from tests.support.club import with_game

_BALANCES = "SELECT server, user, balance FROM wallets WHERE server IN (?, ?) AND user > 0"
_OPEN_SEATS = """
    SELECT round, user, due FROM seats INDEXED BY one_open_seat
    CROSS JOIN wallets ON id = wallet LEFT JOIN timers ON work = 'turn' AND subject = round WHERE net IS NULL
"""
_COUNTED = ("rounds", "wins", "losses", "blackjacks", "staked", "won")


def check_books(tx, books):
    """Returns the rounds whose deadline has come."""
    same(
        "the stored balances",
        {(server, user): chips for server, user, chips in tx.db.execute(_BALANCES, SERVERS)},
        {key: purse.chips for key, purse in books.purses.items()},
    )
    due = sorted(timer.subject for timer in agenda.due(tx))
    for waiting in filter(None, map(books.open.get, due)):
        unseen_for_less_than_the_limit = waiting.shown_at is None and books.now < waiting.deadline
        same(f"round {waiting.id} is timing out unseen", unseen_for_less_than_the_limit, False)
    same(
        "the open seats and their deadlines",
        {(round_id, user): deadline for round_id, user, deadline in tx.db.execute(_OPEN_SEATS)},
        {(at.id, seat.purse.user): at.deadline for at in books.open.values() for seat in at.seats},
    )
    same("the rounds due", due, sorted(at.id for at in books.open.values() if at.deadline <= books.now))
    return due


def paint(tx, books, asked_for):
    """Do as the painter does. Returns the rounds that have now had their last edit."""
    ended = []
    for round_id in sorted(asked_for):
        if found := with_game(tx, to_paint, round_id):
            sitting = books.rounds[round_id].sitting
            views.check(found[0], sitting[-1])
            books.unpainted -= {each.id for each in sitting}
            ended += [sitting[-1].id] * (sitting[-1].id not in books.open)
    same("messages left out of date", books.unpainted, set())
    return ended


def draw_unseen(tx, books, arrives):
    """What the bot notes once Discord has taken the pictures that `arrives` lets through."""
    shown = {}
    for waiting in books.open.values():
        if waiting.shown_at is None and arrives(waiting):
            view, _ = to_paint(tx, waiting.id)
            shown[view.id] = view.shown
            books.drawn[view.id, view.progress] = waiting.changes
    return shown


def check_audit(tx, books):
    report = audit(tx)
    same("the audit's findings", report.findings, [])
    seats = [seat for at in books.open.values() for seat in at.seats]
    held = books.abandoned + sum(purse.chips for purse in books.purses.values())
    same(
        "the audit's chips, open seats and stakes",
        (report.chips, report.open_seats, report.open_stakes),
        (held, len(seats), sum(seat.staked for seat in seats)),
    )


def check_stats(tx, books):
    """Once grading has caught up, every round has been counted and graded exactly once."""
    for (server, user), purse in books.purses.items():
        found = stats.find(tx.db, wallets.find(tx.db, Scope(server), user).id)._asdict()
        expected = {name: purse.stats[name] for name in _COUNTED}
        expected |= {"graded": expected["rounds"], "graded_won": expected["won"]}
        same(f"the stats of {user}", {name: found[name] for name in expected}, expected)


def check_records(tx, books):
    """Every finished round is exported as the model saw it, and verifies when read back."""
    unexported = {f"{at.id:x}": at for at in books.rounds.values() if at.state == "finished"}
    for past in records.every(tx.db):
        exported = past.record.as_json()
        same(f"round {past.record.id} is one that finished", past.record.id in unexported, True)
        _check_record(exported, unexported.pop(past.record.id))
        (read,) = read_records(io.BytesIO(json.dumps(exported).encode()))
        same(f"faults in round {read.id}", discrepancies(read), [])
        books.tally["record verified"] += 1
    same("rounds missing from the export", list(unexported), [])


def _check_record(exported, played):
    seats = [seat | {name: hundredths(seat[name]) for name in ("bet", "net")} for seat in exported["seats"]]
    plain = LATER_RULES.items() <= played.rules.items()
    expected = {
        "format": 1 if plain else 2,
        "rules": {
            rule: chosen for rule, chosen in played.rules.items() if not (plain and rule in LATER_RULES)
        },
        "secret": played.secret.hex(),
        "commitment": played.commitment,
        "dealer": played.cards.dealer,
        "seats": [
            {
                "user": seat.purse.user and str(seat.purse.user),
                "bet": seat.bet,
                "seed": seat.seed,
                "moves": seat.moves,
                "hands": [hand.cards for hand in seat.hands],
                "net": seat.net,
            }
            for seat in played.seats
        ],
    }
    found = {key: exported[key] for key in expected} | {"seats": seats}
    same(f"the record of round {exported['id']}", found, expected)
