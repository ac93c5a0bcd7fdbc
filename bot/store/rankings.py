"""A server's leaderboards. Each is read in order from an index; the older wallet wins a tie.

Those who have left are not on them, and neither are those who are barred at the time `now`.
"""

from enum import StrEnum
from typing import NamedTuple

from bot.store.connection import Db
from bot.store.memberships import HIDDEN
from bot.store.wallets import MEMBERS


class Ranking(StrEnum):
    BALANCE = "balance"
    WINNINGS = "winnings"
    ROUNDS = "rounds"
    ACCURACY = "accuracy"


class Ranked(NamedTuple):
    rank: int
    user: int
    name: str | None
    score: float


_BALANCES = f"SELECT id AS wallet, balance AS score FROM wallets WHERE server = :server AND {MEMBERS}"
_SCORES = {Ranking.WINNINGS: "won", Ranking.ROUNDS: "rounds", Ranking.ACCURACY: "accuracy"}


def _board(by: Ranking, season: str | None) -> str:
    """A season is the key of a week or a month, or None for all time. A balance has none."""
    if by is Ranking.BALANCE:
        return f"{_BALANCES} AND id NOT IN ({HIDDEN})"
    rows = "seasons WHERE period = :season AND" if season else "stats WHERE"
    ranked = " AND accuracy NOT NULL" if by is Ranking.ACCURACY else ""
    scores = f"SELECT wallet, {_SCORES[by]} AS score FROM {rows} server = :server{ranked}"
    return f"{scores} AND wallet NOT IN ({HIDDEN})"


def size(db: Db, server: int, by: Ranking, *, season: str | None = None, now: float = 0) -> int:
    sql = f"SELECT count(*) FROM ({_board(by, season)})"
    return int(db.execute(sql, {"server": server, "season": season, "now": now}).fetchone()[0])


def page(
    db: Db,
    server: int,
    by: Ranking,
    limit: int,
    offset: int,
    *,
    season: str | None = None,
    now: float = 0,
    of: int = 0,
) -> list[Ranked]:
    """`of` is the board's size. Given that, a page past the middle is reached from the end."""
    order, skipped = "score DESC, wallet", offset
    if of and offset > of // 2:
        limit = max(min(limit, of - offset), 0)
        order, skipped = "score, wallet DESC", max(of - offset - limit, 0)
    rows = db.execute(
        f"""
        SELECT user, name, score FROM ({_board(by, season)} ORDER BY {order} LIMIT :limit OFFSET :skipped)
        CROSS JOIN wallets ON id = wallet ORDER BY score DESC, wallet
        """,
        {"server": server, "season": season, "now": now, "limit": limit, "skipped": skipped},
    )
    return [Ranked(rank, *row) for rank, row in enumerate(rows, start=offset + 1)]


def place_of(
    db: Db, server: int, by: Ranking, user: int, *, season: str | None = None, now: float = 0
) -> Ranked | None:
    board = _board(by, season)
    row = db.execute(
        f"""
        SELECT 1 + (SELECT count(*) FROM ({board}) WHERE score > own.score)
                 + (SELECT count(*) FROM ({board}) WHERE score = own.score AND wallet < own.wallet),
               user, name, score
        FROM wallets CROSS JOIN ({board}) AS own ON own.wallet = id
        WHERE server = :server AND {MEMBERS} AND user = :user
        """,
        {"server": server, "season": season, "now": now, "user": user},
    ).fetchone()
    return Ranked._make(row) if row else None


def behind(db: Db, server: int, by: Ranking, user: int, *, season: str | None = None, now: float = 0) -> int:
    """How many follow a ranked player. With their rank it gives the size, for one pass over the board."""
    board = _board(by, season)
    (count,) = db.execute(
        f"""
        SELECT (SELECT count(*) FROM ({board}) WHERE score < own.score)
             + (SELECT count(*) FROM ({board}) WHERE score = own.score AND wallet > own.wallet)
        FROM wallets CROSS JOIN ({board}) AS own ON own.wallet = id
        WHERE server = :server AND {MEMBERS} AND user = :user
        """,
        {"server": server, "season": season, "now": now, "user": user},
    ).fetchone()
    return int(count)
