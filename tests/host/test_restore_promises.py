"""A restore keeps the breaks, bars and deletions of the database that it replaces."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.casino import receipts
from bot.casino.admin import imports, moderation
from bot.casino.economy import bank
from bot.casino.play import solo
from bot.casino.players import breaks, privacy
from bot.casino.players.breaks import Length
from bot.model.request import DAY, Person
from bot.store import memberships, restrictions
from bot.store.restrictions import Restriction
from tests.support.club import ANN, BOB, CAT, MOD, SERVER

STRANGER = Person(10**17 + 99, "Stranger")


@pytest.fixture
def saved(host):
    for person in (ANN, BOB, CAT):
        host.daily(person)
    assert host.run("backup", "saved.gz").exit_code == 0


def take_a_break(club, person):
    ticket, _ = club.do(person, breaks.ask, Length.YEAR)
    club.do(person, breaks.start, ticket, Length.YEAR)


def delete(club, person):
    club.do(person, privacy.delete, club.do(person, privacy.ask_to_delete))


def restrictions_of(host, *people):
    with host.club() as club:
        return [restrictions.find(club.db, SERVER, person.user) for person in people]


def restore(host, file="saved.gz"):
    result = host.run("restore", file)
    assert (result.exit_code, host.run("audit").exit_code) == (0, 0)
    return result.stdout


@pytest.mark.parametrize("another_installation", [False, True])
def test_breaks_bars_and_deletions_since_the_backup_are_carried_over(host, saved, another_installation):
    if another_installation:
        shutil.rmtree(host.database.parent)
        host.daily(CAT)
    with host.club() as club:
        take_a_break(club, ANN)
        for person in (BOB, STRANGER):
            club.do(MOD, moderation.bar, person, True, None, "spam")
        delete(club, CAT)
    before = restrictions_of(host, ANN, BOB, CAT, STRANGER)

    said = restore(host)

    assert "1 break, 2 bars and 1 deletion." in said and "repeat" not in said
    assert all(map(any, before)) and restrictions_of(host, ANN, BOB, CAT, STRANGER) == before
    assert str(ANN.user) in host.balances() and CAT.user.to_bytes(8) not in host.database.read_bytes()
    with host.club() as club:
        hidden = f"SELECT user FROM wallets WHERE id IN ({memberships.HIDDEN})"
        assert club.db.execute(hidden, {"server": SERVER, "now": time.time()}).fetchall() == [(BOB.user,)]


def test_a_deletion_that_the_bot_no_longer_remembers_is_carried_over(host, saved):
    with host.club() as club:
        delete(club, CAT)
        restrictions.forget_lapsed(club.db, time.time() + 90 * DAY)
    assert "1 deletion" in restore(host) and str(CAT.user) not in host.balances()
    assert restrictions_of(host, CAT) == [Restriction()]


def test_a_deleted_server_stays_deleted(host, saved):
    host.run("forget", "--server", SERVER, "--apply")
    assert "1 deleted server" in restore(host) and host.balances() == "server,user,chips\n"


def test_someone_who_came_back_before_the_backup_is_not_deleted_again(host, saved):
    with host.club() as club:
        delete(club, CAT)
        club.do(CAT, bank.balance)
    host.run("backup", "saved.gz")
    assert "0 deletions" in restore(host) and str(CAT.user) in host.balances()


def test_undoing_a_restore_deletes_nobody_who_only_shares_a_wallets_id(host, saved):
    host.daily(MOD)
    host.run("backup", "with-mod.gz")
    restore(host)
    with host.club() as club:
        club.do(ANN, solo.bet, "1")
        club.do(STRANGER, bank.claim_daily)
        delete(club, STRANGER)
    assert "0 deletions" in restore(host, "with-mod.gz") and str(MOD.user) in host.balances()


def test_they_are_read_from_an_older_schema(host):
    host.database.parent.mkdir()
    for path in (host.database, "saved.db"):
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "schema-1.db", path)
    with closing(sqlite3.connect(host.database)) as db, db:
        db.execute("INSERT INTO holds VALUES (randomblob(32), ?, 0, 0)", (int(time.time()) + DAY,))
    assert "1 break, 0 bars" in restore(host, "saved.db")


@pytest.mark.parametrize(("table", "words"), [("wallets", "1 break"), ("restrictions", "No breaks, bars")])
def test_from_a_damaged_database_it_takes_what_can_be_read_and_says_so(host, saved, table, words):
    with host.club() as club:
        take_a_break(club, ANN)
        (page,) = club.db.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)).fetchone()
    with host.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert words in restore(host)


def test_another_installations_break_that_names_nobody_is_owned_up_to(host, saved):
    shutil.rmtree(host.database.parent)
    with host.club() as club:
        restrictions.save(club.db, SERVER, STRANGER.user, Restriction(break_until=2**40))
    assert "Some others could not be read, or matched" in restore(host)


def test_the_wallets_that_an_undo_removed_come_back_with_the_backup(host, saved):
    with host.club() as club:
        done = club.do(MOD, imports.apply_import, club.do(MOD, receipts.issue), f'{{"{STRANGER.user}":700}}')
    assert host.run("backup", "imported.gz").exit_code == 0
    with host.club() as club:
        club.do(MOD, imports.undo, receipts.Ticket(1, 2**40), done.undo)
    restore(host, "imported.gz")
    assert f"{STRANGER.user},7\n" in host.run("export", "balances").stdout
