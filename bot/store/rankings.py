"""A server's leaderboards, each read in order from an index. Equal scores share a place: 1, 1, 3.

Those who have left are not on them, and neither are those who are barred at the time `now`. They are
counted apart and taken off, since testing every row of a large board would take four times as long.
"""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.store.connection import Db
from bot.store.memberships import HIDDEN
from bot.store.wallets import MEMBERS

PODIUM = 3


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
    moves: int = 0
    """What orders equal accuracy. It is 0 on the other boards."""


_SCORES = {Ranking.WINNINGS: "won", Ranking.ROUNDS: "rounds", Ranking.ACCURACY: "accuracy"}


class Leaderboard(NamedTuple):
    server: int
    by: Ranking
    season: str | None = None
    """The key of a week or a month, or None for all time. A balance has none."""
    now: float = 0

    def size(self, db: Db) -> int:
        return self._count(db, "TRUE")

    def page(self, db: Db, limit: int, offset: int, size: int = 0) -> list[Ranked]:
        """Given the board's size, a page past the middle is read from the end, which skips fewer rows."""
        backward = bool(size) and offset > size // 2
        skipped, sign = offset, 1
        if backward:
            limit = max(min(limit, size - offset), 0)
            skipped, sign = max(size - offset - limit, 0), -1
        hidden = {wallet: key for wallet, *key in db.execute(self._hidden, self._asdict())}
        order = self._order(backward)
        rows = db.execute(
            f"""
            SELECT wallet, user, name, score, behind
            FROM ({self._rows} ORDER BY {order} LIMIT :limit OFFSET :skipped)
            CROSS JOIN wallets ON id = wallet ORDER BY {order}
            """,
            self._asdict() | {"limit": limit + len(hidden), "skipped": skipped},
        ).fetchall()
        if not rows:
            return []

        def position(wallet: int, score: float, moves: int) -> tuple[float, int, int]:
            return -sign * score, -sign * moves, sign * wallet

        # OFFSET counted the hidden wallets that it passed, so it stopped that many rows short of the page.
        first = position(rows[0][0], *rows[0][3:])
        short = sum(position(wallet, *key) < first for wallet, key in hidden.items())
        shown = [row for row in rows if row[0] not in hidden][short : short + limit]
        return self._placed(db, shown[::sign], offset)

    def podium(self, db: Db) -> list[Ranked]:
        """Everyone in the first three places, however many share them."""
        best = self.page(db, PODIUM, 0)
        if len(best) < PODIUM:
            return best
        return self.page(db, self._count(db, self._against(">="), **best[-1]._asdict()), 0)

    def place_of(self, db: Db, user: int) -> tuple[Ranked | None, int]:
        """With the board's size, as the two together take one pass over it."""
        row = db.execute(
            f"""
            SELECT user, name, score, behind FROM wallets CROSS JOIN ({self._rows}) ON wallet = id
            WHERE server = :server AND {MEMBERS} AND user = :user AND id NOT IN ({HIDDEN})
            """,
            self._asdict() | {"user": user},
        ).fetchone()
        if row is None:
            return None, self.size(db)
        own = Ranked(0, *row)
        ahead, others = (self._count(db, self._against(sign), **own._asdict()) for sign in (">", "<="))
        return own._replace(rank=ahead + 1), ahead + others

    def _placed(self, db: Db, rows: list[Any], offset: int) -> list[Ranked]:
        placed: list[Ranked] = []
        for position, (wallet, *row) in enumerate(rows, start=offset + 1):
            each = Ranked(position, *row)
            if placed and (each.score, each.moves) == (placed[-1].score, placed[-1].moves):
                each = each._replace(rank=placed[-1].rank)
            elif offset and not placed:  # its place may have begun on an earlier page
                equal = f"{self._against('=')} AND wallet < :wallet"
                each = each._replace(rank=position - self._count(db, equal, wallet=wallet, **each._asdict()))
            placed.append(each)
        return placed

    def _count(self, db: Db, where: str, **values: object) -> int:
        counts = (f"(SELECT count(*) FROM ({rows}) WHERE {where})" for rows in (self._rows, self._hidden))
        return int(db.execute("SELECT " + " - ".join(counts), self._asdict() | values).fetchone()[0])

    @property
    def _rows(self) -> str:
        """SQL for each wallet, its score, and the number of moves behind an accuracy."""
        if self.by is Ranking.BALANCE:
            columns = "id AS wallet, balance AS score, 0 AS behind"
            return f"SELECT {columns} FROM wallets WHERE server = :server AND {MEMBERS}"
        source = "seasons WHERE period = :season AND" if self.season else "stats WHERE"
        moves, ranked = "0", ""
        if self.by is Ranking.ACCURACY:
            moves, ranked = "moves" if self.season else "ranked_moves", " AND accuracy NOT NULL"
        columns = f"wallet, {_SCORES[self.by]} AS score, {moves} AS behind"
        return f"SELECT {columns} FROM {source} server = :server{ranked}"

    @property
    def _hidden(self) -> str:
        return f"SELECT wallet, score, behind FROM ({HIDDEN}) CROSS JOIN ({self._rows}) USING (wallet)"

    def _order(self, backward: bool) -> str:
        """Within a shared place, the older wallet is listed first."""
        down, up = ("ASC", "DESC") if backward else ("DESC", "ASC")
        moves = f"behind {down}, " if self.by is Ranking.ACCURACY else ""
        return f"score {down}, {moves}wallet {up}"

    def _against(self, sign: str) -> str:
        """SQL that compares a row with the values of a `Ranked`."""
        if self.by is Ranking.ACCURACY:
            return f"(score, behind) {sign} (:score, :moves)"
        return f"score {sign} :score"
