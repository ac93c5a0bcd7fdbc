"""Every table and column is held to the privacy policy, so a new one fails here until it is dealt with."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.casino.admin import forgetting, moderation, scheduling
from bot.casino.coaching import puzzle
from bot.casino.contests import challenges, crowning, final, series, stages
from bot.casino.drill import lessons
from bot.casino.economy import bank, gifts
from bot.casino.play import tables
from bot.casino.players import preferences, privacy
from bot.casino.transaction import Transaction
from bot.model.refusals import RoleFault
from bot.store import (
    crowns,
    drilled,
    drills,
    ledger,
    log_posts,
    memberships,
    restrictions,
    wallets,
)
from bot.store.drills import Topic
from bot.store.log_posts import Event
from bot.store.restrictions import Restriction
from bot.store.wallets import Scope
from tests.casino.test_tournaments import final_round, in_the_final
from tests.support.club import ANN, BOB, CAT, CHANNEL, MOD, NOON, SERVER

HER_WALLETS = "(SELECT id FROM hers)"
HER_MEMOS = f"(SELECT id FROM memos WHERE {ANN.user} IN (actor, subject))"
BY_WALLET = ("ledger", "seats", "stats", "curves", "habits", "drills", "drilled", "drill_sets", "memberships")
HER_ROWS = {
    **dict.fromkeys((*BY_WALLET, "entrants", "seasons", "puzzle_answers"), f"wallet IN {HER_WALLETS}"),
    "wallets": f"id IN {HER_WALLETS}",
    "memos": f"id IN {HER_MEMOS}",
    "log_posts": f"memo IN {HER_MEMOS}",
    "challenges": f"{ANN.user} IN (maker, rival)",
    "restrictions": "true",
    "crowns": f"user = {ANN.user}",
}
ABOUT_NOBODY = {
    "calendars",
    "series",
    "replacements",
    "meta",
    "servers",
    "receipts",
    "rounds",
    "pending",
    "tournaments",
    "puzzles",
    "timers",
}

NOT_DOWNLOADED = {
    "a number that only orders or joins rows": {
        *("ledger.id", "log_posts.id", "entrants.id", "seats.position", "drill_sets.number"),
        *(
            "puzzle_answers.puzzle",
            "stats.server",
            "memberships.server",
            "seasons.server",
            "restrictions.server",
        ),
    },
    "worked out from what is downloaded": {
        *("stats.accuracy", "seasons.accuracy", "memberships.barred", "seats.ungraded"),
    },
    "it is about a message": {"challenges.id", "challenges.language", "challenges.token"},
    "it would show the next round's cards": {"wallets.secret"},
    "it tells of the bot's own work": {"wallets.resealed", "memos.question", "memos.asked_at"},
}
KEPT_ROWS = {"wallets", "ledger", "seats", "entrants", "log_posts", "restrictions"}
"""With `KEPT_COLUMNS`, what the policy says stays. A log post names people only through its memo."""
KEPT_COLUMNS = {
    "wallets": {"id", "server", "tournament", "balance"},
    "entrants": {
        "id",
        "tournament",
        "wallet",
        "stack",
        "forfeited",
        "hands",
        "chips",
        "final",
        "place",
        "prize",
    },
    "seats": {"round", "position", "wallet", "bet", "seed", "moves", "hands", "net"},
    "ledger": {"id", "wallet", "amount", "kind", "at", "round", "memo"},
    "restrictions": {"key", "server", "break_until", "barred", "barred_until", "departed_until"},
}


@pytest.fixture
def full(club, values):
    """A casino in which Ann has a row in every table, an open seat and a bet noted in a final."""
    club.house.values[values.variant] = values
    club.play(ANN, 10, "T 6 T T 5", "hit")
    club.do(ANN, bank.claim_daily)
    club.do(ANN, lessons.resume)
    club.do(ANN, puzzle.resume)
    club.do(ANN, preferences.choose, True, True)
    club.do(ANN, preferences.choose_language, "de")
    club.do(ANN, gifts.give, BOB, "5")
    club.do(club.request(ANN, joined_at=NOON - 60), challenges.make, BOB, "5")
    club.do(MOD, moderation.grant, ANN, "5", "Ann's birthday")
    club.do(MOD, moderation.take, BOB, "5", f"was rude to <@{ANN.user}>")
    club.do(ANN, final.bet, final_round(club, in_the_final(club, ANN, BOB, CAT)).id, "60", "Ann's seed")
    club.stack("T T T 9 9 8")
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    club.do(ANN, tables.deal, table)
    db, wallet = club.db, wallets.find(club.db, Scope(SERVER), ANN.user).id
    drilled.start(db, wallet, {("hard 16", 10): drilled.Progress(3, 1)})
    wallets.save_told(db, wallets.by_id(db, wallet)._replace(told="duels", told_in=table))
    wallets.save_had_note(db, wallet)
    club.do(MOD, scheduling.choose, scheduling.Choices(channel=CHANNEL))
    club.do(MOD, series.begin, {}, "20:00", series.Repeat.DAILY)
    crowns.save(db, crowns.Crown(SERVER, ANN.user, 7, crowns.RoleStep.GIVE, RoleFault.DELETED))
    drills.add_set(db, wallet, drills.FinishedSet(Topic.EVERYTHING, 7, NOON))
    memberships.save(db, SERVER, ANN.user, memberships.Membership(True, NOON))
    restrictions.save(db, SERVER, ANN.user, Restriction(barred=True, barred_until=NOON + 60))
    log_posts.add(
        db, CHANNEL, ledger.add_memo(db, SERVER, MOD.user, ANN.user, "Ann spams"), Event.BAR, {}, NOON
    )
    db.execute(f"CREATE TEMP TABLE hers AS SELECT id FROM wallets WHERE user = {ANN.user}")
    return club


def columns(db, table):
    return db.execute("SELECT name, type, dflt_value FROM pragma_table_info(?)", (table,)).fetchall()


def her_rows(db, table):
    return db.execute(f"SELECT count(*) FROM {table} WHERE {HER_ROWS[table]}").fetchone()[0]


def download(club, db=None):
    return privacy.download(Transaction(club.house, db or club.db), SERVER, ANN.user, 10**7)[1]


def shows_in_the_download(club, table, column, kind):
    """Whether it matters to the download what her rows hold in this column."""
    changed = {"TEXT": "coalesce({0}, '') || '1'", "BLOB": "randomblob(32)"}.get(kind, "iif({0}, 0, 86400)")
    with closing(sqlite3.connect(":memory:")) as copy:
        club.db.backup(copy)
        copy.executescript(f"""
            CREATE TEMP TABLE hers AS SELECT id FROM wallets WHERE user = {ANN.user};
            PRAGMA ignore_check_constraints = ON;
            DROP TRIGGER ledger_is_never_changed;
            UPDATE OR IGNORE {table} SET {column} = {changed.format(column)} WHERE {HER_ROWS[table]};
        """)
        try:
            return download(club, copy) != download(club)
        except (ValueError, TypeError, IndexError, AssertionError):  # it was read, and makes no sense now
            return True


def test_every_table_is_known_to_be_about_people_or_not(full):
    names = {name for (name,) in full.db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
    assert names == HER_ROWS.keys() | ABOUT_NOBODY
    assert [table for table in HER_ROWS if not her_rows(full.db, table)] == []
    for table in ABOUT_NOBODY:
        assert not {name for name, *_ in columns(full.db, table)} & {"user", "wallet", "name", "actor"}


def test_every_column_about_a_person_is_in_their_download(full):
    left_out = {
        f"{table}.{column}"
        for table in HER_ROWS
        for column, kind, _ in columns(full.db, table)
        if not shows_in_the_download(full, table, column, kind)
    }
    assert left_out == set().union(*NOT_DOWNLOADED.values())


def test_the_download_tells_of_notes_and_open_seats_but_of_no_unseen_card(full):
    held = json.loads(download(full))
    bar, mention = held["notes"]
    assert (bar["by"], bar["reason"], bar["waiting_log_post"]["event"]) == (str(MOD.user), "Ann spams", "bar")
    assert mention == {"reason": f"was rude to <@{ANN.user}>"}
    assert (held["barred_until"], held["language"], held["has_left"]) == (
        "2027-01-15T12:01:00+00:00",
        "de",
        True,
    )
    assert [(seat["open"], seat["bet"]) for seat in held["seats"]] == [(True, "5")]
    for (secret,) in full.db.execute("SELECT secret FROM rounds WHERE state != 'finished'"):
        assert secret.hex() not in json.dumps(held)


@pytest.mark.parametrize("user", [ANN.user, None], ids=["her", "her server"])
def test_nothing_outlasts_a_deletion_but_what_the_policy_names(full, user):
    full.work(forgetting.forget, *full.work(forgetting.find, SERVER, user))
    while step := full.work(crowning.next_step, SERVER):  # even if Discord will not take her role back
        full.work(crowning.failed, step[0], RoleFault.OUT_OF_REACH)

    assert {table for table in HER_ROWS if her_rows(full.db, table)} <= KEPT_ROWS
    for table, kept in KEPT_COLUMNS.items():
        for column, _, default in columns(full.db, table):
            sql = f"SELECT 1 FROM {table} WHERE {HER_ROWS[table]} AND {column} IS NOT {default or 'NULL'}"
            assert column in kept or not full.db.execute(sql).fetchall(), f"{table}.{column}"
    everything = "\n".join(full.db.iterdump())
    gone = [ANN.user, "Ann"] if user else [ANN.user, "Ann", BOB.user, MOD.user, SERVER, CHANNEL]
    assert [each for each in gone if str(each) in everything] == []
    assert (str(BOB.user) in everything) == bool(user)
    if user:
        full.do(MOD, stages.call_off)
