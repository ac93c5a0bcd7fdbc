"""What is held on a person: handing it over, and deleting it."""

import gzip
import io
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from bot.casino import receipts
from bot.casino.contests import crowning, duels
from bot.casino.receipts import Ticket
from bot.casino.transaction import Transaction
from bot.engine.chips import decimal
from bot.model.refusals import InTournament, NotYetLogged, SeatOpen
from bot.model.request import DAY, Request
from bot.store import (
    challenges,
    crowns,
    drilled,
    drills,
    encoding,
    erasure,
    ledger,
    log_posts,
    memberships,
    personal_data,
    puzzles,
    records,
    restrictions,
    rounds,
    season_totals,
    stats,
    tournaments,
    wallets,
)
from bot.store.challenges import Challenge
from bot.store.ledger import Entry
from bot.store.personal_data import HeldMemo, HeldSeat
from bot.store.tournaments import Entrant
from bot.store.wallets import Scope

REMEMBERED_DAYS = restrictions.REMEMBERED_DAYS
_AMOUNT_STATS = ("staked", "won", "best_win", "graded_won", "edge_cost", "mistake_cost")


def download(tx: Transaction, server: int, user: int, size_limit: int) -> tuple[str, bytes]:
    """A file name and JSON, gzipped if it is over the limit."""
    packed, size = io.BytesIO(), 0
    with gzip.open(packed, "wb", compresslevel=6) as file:
        for piece in as_json(tx, server, user):
            size += file.write(piece.encode())
    if size <= size_limit:
        return "blackjack-data.json", gzip.decompress(packed.getvalue())
    return "blackjack-data.json.gz", packed.getvalue()


def as_json(tx: Transaction, server: int, user: int) -> Iterator[str]:
    """In pieces, so that a long history is never in memory. It holds no unrevealed secret or card."""
    for index, (key, value) in enumerate(_held(tx, server, user).items()):
        yield f'{"," if index else "{"}\n"{key}": '
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' * bool(row)}\n  {json.dumps(item)}" for row, item in enumerate(value))
            yield "\n]"
        else:
            yield json.dumps(value)
    yield "\n}\n"


def ask_to_delete(tx: Transaction, request: Request) -> Ticket:
    _require_nothing_open(tx, request)
    return receipts.issue(tx, request)


def delete(tx: Transaction, request: Request, ticket: Ticket) -> None:
    receipts.redeem(tx, request, ticket)
    _require_nothing_open(tx, request)
    erase(tx, request.server, request.person.user, request.at)


def erase(tx: Transaction, server: int, user: int, now: float) -> None:
    """For someone who is in no open round, and no longer plays in a tournament."""
    wallet = wallets.find(tx.db, Scope(server), user)
    erasure.erase_person(tx.db, server, user)
    crowning.take_from(tx, server, user)
    tx.changes_wording = True
    if wallet:
        until = int(now) + REMEMBERED_DAYS * DAY
        restrictions.save(
            tx.db, server, user, restrictions.find(tx.db, server, user)._replace(departed_until=until)
        )


def _require_nothing_open(tx: Transaction, request: Request) -> None:
    duels.require_none(tx, request)
    wallet = tx.wallet(request)
    if wallet and rounds.open_round_of(tx.db, wallet.id) is not None:
        raise SeatOpen
    if wallet and tournaments.buy_in_of(tx.db, request.server, wallet.id) is not None:
        raise InTournament
    # Or a moderator could take their name off a change before anyone has seen it.
    if log_posts.any_by(tx.db, request.server, request.person.user):
        raise NotYetLogged


def _held(tx: Transaction, server: int, user: int) -> dict[str, Any]:
    db, restriction = tx.db, restrictions.find(tx.db, server, user)
    held: dict[str, Any] = {
        "server": str(server),
        "user": str(user),
        "break_until": _time(restriction.break_until),
        "barred": bool(restriction.barred),
        "barred_until": _time(restriction.barred_until),
        "deletion_remembered_until": _time(restriction.departed_until),
        "notes": (_note(memo, user) for memo in personal_data.memos(db, server, user)),
        "champion_roles": [
            {"role": str(each.role), "waiting_to": each.step, "fault": each.fault}
            for each in crowns.of_server(db, server)
            if each.user == user
        ],
        "challenges": (_challenge(each, user) for each in challenges.naming(db, server, user)),
    }
    if (wallet := wallets.find(db, Scope(server), user)) is None:
        return held
    totals = stats.find(db, wallet.id)._asdict() | personal_data.record_rounds(db, wallet.id)
    drill, membership = drills.find(db, wallet.id), memberships.find(db, wallet.id)
    zone = tx.zone(server)
    return held | {
        "name": wallet.name,
        "chips": decimal(wallet.balance),
        "last_daily": _time(wallet.daily_day and zone.moment(wallet.daily_day)),
        "coaching": bool(wallet.coaching),
        "tips_off": bool(wallet.tips_off),
        "plays_privately": bool(wallet.plays_privately),
        "unseen_round": wallet.unseen_round and encoding.round_name(wallet.unseen_round),
        "cards_in_words": bool(wallet.in_words),
        "language": personal_data.language(db, wallet.id),
        "has_left": membership.has_left,
        "membership_checked_at": _time(membership.checked_at),
        "stats": totals | {name: decimal(round(totals[name])) for name in _AMOUNT_STATS},
        "winnings_over_time": (
            {"rounds": rounds_played, "won": decimal(won), "expected": decimal(round(expected))}
            for rounds_played, won, expected in stats.curve(db, wallet.id)
        ),
        "seasons": (
            each._asdict() | {"won": decimal(each.won)} for each in season_totals.of_wallet(db, wallet.id)
        ),
        "drill": drill and drill._asdict(),
        "drilled": (
            {"holding": holding, "upcard": upcard} | progress._asdict()
            for (holding, upcard), progress in drilled.cells(db, wallet.id).items()
        ),
        "introductions": {
            "features": wallet.told.split(),
            "last_round": wallet.told_in and encoding.round_name(wallet.told_in),
            "first_mistake": bool(wallet.had_note),
        },
        "drill_sets": (each._asdict() | {"at": _time(each.at)} for each in drills.sets(db, wallet.id)),
        "puzzles": (
            each._asdict() | {"day": _time(zone.moment(each.day))} for each in puzzles.tries(db, wallet.id)
        ),
        "habits": (
            habit._asdict() | {"cost": decimal(round(habit.cost))} for habit in stats.habits(db, wallet.id)
        ),
        "ledger": map(_entry, ledger.entries(db, wallet.id)),
        "rounds": (past.record.as_json() for past in records.of_wallet(db, wallet.id)),
        "seats": map(_seat, personal_data.seats_beyond_records(db, server, user)),
        "tournaments": (_tournament(tx, *each) for each in tournaments.entries_of(db, wallet.id)),
    }


def _tournament(tx: Transaction, number: int, entrant: Entrant) -> dict[str, Any]:
    tournament = tournaments.by_id(tx.db, number)
    return {
        "id": str(number),
        "duel": tournament.duel,
        "won_duel": tournament.winner == entrant.wallet,
        "place": entrant.place,
        "prize": decimal(entrant.prize),
        "forfeited": bool(entrant.forfeited),
        "heat_hands": entrant.hands,
        "heat_stack": decimal(entrant.chips),
        "final_stacks": list(map(decimal, entrant.final)),
        "next_bet": entrant.next_bet and decimal(entrant.next_bet),
        "next_seed": entrant.next_seed,
        "ledger": list(map(_entry, ledger.entries(tx.db, entrant.stack))),
        "rounds": [past.record.as_json() for past in records.of_wallet(tx.db, entrant.stack)],
    }


def _challenge(challenge: Challenge, user: int) -> dict[str, Any]:
    held = {
        "by": str(challenge.maker),
        "to": challenge.rival and str(challenge.rival),
        "channel": str(challenge.channel),
        "stake": decimal(challenge.stake),
        "lapses_at": _time(int(challenge.lapses_at)),
        "answer": challenge.answer,
    }
    makers_own = {"name": challenge.name, "member_since": _time(int(challenge.joined_at))}
    return held | makers_own if challenge.maker == user else held


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "at": _time(entry.at),
        "kind": entry.kind,
        "chips": decimal(entry.amount),
        "round": entry.round and encoding.round_name(entry.round),
        "by": entry.actor and str(entry.actor),
        "to": entry.subject and str(entry.subject),
        "reason": entry.reason,
    }


def _seat(seat: HeldSeat) -> dict[str, Any]:
    return {
        "round": encoding.round_name(seat.round),
        "open": seat.is_open,
        "bet": decimal(seat.bet),
        "seed": seat.seed,
        "moves": [decision._asdict() for decision in seat.decisions],
        "next_move_hinted": seat.hinted,
        "next_move": seat.chosen,
    }


def _note(memo: HeldMemo, user: int) -> dict[str, Any]:
    """A reason that only mentions them comes without the people or the change that it is about."""
    if user not in (memo.actor, memo.subject):
        return {"reason": memo.reason}
    return {
        "by": memo.actor and str(memo.actor),
        "to": memo.subject and str(memo.subject),
        "reason": memo.reason,
        "bar": memo.bar,
        "waiting_log_post": memo.log_post and memo.log_post | {"at": _time(memo.log_post_at)},
    }


def _time(moment: int | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat() if moment else None
