"""The audit's questions. Each streams, or sorts on disk, so memory does not grow with the data."""

from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import NamedTuple

from bot.engine.chips import Chips
from bot.store import bulk, schema
from bot.store.connection import Db

_SCHEMA = "SELECT name, sql FROM sqlite_schema"


class WrongBalance(NamedTuple):
    wallet: int
    server: int
    user: int | None
    balance: Chips
    ledger: Chips


class WrongRound(NamedTuple):
    round: int
    wallet: int
    excess: Chips
    """How much more the ledger gives the wallet than the round does."""


class WrongGift(NamedTuple):
    memo: int
    excess: Chips


class WrongEntry(NamedTuple):
    """A player's wallet, or a pool, whose buy-ins and prizes are not what the tournaments give."""

    wallet: int
    excess: Chips


class StrayRow(NamedTuple):
    id: int
    wallet: int
    kind: str


def damage(db: Db) -> Iterator[str]:
    """What SQLite itself finds wrong, in its own words."""
    yield from (line for (line,) in db.execute("PRAGMA integrity_check(20)") if line != "ok")
    for table, _, parent, _ in db.execute("PRAGMA foreign_key_check").fetchmany(20):
        yield f"a row of {table} points to no row of {parent}"


def altered_schema(db: Db) -> set[str]:
    """The tables, indexes and triggers that are missing or changed."""
    return {name for name, _ in _expected_schema() - set(db.execute(_SCHEMA))}


@cache
def _expected_schema() -> set[tuple[str, str]]:
    with closing(schema.in_memory()) as fresh:
        return set(fresh.execute(_SCHEMA))


def stray_rows(db: Db) -> Iterator[StrayRow]:
    """Ledger rows that no use case would write."""
    sql = """
        SELECT id, wallet, kind FROM ledger AS entry WHERE NOT CASE
            WHEN kind IN ('bet', 'double', 'split', 'insure', 'payout', 'refund') THEN round NOT NULL
            WHEN kind IN ('gift', 'grant', 'take', 'import', 'reset', 'undo') THEN memo NOT NULL
            WHEN kind IN ('buy_in', 'buy_in_back', 'prize') THEN round IS NULL
            WHEN kind IN ('duel_stake', 'duel_stake_back', 'duel_won') THEN round IS NULL
            WHEN kind IN ('house_prize', 'stack') THEN (SELECT tournament FROM wallets WHERE id = wallet) > 0
            WHEN kind = 'start' THEN id = (SELECT min(id) FROM ledger WHERE wallet = entry.wallet)
            ELSE kind IN ('daily', 'drill') END
    """
    return map(StrayRow._make, db.execute(sql))


def rounds_at_odds_with_seats(db: Db) -> Iterator[int]:
    sql = """
        SELECT DISTINCT round FROM seats CROSS JOIN rounds ON id = round
        WHERE state = 'closed' OR (state = 'finished') != (net NOT NULL)
    """
    return (round_id for (round_id,) in db.execute(sql))


def held(db: Db) -> tuple[int, Chips]:
    """How many wallets the servers have, and the chips in them."""
    count, high, low = db.execute(
        f"SELECT count(*), {bulk.total_of('balance')} FROM wallets WHERE NOT tournament"
    ).fetchone()
    return count, bulk.joined(high, low)


def ledger_rows(db: Db) -> tuple[int, int]:
    """How many rows the ledger has, and how many it has ever had."""
    present, ever = db.execute("SELECT count(*), coalesce(max(id), 0) FROM ledger").fetchone()
    return present, ever


def wrong_balances(db: Db) -> Iterator[WrongBalance]:
    sql = """
        SELECT id, server, user, balance,
               (SELECT coalesce(sum(amount), 0) FROM ledger WHERE wallet = wallets.id) AS due
        FROM wallets WHERE balance != due
    """
    return map(WrongBalance._make, db.execute(sql))


def open_rounds(db: Db) -> list[int]:
    return [round_id for (round_id,) in db.execute("SELECT DISTINCT round FROM seats WHERE net IS NULL")]


def ledger_against_results(db: Db) -> Iterator[WrongRound]:
    """Where a wallet's ledger rows for a round differ from its result. Open stakes show up here too."""
    sql = """
        SELECT round, wallet, sum(amount) AS excess FROM (
            SELECT round, wallet, amount FROM ledger WHERE round NOT NULL
            UNION ALL SELECT round, wallet, -net FROM seats WHERE net NOT NULL
        )
        GROUP BY round, wallet
        -- The solo rounds of a deleted player are gone, and their amounts stay.
        HAVING excess != 0 AND (EXISTS (SELECT 1 FROM rounds WHERE id = round)
                                OR (SELECT user FROM wallets WHERE id = wallet) NOT NULL)
    """
    return map(WrongRound._make, db.execute(sql))


def wrong_gifts(db: Db) -> Iterator[WrongGift]:
    sql = (
        "SELECT memo, sum(amount) AS excess FROM ledger WHERE kind = 'gift' GROUP BY memo HAVING excess != 0"
    )
    return map(WrongGift._make, db.execute(sql))


def open_contests(db: Db) -> tuple[int, int, Chips, Chips]:
    """How many tournaments and duels there are, the chips in their pools, and what their stacks hold."""
    sql = """
        SELECT count(*) FILTER (WHERE wallets.id = pool AND NOT duel),
               count(*) FILTER (WHERE wallets.id = pool AND duel),
               coalesce(sum(iif(wallets.id = pool, balance, 0)), 0),
               coalesce(sum(iif(wallets.id = pool, 0, balance)), 0)
        FROM tournaments JOIN wallets ON wallets.server = tournaments.server AND tournament = tournaments.id
        WHERE ended_at IS NULL
    """
    tournaments, duels, pools, stacks = db.execute(sql).fetchone()
    return tournaments, duels, pools, stacks


def wrong_entries(db: Db) -> Iterator[WrongEntry]:
    """Each buy-in is in an open pool, or was returned or paid out exactly once."""
    sql = """
        WITH paid AS (
            SELECT wallet, pool, tournament, ended_at, entrants.prize,
                   iif(stage = 'called_off', 0, buy_in) AS buy_in
            FROM entrants JOIN tournaments ON tournaments.id = tournament
        )
        SELECT wallet, sum(amount) AS excess FROM (
            SELECT wallet, amount FROM ledger WHERE kind IN (
                'buy_in', 'buy_in_back', 'prize', 'house_prize', 'duel_stake', 'duel_stake_back', 'duel_won'
            )
            UNION ALL SELECT wallet, buy_in - prize FROM paid
            UNION ALL SELECT pool, -buy_in FROM paid WHERE ended_at IS NULL
        ) GROUP BY wallet HAVING excess != 0
        UNION ALL
        SELECT pool, (SELECT coalesce(sum(paid.prize - paid.buy_in), 0) FROM paid WHERE tournament = id)
                     - prize AS excess
        FROM tournaments WHERE stage = 'over' AND excess != 0
    """
    return map(WrongEntry._make, db.execute(sql))
