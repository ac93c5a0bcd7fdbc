"""Where a person appears, and what is held on them that no screen reads."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from bot.engine.chips import Chips
from bot.store import bulk, encoding
from bot.store.connection import Db
from bot.store.encoding import Decision

_NAMES_THEM = "(actor = :user OR subject = :user OR instr(reason, :user))"


class HeldMemo(NamedTuple):
    actor: int | None
    subject: int | None
    reason: str | None
    bar: bool
    log_post: dict[str, Any] | None
    """What is still to be posted of it."""
    log_post_at: int | None


class HeldSeat(NamedTuple):
    round: int
    is_open: bool
    bet: Chips
    seed: str
    decisions: tuple[Decision, ...]
    hinted: bool
    chosen: str | None


class Extent(NamedTuple):
    wallets: int
    chips: Chips
    rounds: int


def servers_of(db: Db, user: int) -> list[int]:
    sql = f"""
        SELECT server FROM wallets WHERE user = :user UNION SELECT server FROM memos WHERE {_NAMES_THEM}
        UNION SELECT server FROM challenges WHERE rival = :user
    """
    return [server for (server,) in db.execute(f"{sql} ORDER BY 1", {"user": user})]


def extent(db: Db, server: int, user: int | None) -> Extent:
    """Of one person in a server, or of everyone there."""
    which, values = "server = ?1 AND (?2 IS NULL OR user = ?2)", (server, user)
    sql = f"SELECT count(*), {bulk.total_of('balance')} FROM wallets WHERE {which} AND NOT tournament"
    count, high, low = db.execute(f"{sql} AND user NOT NULL", values).fetchone()
    sql = f"SELECT count(DISTINCT round) FROM seats WHERE wallet IN (SELECT id FROM wallets WHERE {which})"
    return Extent(count, bulk.joined(high, low), db.execute(sql, values).fetchone()[0])


def memos(db: Db, server: int, user: int) -> Iterator[HeldMemo]:
    """Those that name a person, but for the ones that their own ledger tells in full."""
    sql = f"""
        SELECT actor, subject, reason, bar, event, log_posts.at
        FROM memos LEFT JOIN log_posts ON log_posts.memo = memos.id
        WHERE server = :server AND {_NAMES_THEM} AND (event NOT NULL OR NOT EXISTS (
            SELECT 1 FROM ledger CROSS JOIN wallets ON wallets.id = wallet
            WHERE ledger.memo = memos.id AND user = :user
        ))
        ORDER BY memos.id DESC
    """
    for actor, subject, reason, bar, event, at in db.execute(sql, {"server": server, "user": user}):
        yield HeldMemo(actor, subject, reason, bool(bar), event and json.loads(event), at)


def seats_beyond_records(db: Db, server: int, user: int) -> Iterator[HeldSeat]:
    """Open seats, and those whose moves carry marks, which a round's record leaves out."""
    sql = """
        SELECT round, net IS NULL, bet, seed, moves, hinted, chosen FROM seats
        WHERE wallet IN (SELECT id FROM wallets WHERE server = ? AND user = ?)
          AND (net IS NULL OR moves GLOB '*[^a-z ]*')
    """
    for round_id, is_open, bet, seed, moves, hinted, chosen in db.execute(sql, (server, user)):
        yield HeldSeat(
            round_id, bool(is_open), bet, seed, encoding.read_decisions(moves), bool(hinted), chosen
        )


def record_rounds(db: Db, wallet: int) -> dict[str, int]:
    """How many rounds a player had played when they set each of their records."""
    names = ("best_win_round", "best_streak_round")
    row = db.execute(f"SELECT {', '.join(names)} FROM stats WHERE wallet = ?", (wallet,)).fetchone()
    return dict(zip(names, row or (0, 0), strict=True))


def language(db: Db, wallet: int) -> str | None:
    chosen: str | None = db.execute("SELECT language FROM wallets WHERE id = ?", (wallet,)).fetchone()[0]
    return chosen
