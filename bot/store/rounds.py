"""Rounds and their seats, from the bet to the result.

An open round is its secret and its moves. A finished one also stores its cards, so that history never depends
on a later engine.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.chips import Chips
from bot.engine.rules import Move, Rules
from bot.model.languages import SOURCE_LANGUAGE
from bot.store import encoding, wallets
from bot.store.connection import Db
from bot.store.encoding import Decision
from bot.store.wallets import Scope, Wallet

_FIRST_ID = 1 << 36
ID_GAP_BYTES = 3


class State(StrEnum):
    LOBBY = "lobby"
    OPEN = "open"
    FINISHED = "finished"
    CLOSED = "closed"
    """A lobby that everyone left."""


class RoundKind(StrEnum):
    SOLO = "solo"
    TABLE = "table"
    HEAT = "heat"
    FINAL = "final"


class RoundRow(NamedTuple):
    """What is fixed for a whole round, and how far it has come."""

    id: int
    kind: RoundKind
    scope: Scope
    state: State
    rules: Rules
    secret: bytes
    opened_at: int
    table_bet: Chips | None = None
    """What Join stakes."""
    next: int | None = None
    """The round that Again started."""
    day: int | None = None
    """The day on which it was opened, by Discord's clock. Once it has ended, the day that it counts for."""
    language: str = SOURCE_LANGUAGE
    """Of its message, for the edits that answer nobody."""
    follows: int | None = None
    """The first round that its message showed, if that was another."""
    private: bool = False
    """Whether it is a solo hand that nothing public may show."""
    posted: bool = False
    """Whether the player of a private hand has shared its result."""

    @property
    def sitting(self) -> int:
        """Names the rounds that follow one another in one message."""
        return self.follows or self.id

    @property
    def ended(self) -> bool:
        return self.state in (State.FINISHED, State.CLOSED)


class Player(NamedTuple):
    """Who sits in a seat, and what they have done there."""

    wallet: Wallet
    position: int
    bet: Chips
    seed: str
    decisions: tuple[Decision, ...] = ()
    hinted: bool = False
    chosen: Move | None = None
    """A move that waits for the seat's turn."""


class Takings(NamedTuple):
    """What a player has won or lost over a sitting."""

    user: int | None
    name: str | None
    net: Chips


def next_id(db: Db, gap: bytes) -> int:
    """Ids rise, so rows are appended; by a random gap, so an old button never meets a new round."""
    (last,) = db.execute("SELECT max(id) FROM rounds").fetchone()
    return int(last or _FIRST_ID) + 1 + int.from_bytes(gap)


_COLUMNS = "kind, server, tournament, state, rules, secret, opened_at, table_bet, next, day"
_FIND = f"SELECT {_COLUMNS}, coalesce(language, 'en'), follows, private, posted FROM rounds WHERE id = ?"


def add(db: Db, row: RoundRow) -> None:
    round_id, kind, scope, state, rules, *rest = row
    db.execute(
        f"INSERT INTO rounds (id, format, {_COLUMNS}, language, follows, private, posted)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 'en'), ?, ?, ?)",
        (round_id, rules.format, kind.value, *scope, state.value, encoding.rules_text(rules), *rest),
    )


def find(db: Db, round_id: int) -> RoundRow | None:
    if (found := db.execute(_FIND, (round_id,)).fetchone()) is None:
        return None
    kind, server, tournament, state, rules, *rest = found
    scope = Scope(server, tournament)
    return RoundRow(round_id, RoundKind(kind), scope, State(state), encoding.read_rules(rules), *rest)


def save(db: Db, row: RoundRow, dealer: Sequence[Card] = ()) -> None:
    db.execute(
        "UPDATE rounds SET state = ?, dealer = ? WHERE id = ?",
        (row.state.value, " ".join(dealer) or None, row.id),
    )


def save_secret(db: Db, round_id: int, secret: bytes) -> None:
    """Of a lobby."""
    db.execute("UPDATE rounds SET secret = ? WHERE id = ? AND state = 'lobby'", (secret, round_id))


def save_language(db: Db, round_id: int, language: str) -> None:
    db.execute("UPDATE rounds SET language = nullif(?, 'en') WHERE id = ?", (language, round_id))


def save_day(db: Db, round_id: int, day: int) -> None:
    db.execute("UPDATE rounds SET day = ? WHERE id = ?", (day, round_id))


def save_posted(db: Db, round_id: int, posted: bool) -> None:
    db.execute("UPDATE rounds SET posted = ? WHERE id = ?", (posted, round_id))


def link(db: Db, round_id: int, following: int) -> None:
    db.execute("UPDATE rounds SET next = ? WHERE id = ?", (following, round_id))


def join_sitting(db: Db, round_id: int, sitting: int) -> None:
    db.execute("UPDATE rounds SET follows = ? WHERE id = ?", (sitting, round_id))


def last_of_sitting(db: Db, sitting: int, before: int = 1 << 62) -> int:
    sql = "SELECT coalesce(max(id), ?1) FROM rounds WHERE follows = ?1 AND id < ?2"
    return int(db.execute(sql, (sitting, before)).fetchone()[0])


_SITTING = "(SELECT ?1 UNION ALL SELECT id FROM rounds WHERE follows = ?1)"


def played_in(db: Db, sitting: int) -> int:
    sql = f"SELECT count(*) FROM rounds WHERE id IN {_SITTING} AND state = 'finished'"
    return int(db.execute(sql, (sitting,)).fetchone()[0])


def standings(db: Db, sitting: int) -> list[Takings]:
    """The best first."""
    sql = f"""
        SELECT user, name, sum(net) FROM seats CROSS JOIN wallets ON wallets.id = wallet
        WHERE round IN {_SITTING} AND net NOT NULL GROUP BY wallet ORDER BY 3 DESC, wallet
    """
    return list(map(Takings._make, db.execute(sql, (sitting,))))


def last_bet_in(db: Db, sitting: int, wallet: int) -> Chips | None:
    sql = f"SELECT bet FROM seats WHERE round IN {_SITTING} AND wallet = ?2 ORDER BY round DESC LIMIT 1"
    found = db.execute(sql, (sitting, wallet)).fetchone()
    return int(found[0]) if found else None


_PLAYERS = f"""
    SELECT position, bet, seed, moves, hinted, chosen, {wallets.COLUMNS}
    FROM seats JOIN wallets ON wallets.id = wallet WHERE round = ? ORDER BY position
"""


def players(db: Db, round_id: int) -> list[Player]:
    return [
        Player(
            Wallet._make(wallet),
            position,
            bet,
            seed,
            encoding.read_decisions(moves),
            bool(hinted),
            chosen and Move(chosen),
        )
        for position, bet, seed, moves, hinted, chosen, *wallet in db.execute(_PLAYERS, (round_id,))
    ]


def seat(db: Db, round_id: int, player: Player) -> None:
    db.execute(
        "INSERT INTO seats (round, position, wallet, bet, seed) VALUES (?, ?, ?, ?, ?)",
        (round_id, player.position, player.wallet.id, player.bet, player.seed),
    )


def unseat(db: Db, round_id: int, player: Player) -> None:
    db.execute("DELETE FROM seats WHERE round = ? AND position = ?", (round_id, player.position))


def save_moves(db: Db, round_id: int, player: Player) -> None:
    db.execute(
        "UPDATE seats SET moves = ?, hinted = ?, chosen = ? WHERE round = ? AND position = ?",
        (encoding.decisions_text(player.decisions), player.hinted, player.chosen, round_id, player.position),
    )


def save_result(
    db: Db, round_id: int, player: Player, hands: Sequence[Sequence[Card]], net: Chips, *, graded: bool
) -> None:
    db.execute(
        "UPDATE seats SET hands = ?, net = ?, ungraded = ? WHERE round = ? AND position = ?",
        (",".join(map(" ".join, hands)), net, not graded, round_id, player.position),
    )


def open_rounds_of(db: Db, server: int, user: int) -> list[int]:
    """Those played for chips, and those played from a stack."""
    sql = """
        SELECT round FROM wallets CROSS JOIN seats ON wallet = id AND net IS NULL
        WHERE server = ? AND user = ?
    """
    return [round_id for (round_id,) in db.execute(sql, (server, user))]


def open_round_of(db: Db, wallet: int) -> int | None:
    row = db.execute(
        "SELECT round FROM seats INDEXED BY one_open_seat WHERE wallet = ? AND net IS NULL", (wallet,)
    ).fetchone()
    return int(row[0]) if row else None


def ungraded(db: Db, limit: int) -> list[tuple[int, int, Rules]]:
    """The round, wallet and rules of the oldest seats that are waiting for the coach."""
    rows = db.execute(
        """
        SELECT round, wallet, rules FROM seats INDEXED BY seats_to_grade CROSS JOIN rounds ON id = round
        WHERE ungraded ORDER BY round LIMIT ?
        """,
        (limit,),
    )
    return [(round_id, wallet, encoding.read_rules(rules)) for round_id, wallet, rules in rows]


def is_graded(db: Db, round_id: int, wallet: int) -> bool:
    sql = "SELECT net NOT NULL AND NOT ungraded FROM seats WHERE round = ? AND wallet = ?"
    return bool(db.execute(sql, (round_id, wallet)).fetchone()[0])


def mark_graded(db: Db, round_id: int, wallet: int) -> None:
    db.execute("UPDATE seats SET ungraded = 0 WHERE round = ? AND wallet = ?", (round_id, wallet))


def last_seat_of(db: Db, wallet: int) -> tuple[int, Chips] | None:
    """The round and the bet of a player's newest seat."""
    sql = "SELECT round, bet FROM seats WHERE wallet = ? ORDER BY round DESC LIMIT 1"
    found: tuple[int, Chips] | None = db.execute(sql, (wallet,)).fetchone()
    return found


def players_newest(db: Db, row: RoundRow) -> int:
    """The newest round of the same kind that this round's first player has had."""
    sql = """
        SELECT round FROM seats CROSS JOIN rounds ON id = round
        WHERE wallet = (SELECT wallet FROM seats WHERE round = ?) AND kind = ? ORDER BY round DESC LIMIT 1
    """
    return int(db.execute(sql, (row.id, row.kind.value)).fetchone()[0])


def last_linked(db: Db, row: RoundRow) -> int:
    """The round at the end of the chain that has followed this one, in its message and in later ones."""
    while following := find(db, row.next or last_of_sitting(db, row.sitting)):
        if following.id == row.id:
            break
        row = following
    return row.id
