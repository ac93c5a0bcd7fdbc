"""Other bots' databases, through the host's command."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.files.types import BadFile, Problem
from bot.host import foreign_balances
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


def imported(host, path, *options):
    result = host.run("import", path, "--server", SERVER, "--apply", *options)
    assert result.exit_code == 0, result.output
    return dict(line.split(",")[1:] for line in host.balances().splitlines()[1:])


def refusal(host, path):
    before, result = host.files(), host.run("import", path, "--server", SERVER, "--apply")
    assert (result.exit_code, host.files()) == (2, before)
    assert result.stderr.replace("\n", "").isprintable()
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
    "a bank that is empty in most rows": f"""
        CREATE TABLE users (guild_id, user_id, wallet, bank);
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000)
        INSERT INTO users SELECT {SERVER + 1}, {A} + i, 5, NULL FROM n;
        INSERT INTO users VALUES ({SERVER}, {A}, 321, 4000), ({SERVER}, {B}, 7, NULL);
    """,
    "beside items and gifts": f"""
        {USERS} CREATE TABLE items (user_id, amount); INSERT INTO items VALUES ({A}, 2), ({A}, 3);
        CREATE TABLE gifts (giver, taker, coins); INSERT INTO gifts VALUES ({A}, {B}, 5);
    """,
    "UTF-16": f"PRAGMA encoding = 'UTF-16'; {USERS}",
    "a closed write-ahead log": f"PRAGMA journal_mode = WAL; {USERS}",
}


def chips(path, *named):
    rows = json.loads(foreign_balances.read(path, SERVER, named).rows)
    return {int(user): amount / 100 for user, amount in rows.items()}


@pytest.mark.parametrize("case", SAME)
def test_databases_that_mean_the_same(host, case):
    path = made(host, SAME[case])
    before = host.files()
    assert chips(path) == {A: 4321, B: 7}
    assert (host.files(), list(host.folder.iterdir())) == (before, [path])


ITEMS = f"""
    CREATE TABLE items (user_id, item, amount); INSERT INTO items VALUES ({A}, 'sword', 2);
    CREATE TABLE shop (item, price); INSERT INTO shop VALUES ('sword', 90);
    CREATE TABLE users (user_id, emeralds, xp); INSERT INTO users VALUES ({A}, 4321, 40), ({B}, 7, 3);
"""


def test_a_table_of_items_is_no_balance_and_the_host_names_the_right_column(host):
    path = made(host, ITEMS)
    assert re.search(r"items\.amount +2 .*users\.emeralds +4321 .*--field NAME", refusal(host, path), re.S)

    preview = host.run("import", path, "--server", SERVER, "--field", "emeralds").stdout
    assert re.search(
        r"not counted:.*items\.amount .*users\.xp .*shop\.price +90 \(no user id\)", preview, re.S
    )
    assert imported(host, path, "--field", "users.emeralds", "--field", "xp") == {
        str(A): "4361",
        str(B): "10",
    }


def test_a_bare_value_is_named_after_its_table(host):
    script = f"""
        CREATE TABLE json (ID, json); INSERT INTO json VALUES ('{A}', '321'), ('{B}', '7');
        CREATE TABLE bank (ID, json); INSERT INTO bank VALUES ('{A}', '4000');
    """
    assert re.search("bank +4000 .*json +321", refusal(host, path := made(host, script)), re.S)
    assert chips(path, "json", "bank") == {A: 4321, B: 7}


def test_a_column_of_two_tables_needs_its_table(host):
    path = made(host, f"{USERS} CREATE TABLE loans (user, balance); INSERT INTO loans VALUES ({A}, 1);")
    with pytest.raises(BadFile) as caught:
        chips(path, "balance")
    assert caught.value.problem is Problem.UNKNOWN_FIELD
    assert chips(path, "loans.balance") == {A: 1}


@pytest.mark.parametrize("server", [12345, 0, 2**63])
def test_a_number_that_cannot_be_a_servers_id_is_refused(host, server):
    result = host.run("import", path := made(host, USERS), "--server", server, "--apply")
    assert (result.exit_code, list(host.folder.iterdir())) == (2, [path])
    assert "cannot be a server's id" in result.stderr


def test_balances_that_are_still_in_the_log_are_read_and_nothing_is_left_beside_it(host, tmp_path_factory):
    with closing(sqlite3.connect(live := tmp_path_factory.mktemp("live") / "old.db")) as db:
        db.executescript(f"{USERS} PRAGMA journal_mode = WAL; UPDATE users SET balance = 9;")
        for name in ("old.db", "old.db-wal"):
            (host.folder / name).write_bytes(live.with_name(name).read_bytes())
    assert imported(host, host.folder / "old.db") == {str(A): "9", str(B): "9"}
    assert sorted(path.name for path in host.folder.iterdir()) == ["data", "old.db", "old.db-wal"]


REFUSED = {
    "two tables": (
        f"{USERS} CREATE TABLE loans (user, coins); INSERT INTO loans VALUES ({A}, 1);",
        "loans.coins",
    ),
    "unknown names": (
        f"CREATE TABLE t (who, xp, gems); INSERT INTO t VALUES ({A}, 1, 2);",
        "t.gems",
    ),
    "a bank beside an unknown name": (
        f"CREATE TABLE t (user_id, pocket, bank); INSERT INTO t VALUES ({A}, 1, 2);",
        "t.pocket",
    ),
    "only a view": (f"CREATE VIEW users AS {ENDLESS};", "holds no balances"),
    "a huge amount": (f"{USERS} UPDATE users SET balance = hex(zeroblob(99000));", "not an amount"),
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
    with pytest.raises(foreign.BadDatabase, match=cause):
        chips(made(host, USERS))


def test_half_a_transaction_is_not_read(host):
    with closing(sqlite3.connect(path := made(host, USERS))) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE users SET balance = zeroblob(500000);")
        assert "middle of a change" in refusal(host, path)


def test_a_file_that_changes_while_it_is_read_is_refused(host):
    with pytest.raises(foreign.BadDatabase, match="middle of a change"), foreign.opened(made(host, USERS)):
        made(host, "CREATE TABLE more (rows)")


def test_our_own_database_is_refused_even_while_the_bot_runs(host):
    host.daily(ANN)
    with instance_lock(host.database):
        assert "blackjack-bot's own" in refusal(host, host.database)
