"""Checking the plan of every query that the bot runs on the threads that play depends on."""

import re
import traceback
from contextlib import contextmanager
from unittest.mock import patch

from bot.store import database

HISTORY = {"ledger", "memos", "rounds", "seats"}
"""The tables that grow with every bet or gift."""
SMALL_INDEXES = {
    "one_open_seat",
    "seats_to_grade",
    "memos_with_reasons",
    "memos_by_question",
    "memos_of_bars",
}
"""They hold only what is open, or what moderators typed."""
FIRST_PAGE = "ORDER BY memos.id DESC LIMIT"
"""The server's ledger with no filter reads its newest memos in the index's order, and stops at a page."""

_LITERAL = re.compile(r"x?'[^']*'|\b\d[\d.e+]*", re.IGNORECASE)
_STEP = re.compile(r"(SCAN|SEARCH) (\w+)(?: USING .*?(?:INDEX (\w+))? ?(?:\((.*)\))?)?(?: LEFT-JOIN)?$")
_seen = set()


def scans(db, sql):
    """The steps of a query that read all of a server's history, or everyone's."""
    steps = [_STEP.match(detail) for *_, detail in db.execute(f"EXPLAIN QUERY PLAN {sql}")]
    found, every_wallet = [], False
    for step in filter(None, steps):
        how, table, index, keys = step.groups("")
        if table == "wallets":
            every_wallet = not re.search(r"(user|rowid)=", keys)
        whole = how == "SCAN" or keys == "server=?" or (every_wallet and keys.startswith("wallet="))
        if whole and table in HISTORY and index not in SMALL_INDEXES and FIRST_PAGE not in sql:
            found.append(step.string)
    return found


@contextmanager
def checking_plans(blank):
    """`blank` is an empty database to plan on."""
    statements = []

    def note(sql):
        if (shape := _LITERAL.sub("?", sql)) not in _seen:
            _seen.add(shape)
            if _is_query(sql) and _can_be_started():
                statements.append(sql.replace("Inf", "9e999"))  # as a traced value is written

    def traced(opener):
        def open_traced(path):
            (db := opener(path)).set_trace_callback(note)
            return db

        return open_traced

    with (
        patch.object(database, "open_current", traced(database.open_current)),
        patch.object(database, "open_reader", traced(database.open_reader)),
    ):
        yield
    faults = {sql: found for sql in statements if (found := scans(blank, sql))}
    assert not faults, faults


def _can_be_started():
    """By a member or a moderator, as opposed to a test, the host or the bot's start."""
    callers = {frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None)}
    in_a_use_case = any(name.startswith("bot.casino.") for name in callers)
    return in_a_use_case and not callers & {
        f"bot.casino.admin.{name}" for name in ("audit", "removals", "forgetting")
    }


def _is_query(sql):
    return sql.split(None, 1)[0] in ("SELECT", "WITH", "INSERT", "UPDATE", "DELETE")
