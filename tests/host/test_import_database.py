"""Other bots' databases, through the host's command."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.host.lock import instance_lock
from bot.store import foreign
from tests.support.club import ANN, BOB, SERVER

A, B = ANN.user, BOB.user
USERS = f"CREATE TABLE users (user_id, balance); INSERT INTO users VALUES ({A}, 4321), ('{B}', '7');"
ENDLESS = (
    f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT {A} AS id, max(i) AS chips FROM n"
)
LARGE_MAP = json.dumps({A: 4321, "about": "x" * 99_000, B: 7})


def made(host, script):
    with closing(sqlite3.connect(path := host.folder / "old bot?.db")) as db:
        db.executescript(script)
    return path


def imported(host, path):
    result = host.run("import", path, "--server", SERVER, "--apply")
    assert result.exit_code == 0, result.output
    return dict(line.split(",")[1:] for line in host.balances().splitlines()[1:])


def refusal(host, path):
    before, result = host.files(), host.run("import", path, "--server", SERVER, "--apply")
    assert (result.exit_code, host.files()) == (2, before)
    assert result.stderr.strip().isprintable()
    return result.stderr


SAME = {
    "Nadeko": f"""
        CREATE TABLE DiscordUser (Id INTEGER PRIMARY KEY, UserId, TotalXp, CurrencyAmount);
        CREATE TABLE BankUsers (Id INTEGER PRIMARY KEY, UserId, Balance);
        CREATE TABLE CurrencyTransactions (UserId, Amount);
        INSERT INTO DiscordUser VALUES (1, {A}, 9, 321), (2, {B}, 9, 7);
        INSERT INTO BankUsers VALUES (1, {A}, 4000);
        INSERT INTO CurrencyTransactions VALUES ({A}, 5), ({A}, 6);
    """,
    "quick.db": f"""
        CREATE TABLE json (ID TEXT, json TEXT);
        INSERT INTO json VALUES ('money_{SERVER}_{A}', '321'), ('money_{SERVER + 1}_{A}', '5'),
            ('bank_{SERVER}_{A}', '"4000"'), ('money_{B}', '7'), ('afk_{B}', 'not JSON'), (NULL, x'00');
    """,
    "quick.db, encoded twice in a table of its own": f"""
        CREATE TABLE economy (ID, json);
        INSERT INTO economy VALUES ('{A}', '"{{\\"balance\\": 4321}}"'), ('{B}', '{{"balance": 7}}');
    """,
    "quick.db, all under one key": f"""
        CREATE TABLE json (ID, json); INSERT INTO json VALUES ('money', '{LARGE_MAP}');
    """,
    "one of two tables renamed": f"""
        {USERS} CREATE TABLE loans (user, amount); INSERT INTO loans VALUES ({A}, 1);
        ALTER TABLE users RENAME balance TO chips;
    """,
    "odd names": f"""
        CREATE TABLE "a""; DROP" ("Guild ID", "User ID", [wallet], `bank`);
        INSERT INTO "a""; DROP" VALUES ({SERVER}, {A}, 320.5, 4000.5),
            ({SERVER}, {B}, 7, NULL), ({B}, {A}, 1, 1);
    """,
    "a view that never ends": f"{USERS} CREATE VIEW wallets AS {ENDLESS};",
    "a trigger": f"{USERS} CREATE TRIGGER t AFTER UPDATE ON users BEGIN DELETE FROM users; END;",
    "a virtual table": f"""
        {USERS} PRAGMA writable_schema = ON; INSERT INTO sqlite_schema
        VALUES ('table', 'v', 'v', 0, 'CREATE VIRTUAL TABLE v USING unknown(id, chips)');
    """,
    "a generated column": f"{USERS} ALTER TABLE users ADD COLUMN chips AS (balance * 2);",
    "large values that are not needed": f"""
        {USERS} ALTER TABLE users ADD COLUMN about; ALTER TABLE users ADD COLUMN account;
        UPDATE users SET about = hex(zeroblob(99000)), account = zeroblob(99000);
    """,
    "UTF-16": f"PRAGMA encoding = 'UTF-16'; {USERS}",
    "a closed write-ahead log": f"PRAGMA journal_mode = WAL; {USERS}",
}


@pytest.mark.parametrize("case", SAME)
def test_databases_that_mean_the_same(host, case):
    path = made(host, SAME[case])
    before = host.files()
    assert "The amounts come from" in host.run("import", path, "--server", SERVER).stdout
    assert (host.files(), list(host.folder.iterdir())) == (before, [path])
    assert imported(host, path) == {str(A): "4321", str(B): "7"}


def test_balances_that_are_still_in_the_log_are_read_and_nothing_is_left_beside_it(host, tmp_path_factory):
    with closing(sqlite3.connect(live := tmp_path_factory.mktemp("live") / "old.db")) as db:
        db.executescript(f"{USERS} PRAGMA journal_mode = WAL; UPDATE users SET balance = 9;")
        for name in ("old.db", "old.db-wal"):
            (host.folder / name).write_bytes(live.with_name(name).read_bytes())
    assert imported(host, host.folder / "old.db") == {str(A): "9", str(B): "9"}
    assert sorted(path.name for path in host.folder.iterdir()) == ["data", "old.db", "old.db-wal"]


REFUSED = {
    "two tables": (
        f"{USERS} CREATE TABLE loans (user, amount); INSERT INTO loans VALUES ({A}, 1);",
        '"users.balance" and "loans.amount"',
    ),
    "unknown names": (
        f"CREATE TABLE t (who, xp, gems); INSERT INTO t VALUES ({A}, 1, 2);",
        '"t.xp" and "t.gems"',
    ),
    "a bank beside an unknown name": (
        f"CREATE TABLE t (user_id, pocket, bank); INSERT INTO t VALUES ({A}, 1, 2);",
        '"t.bank" and "t.pocket"',
    ),
    "only a view": (f"CREATE VIEW users AS {ENDLESS};", "holds no balances"),
    "a huge amount": (f"{USERS} UPDATE users SET balance = hex(zeroblob(99000));", "far too long"),
    "bytes for an amount": (
        f"{USERS} UPDATE users SET balance = CAST(x'ff1b' AS TEXT) WHERE rowid = 2",
        "not an amount",
    ),
    "rounded ids": (f"{USERS} UPDATE users SET user_id = user_id * 1.0 + rowid * 4096;", "looks rounded"),
    "a view whose entry says table": (
        f"""
        CREATE VIEW "\x1b[2J" AS {ENDLESS};
        PRAGMA writable_schema = ON; UPDATE sqlite_schema SET type = 'table';
        """,
        "damaged",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause(host, case):
    script, cause = REFUSED[case]
    assert cause in refusal(host, made(host, script))


def test_a_file_that_is_cut_short(host):
    (path := made(host, USERS)).write_bytes(path.read_bytes()[:4200])
    assert "cut short" in refusal(host, path)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("PATIENCE_SECONDS", "took over"), ("MAX_BYTES", "larger than"), ("MAX_TABLES", "more than 0 tables")],
)
def test_limits(host, monkeypatch, limit, cause):
    monkeypatch.setattr(foreign, limit, 0)
    assert cause in refusal(host, made(host, USERS))


def test_half_a_transaction_is_not_read(host):
    with closing(sqlite3.connect(path := made(host, USERS))) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE users SET balance = zeroblob(500000);")
        assert "middle of a change" in refusal(host, path)


def test_a_file_that_changes_while_it_is_read_is_refused(host):
    with pytest.raises(foreign.Unreadable, match="middle of a change"), foreign.opened(made(host, USERS)):
        made(host, "CREATE TABLE more (rows)")


def test_our_own_database_is_refused_even_while_the_bot_runs(host):
    host.daily(ANN)
    with instance_lock(host.database):
        assert "blackjack-bot's own" in refusal(host, host.database)
