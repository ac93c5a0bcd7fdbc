import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.store import database as database_module
from bot.store import ledger, meta, schema, wallets
from bot.store.database import Database
from bot.store.ledger import Kind
from bot.store.schema import Unfit, UnfitDatabase
from bot.store.wallets import Scope


@pytest.fixture
async def database(tmp_path):
    async with Database(tmp_path / "my #1 100% casino?.db") as opened:
        yield opened


def put(key, value=1):
    return lambda db: meta.put(db, key, value)


async def stored(database, *keys):
    return await database.read(lambda db: [meta.get(db, key) for key in keys])


async def test_commits_are_durable(database):
    pragmas = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys"
    assert await database.write(lambda db: db.execute(pragmas).fetchone()) == ("wal", 2, 1)


async def test_work_shares_a_commit_but_not_a_failure(database, monkeypatch):
    commits, commit = [], database_module.commit
    monkeypatch.setattr(database_module, "commit", lambda db: commits.append(db) or commit(db))

    def half_done(db):
        meta.put(db, "b", 1)
        raise ValueError

    results = await asyncio.gather(
        *map(database.write, (put("a"), half_done, put("c"))), return_exceptions=True
    )
    assert [type(result) for result in results] == [type(None), ValueError, type(None)]
    assert (await stored(database, "a", "b", "c"), len(commits)) == ([1, None, 1], 1)


async def test_a_cancelled_caller_tears_nothing(database):
    first, second = database.write(put("a")), database.write(put("b"), long=True)
    first.cancel()
    await second
    assert await stored(database, "a", "b") == [1, 1]


async def test_a_full_disk_is_never_taken_for_a_commit(database):
    await database.write(lambda db: db.execute("PRAGMA max_page_count = 1").fetchone())
    work = {"a": put("a"), "b": put("b", "x" * 10**6), "c": put("c")}
    results = await asyncio.gather(*map(database.write, work.values()), return_exceptions=True)
    assert results[1].sqlite_errorname == "SQLITE_FULL"
    assert await stored(database, *work) == [None if result else 1 for result in results]
    await database.write(lambda db: db.execute("PRAGMA max_page_count = 100000").fetchone())
    await database.write(work["b"])
    assert await stored(database, "b") == ["x" * 10**6]


async def test_a_transaction_lost_in_silence_fails_the_whole_batch(database):
    lose = sqlite3.Connection.rollback
    results = await asyncio.gather(*map(database.write, (put("a"), lose, put("c"))), return_exceptions=True)
    assert all(isinstance(result, sqlite3.Error) for result in results)
    assert await stored(database, "a", "c") == [None, None]


async def test_the_reader_cannot_write(database):
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await database.read(put("a"))


@pytest.mark.parametrize("sql", ["UPDATE ledger SET amount = 0", "DELETE FROM ledger"])
def test_the_ledger_only_grows_and_never_overdraws(club, sql):
    wallet = ledger.move(club.db, wallets.create(club.db, Scope(1), 1), 5, Kind.START, 0)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        club.db.execute(sql)
    with pytest.raises(sqlite3.IntegrityError, match="balance >= 0"):
        ledger.move(club.db, wallet, -6, Kind.TAKE, 0)
    assert wallets.find(club.db, Scope(1), 1).balance == 5


def newer(path):
    with closing(schema.open_current(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE other (x)")


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (newer, Unfit.NEWER),
        (foreign, Unfit.FOREIGN),
        (lambda path: path.write_text("notes " * 99), Unfit.FOREIGN),
    ],
)
def test_an_unfit_file_is_refused_untouched(tmp_path, make, why):
    make(path := tmp_path / "casino.db")
    before = path.read_bytes()
    with pytest.raises(UnfitDatabase) as refused:
        schema.open_current(path)
    assert (refused.value.why, path.read_bytes()) == (why, before)


@pytest.mark.parametrize(
    ("script", "applied"), [("CREATE TABLE a (x);", 1), ("CREATE TABLE a (x); OOPS;", 0)]
)
def test_a_migration_keeps_a_copy_and_is_all_or_nothing(tmp_path, monkeypatch, script, applied):
    path, present = tmp_path / "casino.db", len(schema.MIGRATIONS)
    schema.open_current(path).close()
    (tmp_path / "next.sql").write_text(script)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, tmp_path / "next.sql"])
    with suppress(sqlite3.OperationalError):
        schema.open_current(path).close()
    assert schema.version(path) == present + applied
    assert schema.version(tmp_path / f"casino.db.schema-{present}") == present
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM sqlite_schema WHERE name = 'a'").fetchone() == (applied,)
