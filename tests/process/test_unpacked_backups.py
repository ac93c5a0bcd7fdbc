"""A backup, or the live file, is put in the database's place by hand."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.loopback import stored
from tests.process.steps import low_hand, moves, play_a_round, state
from tests.support.in_process import command

SCHEMA_1 = Path(__file__).parents[1] / "fixtures" / "schema-1.db"


def host_runs(bot, *words):
    done = command(bot.folder, *words, BLACKJACK_DATABASE=str(bot.database))
    assert done.returncode == 0, done.stderr


def unpack(bot):
    bot.database.write_bytes(gzip.decompress((bot.folder / "saved.gz").read_bytes()))


def unused_secrets(bot):
    return set(stored.query(bot.database, "SELECT secret FROM wallets WHERE secret NOT NULL"))


@pytest.mark.parametrize("ending", ["stop", "kill"])
async def test_an_unpacked_backup_deals_from_no_secret_that_it_held(bot, ann, bob, ending):
    await play_a_round(ann)
    hand = await low_hand(bot, bob)
    host_runs(bot, "backup", "saved.gz")
    secrets = unused_secrets(bot)
    await play_a_round(ann)
    await getattr(bot, ending)()  # a kill leaves a log that does not belong to the backup

    unpack(bot)
    await bot.start()

    assert secrets and not secrets & unused_secrets(bot)
    # Its last move may be a hit, since a hand of 21 ends by itself.
    assert (state(bot, bob), moves(bot, hand)[0]) == ("finished", "hit")
    assert stored.query(bot.database, "SELECT count(*) FROM rounds") == [(2,)]
    await bot.logs("1 round played out or closed")

    # From then on it is the live database.
    await play_a_round(bob)  # or his own seed would first be shown the new commitment
    hand = await low_hand(bot, bob)
    await bot.kill()
    await bot.start()
    assert moves(bot, hand) == []


async def test_a_restored_backup_is_not_restored_again_at_the_start(bot, ann):
    await play_a_round(ann)
    await bot.stop()
    host_runs(bot, "backup", "saved.gz")
    host_runs(bot, "restore", "saved.gz")
    await bot.start()
    assert "is a backup" not in bot.log


async def test_a_live_file_that_was_backed_up_and_moved_is_no_backup(bot, ann):
    hand = await low_hand(bot, ann)
    host_runs(bot, "backup", "saved.gz")
    await bot.kill()
    for part in list(bot.folder.glob("casino.db*")):
        shutil.copy(part, part.with_name(f"moved-{part.name}"))
    bot.database = bot.folder / "moved-casino.db"
    bot.environment["BLACKJACK_DATABASE"] = str(bot.database)

    await bot.start()

    await ann.press(hand, "Hit")
    assert moves(bot, hand) == ["hit"]


async def test_the_copy_from_before_a_migration_is_a_backup(casino):
    shutil.copy(SCHEMA_1, casino.database)
    secrets = unused_secrets(casino)
    await casino.start()
    assert "is a backup" not in casino.log
    await casino.stop()

    Path(f"{casino.database}.schema-1").replace(casino.database)
    await casino.start()

    await casino.logs("treated as restored")
    assert secrets and not secrets & unused_secrets(casino)


async def test_an_unpacked_backup_with_wrong_books_is_refused(unstarted, ann):
    await unstarted.start()
    await play_a_round(ann)
    host_runs(unstarted, "backup", "saved.gz")
    await unstarted.stop()
    unpack(unstarted)
    with closing(sqlite3.connect(unstarted.database)) as db, db:
        db.execute("UPDATE wallets SET balance = 7")

    await unstarted.spawn()

    assert await unstarted.status() == 78 and "--despite-books" in unstarted.log
