"""A server's leaderboards. Each is read in order from an index; the older wallet wins a tie.

Those who have left are not on them, and neither are those who are barred at the time `now`. They are
counted apart and taken off, since testing every row of a large board would take four times as long.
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
        return _BALANCES
    rows = "seasons WHERE period = :season AND" if season else "stats WHERE"
    ranked = " AND accuracy NOT NULL" if by is Ranking.ACCURACY else ""
    return f"SELECT wallet, {_SCORES[by]} AS score FROM {rows} server = :server{ranked}"


def _hidden(board: str) -> str:
    return f"SELECT wallet, score FROM ({HIDDEN}) CROSS JOIN ({board}) USING (wallet)"


def _count(board: str, where: str) -> str:
    return " - ".join(f"(SELECT count(*) FROM ({rows}) WHERE {where})" for rows in (board, _hidden(board)))


def size(db: Db, server: int, by: Ranking, *, season: str | None = None, now: float = 0) -> int:
    sql = f"SELECT {_count(_board(by, season), 'TRUE')}"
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
    board, values = _board(by, season), {"server": server, "season": season, "now": now}
    order, skipped, sign = "score DESC, wallet", offset, 1
    if of and offset > of // 2:
        limit = max(min(limit, of - offset), 0)
        order, skipped, sign = "score, wallet DESC", max(of - offset - limit, 0), -1
    hidden = dict(db.execute(_hidden(board), values))
    rows = db.execute(
        f"""
        SELECT wallet, user, name, score FROM ({board} ORDER BY {order} LIMIT :limit OFFSET :skipped)
        CROSS JOIN wallets ON id = wallet ORDER BY {order}
        """,
        values | {"limit": limit + len(hidden), "skipped": skipped},
    ).fetchall()
    if not rows:
        return []
    # For each hidden wallet among those skipped, one more that is shown has to be.
    first_wallet, *_, first_score = rows[0]
    first = (-sign * first_score, sign * first_wallet)
    short = sum((-sign * score, sign * wallet) < first for wallet, score in hidden.items())
    shown = [row for wallet, *row in rows if wallet not in hidden][short : short + limit]
    return [Ranked(rank, *row) for rank, row in enumerate(shown[::sign], start=offset + 1)]


def place_of(
    db: Db, server: int, by: Ranking, user: int, *, season: str | None = None, now: float = 0
) -> Ranked | None:
    board = _board(by, season)
    row = db.execute(
        f"""
        SELECT 1 + {_count(board, "score > own.score")}
                 + {_count(board, "score = own.score AND wallet < own.wallet")},
               user, name, score
        FROM wallets CROSS JOIN ({board}) AS own ON own.wallet = id
        WHERE server = :server AND {MEMBERS} AND user = :user AND id NOT IN ({HIDDEN})
        """,
        {"server": server, "season": season, "now": now, "user": user},
    ).fetchone()
    return Ranked._make(row) if row else None


def behind(db: Db, server: int, by: Ranking, user: int, *, season: str | None = None, now: float = 0) -> int:
    """How many follow a ranked player. With their rank it gives the size, for one pass over the board."""
    board = _board(by, season)
    (count,) = db.execute(
        f"""
        SELECT {_count(board, "score < own.score")}
             + {_count(board, "score = own.score AND wallet > own.wallet")}
        FROM wallets CROSS JOIN ({board}) AS own ON own.wallet = id
        WHERE server = :server AND {MEMBERS} AND user = :user
        """,
        {"server": server, "season": season, "now": now, "user": user},
    ).fetchone()
    return int(count)
