"""A server's leaderboards. Each is read in order from an index; the older wallet wins a tie."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.connection import Db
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


_BOARDS = {
    Ranking.BALANCE: f"SELECT id AS wallet, balance AS score FROM wallets WHERE server = ?1 AND {MEMBERS}",
    Ranking.WINNINGS: "SELECT wallet, won AS score FROM stats WHERE server = ?1",
    Ranking.ROUNDS: "SELECT wallet, rounds AS score FROM stats WHERE server = ?1",
    Ranking.ACCURACY: "SELECT wallet, accuracy AS score FROM stats WHERE server = ?1 AND accuracy NOT NULL",
}


def size(db: Db, server: int, by: Ranking) -> int:
    return int(db.execute(f"SELECT count(*) FROM ({_BOARDS[by]})", (server,)).fetchone()[0])


def page(db: Db, server: int, by: Ranking, limit: int, offset: int) -> list[Ranked]:
    rows = db.execute(
        f"""
        SELECT user, name, score FROM ({_BOARDS[by]} ORDER BY score DESC, wallet LIMIT ?2 OFFSET ?3)
        CROSS JOIN wallets ON id = wallet ORDER BY score DESC, wallet
        """,
        (server, limit, offset),
    )
    return [Ranked(rank, *row) for rank, row in enumerate(rows, start=offset + 1)]


def place_of(db: Db, server: int, by: Ranking, user: int) -> Ranked | None:
    board = _BOARDS[by]
    row = db.execute(
        f"""
        SELECT 1 + (SELECT count(*) FROM ({board}) WHERE score > own.score)
                 + (SELECT count(*) FROM ({board}) WHERE score = own.score AND wallet < own.wallet),
               user, name, score
        FROM wallets CROSS JOIN ({board}) AS own ON own.wallet = id
        WHERE server = ?1 AND {MEMBERS} AND user = ?2
        """,
        (server, user),
    ).fetchone()
    return Ranked._make(row) if row else None
