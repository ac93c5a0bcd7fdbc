"""Tournaments and their entrants."""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.engine.chips import CHIP, Chips
from bot.engine.rules import Rules
from bot.store import encoding
from bot.store.connection import Db
from bot.store.wallets import Scope


class Stage(StrEnum):
    ENTRY = "entry"
    HEATS = "heats"
    FINAL = "final"
    OVER = "over"
    CALLED_OFF = "called_off"


class Terms(NamedTuple):
    """What the moderator chose. Times are in minutes."""

    starts_in: int
    minutes: int
    hands: int
    final_hands: int
    buy_in: Chips
    prize: Chips


class Tournament(NamedTuple):
    """The migrations describe the fields."""

    id: int
    server: int
    channel: int
    rules: Rules
    terms: Terms
    language: str
    duel: bool
    stage: Stage
    pool: int
    time_left: float | None
    number: int
    round: int | None
    memo: int | None
    message: int | None
    called: int | None
    ended_at: int | None
    winner: int | None
    missed: bool

    @property
    def scope(self) -> Scope:
        return Scope(self.server, self.id)


class Entrant(NamedTuple):
    id: int
    user: int | None
    name: str | None
    wallet: int
    stack: int
    forfeited: bool
    hands: int
    chips: Chips
    next_bet: Chips | None
    next_seed: str | None
    place: int | None
    prize: Chips
    final: tuple[Chips, ...]

    @property
    def merit(self) -> tuple[int, Chips]:
        """A finalist's: how long they lasted, and then their stack."""
        return sum(stack >= CHIP for stack in self.final), self.final[-1]


_STATE = Tournament._fields[Tournament._fields.index("stage") :]
_TERMS = ", ".join(Terms._fields)
_TOURNAMENTS = f"""
    SELECT id, server, channel, rules, {_TERMS}, coalesce(language, 'en'), duel, {", ".join(_STATE)}
    FROM tournaments
"""
_ENTRANTS = f"""
    SELECT entrants.id, {", ".join(Entrant._fields[1:])}
    FROM entrants CROSS JOIN wallets ON wallets.id = wallet WHERE entrants.tournament = ?
"""
_OPEN_DUELS = "server = ? AND ended_at IS NULL AND duel"
_HEAT_ORDER = "hands > 0 DESC, chips DESC, entrants.id"


def add(
    db: Db,
    gap: bytes,
    server: int,
    channel: int,
    rules: Rules,
    terms: Terms,
    language: str,
    now: float,
    *,
    duel: bool = False,
) -> Tournament:
    """Ids rise by a random gap, so that after a restore an old button never meets a new tournament."""
    made = db.execute("SELECT coalesce(max(id), 0) FROM tournaments").fetchone()[0] + 1 + int.from_bytes(gap)
    db.execute(
        "INSERT INTO tournaments (id, server, channel, rules, stage, opened_at, language, duel, announced,"
        f" {_TERMS}) VALUES (?, ?, ?, ?, 'entry', ?, nullif(?, 'en'), ?, ?, ?, ?, ?, ?, ?, ?)",
        (made, server, channel, encoding.rules_text(rules), int(now), language, duel, duel, *terms),
    )
    return _tournaments(db, "id = ?", made)[0]


def save(db: Db, tournament: Tournament) -> Tournament:
    sql = f"UPDATE tournaments SET {', '.join(f'{name} = ?' for name in _STATE)} WHERE id = ?"
    db.execute(sql, (*tournament[-len(_STATE) :], tournament.id))
    return tournament


def find(db: Db, tournament: int) -> Tournament | None:
    return next(iter(_tournaments(db, "id = ?", tournament)), None)


def by_id(db: Db, number: int) -> Tournament:
    found = find(db, number)
    assert found is not None
    return found


def open_in(db: Db, server: int) -> Tournament | None:
    return next(iter(_tournaments(db, "server = ? AND ended_at IS NULL AND NOT duel", server)), None)


def open_duels(db: Db, server: int) -> list[Tournament]:
    return _tournaments(db, _OPEN_DUELS, server)


def duel_of(db: Db, server: int, wallet: int) -> Tournament | None:
    """The one that a wallet's owner is playing."""
    playing = "EXISTS (SELECT 1 FROM entrants WHERE tournament = tournaments.id AND wallet = ?)"
    return next(iter(_tournaments(db, f"{_OPEN_DUELS} AND {playing}", server, wallet)), None)


def all_open(db: Db) -> list[Tournament]:
    """In every server, and with duels."""
    return _tournaments(db, "ended_at IS NULL")


def unannounced(db: Db) -> list[Tournament]:
    """Those that are open, or whose end is still to be shown."""
    return _tournaments(db, "NOT announced")


def is_unannounced(db: Db, tournament: int) -> bool:
    return bool(_tournaments(db, "id = ? AND NOT announced", tournament))


def mark_announced(db: Db, tournament: int) -> None:
    db.execute("UPDATE tournaments SET announced = 1 WHERE id = ?", (tournament,))


def _tournaments(db: Db, where: str, *values: int) -> list[Tournament]:
    found = []
    for number, server, channel, rules, *rest in db.execute(f"{_TOURNAMENTS} WHERE {where}", values):
        terms = Terms._make(rest[: len(Terms._fields)])
        language, duel, stage, *state = rest[len(Terms._fields) :]
        fixed = number, server, channel, encoding.read_rules(rules), terms, language, bool(duel)
        found.append(Tournament(*fixed, Stage(stage), *state))
    return found


def add_entrant(db: Db, tournament: int, wallet: int, stack: int, chips: Chips) -> None:
    sql = "INSERT INTO entrants (tournament, wallet, stack, chips) VALUES (?, ?, ?, ?)"
    db.execute(sql, (tournament, wallet, stack, chips))


def remove_entrant(db: Db, entrant: Entrant) -> None:
    db.execute("DELETE FROM entrants WHERE id = ?", (entrant.id,))


def save_entrant(db: Db, entrant: Entrant) -> Entrant:
    changing = Entrant._fields[Entrant._fields.index("forfeited") :]
    db.execute(
        f"UPDATE entrants SET {', '.join(f'{name} = ?' for name in changing)} WHERE id = ?",
        (*entrant[-len(changing) : -1], " ".join(map(str, entrant.final)) or None, entrant.id),
    )
    return entrant


def drop_noted_bets(db: Db, tournament: int) -> None:
    db.execute("UPDATE entrants SET next_bet = NULL, next_seed = NULL WHERE tournament = ?", (tournament,))


def note_chips(db: Db, stack: int, chips: Chips) -> None:
    """After a hand. A finalist's `chips` stay as the heats left them, as they break ties."""
    db.execute("UPDATE entrants SET chips = ? WHERE stack = ? AND final IS NULL", (chips, stack))


def entrant(db: Db, tournament: int, wallet: int) -> Entrant | None:
    return next(iter(_entrants(db, "AND wallet = ?", tournament, wallet)), None)


def buy_in_of(db: Db, server: int, wallet: int) -> Chips | None:
    """What a wallet has in the pool of the server's open tournament; None if it has not entered."""
    tournament = open_in(db, server)
    return tournament.terms.buy_in if tournament and entrant(db, tournament.id, wallet) else None


def entrant_with(db: Db, tournament: int, stack: int) -> Entrant:
    return _entrants(db, "AND stack = ?", tournament, stack)[0]


def entrants(db: Db, tournament: int) -> list[Entrant]:
    """All who paid, in the order of entry."""
    return _entrants(db, "ORDER BY entrants.id", tournament)


def leaders(db: Db, tournament: int, limit: int = -1) -> list[Entrant]:
    """By the heats. Those who have played come first, and those who have forfeited are left out."""
    return _entrants(db, f"AND NOT forfeited ORDER BY {_HEAT_ORDER} LIMIT ?", tournament, limit)


def finalists(db: Db, tournament: int) -> list[Entrant]:
    """By the heats, and with any who have forfeited since."""
    return _entrants(db, f"AND final NOT NULL ORDER BY {_HEAT_ORDER}", tournament)


def placed(db: Db, tournament: int, limit: int) -> list[Entrant]:
    return _entrants(db, "AND place <= ? ORDER BY place", tournament, limit)


def to_call(db: Db, tournament: Tournament, limit: int) -> list[Entrant]:
    """Those who are still to be told that their stage begins."""
    rest = "AND entrants.id > ? AND NOT forfeited AND user NOT NULL AND (final NOT NULL OR NOT ?)"
    in_final = tournament.stage is Stage.FINAL
    return _entrants(
        db, f"{rest} ORDER BY entrants.id LIMIT ?", tournament.id, tournament.called, in_final, limit
    )


def any_still_playing(db: Db, tournament: Tournament) -> bool:
    """In the heats."""
    sql = """
        SELECT 1 FROM entrants WHERE tournament = ? AND NOT forfeited
        AND (hands < ? AND chips >= ?
            OR EXISTS (SELECT 1 FROM seats WHERE seats.wallet = stack AND net IS NULL))
    """
    return db.execute(sql, (tournament.id, tournament.terms.hands, CHIP)).fetchone() is not None


def count(db: Db, tournament: int) -> int:
    return int(db.execute("SELECT count(*) FROM entrants WHERE tournament = ?", (tournament,)).fetchone()[0])


def rank(db: Db, tournament: int, own: Entrant) -> int:
    """Among those who have played a hand."""
    sql = """
        SELECT 1 + count(*) FROM entrants
        WHERE tournament = ? AND NOT forfeited AND (hands > 0) = 1 AND chips >= ?2 AND (chips > ?2 OR id < ?3)
    """
    return int(db.execute(sql, (tournament, own.chips, own.id)).fetchone()[0])


def entries_of(db: Db, wallet: int) -> list[tuple[int, Entrant]]:
    """Each tournament that a player has entered, with their part in it."""
    numbers = [
        number for (number,) in db.execute("SELECT tournament FROM entrants WHERE wallet = ?", (wallet,))
    ]
    return [(number, _entrants(db, "AND wallet = ?", number, wallet)[0]) for number in numbers]


def _entrants(db: Db, rest: str, *values: Any) -> list[Entrant]:
    rows = db.execute(f"{_ENTRANTS} {rest}", values)
    return [Entrant._make((*row, tuple(map(int, (final or "").split())))) for *row, final in rows]
