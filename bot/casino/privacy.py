"""What is held on a person: handing it over, and deleting it."""

import gzip
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from bot.casino import confirmations
from bot.casino.confirmations import Ticket
from bot.casino.house import DAY, Desk, Visit
from bot.casino.refusals import SeatOpen
from bot.engine.chips import decimal
from bot.store import drills, erasure, forms, holds, ledger, records, rounds, stats, wallets
from bot.store.ledger import Entry
from bot.store.wallets import Wallet

REMEMBERED_DAYS = 30
_AMOUNT_STATS = ("staked", "won", "best_win", "graded_won", "edge_cost", "mistake_cost")


def download(desk: Desk, server: int, user: int, size_limit: int) -> tuple[str, bytes]:
    """A file name and JSON, gzipped if it is over the limit. It holds no unrevealed secret or card."""
    packed, size = io.BytesIO(), 0
    with gzip.open(packed, "wb", compresslevel=6) as file:
        for piece in _as_json(_held(desk, server, user)):
            size += file.write(piece.encode())
    if size <= size_limit:
        return "blackjack-data.json", gzip.decompress(packed.getvalue())
    return "blackjack-data.json.gz", packed.getvalue()


def ask_to_delete(desk: Desk, visit: Visit) -> Ticket:
    _unseated_wallet(desk, visit)
    return confirmations.issue(desk, visit)


def delete(desk: Desk, visit: Visit, ticket: Ticket) -> None:
    confirmations.redeem(desk, ticket)
    server, user = visit.server, visit.person.user
    wallet = _unseated_wallet(desk, visit)
    erasure.erase(desk.db, server, user, wallet.id if wallet else None)
    if wallet:
        until = int(desk.now) + REMEMBERED_DAYS * DAY
        holds.save(desk.db, server, user, holds.find(desk.db, server, user)._replace(departed_until=until))


def _unseated_wallet(desk: Desk, visit: Visit) -> Wallet | None:
    wallet = wallets.find(desk.db, visit.server, visit.person.user)
    if wallet and rounds.open_round_of(desk.db, wallet.id) is not None:
        raise SeatOpen
    return wallet


def _held(desk: Desk, server: int, user: int) -> dict[str, Any]:
    db, hold = desk.db, holds.find(desk.db, server, user)
    held: dict[str, Any] = {
        "server": str(server),
        "user": str(user),
        "break_until": _time(hold.break_until),
        "barred": bool(hold.barred),
        "deletion_remembered_until": _time(hold.departed_until),
    }
    if (wallet := wallets.find(db, server, user)) is None:
        return held
    totals, drill = stats.find(db, wallet.id)._asdict(), drills.find(db, wallet.id)
    return held | {
        "name": wallet.name,
        "chips": decimal(wallet.balance),
        "last_daily": _time(wallet.daily_day * DAY),
        "coaching": bool(wallet.coaching),
        "stats": totals | {name: decimal(round(totals[name])) for name in _AMOUNT_STATS},
        "drill": drill and drill._asdict(),
        "habits": (
            habit._asdict() | {"cost": decimal(round(habit.cost))} for habit in stats.habits(db, wallet.id)
        ),
        "ledger": map(_entry, ledger.entries(db, wallet.id)),
        "rounds": (past.record.as_json() for past in records.of_wallet(db, wallet.id)),
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "at": _time(entry.at),
        "kind": entry.kind,
        "chips": decimal(entry.amount),
        "round": entry.round and forms.round_name(entry.round),
        "by": entry.actor and str(entry.actor),
        "to": entry.subject and str(entry.subject),
        "reason": entry.reason,
    }


def _time(moment: int) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat() if moment else None


def _as_json(held: dict[str, Any]) -> Iterable[str]:
    """One key or list item a line, without holding a long history in memory."""
    for index, (key, value) in enumerate(held.items()):
        yield f'{"," if index else "{"}\n"{key}": '
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{',' * bool(row)}\n  {json.dumps(item)}" for row, item in enumerate(value))
            yield "\n]"
        else:
            yield json.dumps(value)
    yield "\n}\n"
