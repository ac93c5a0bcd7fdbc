"""The database is taken from under the running bot."""

import re
import shutil
import signal
from pathlib import Path

import pytest

from tests.loopback import crowd, stored
from tests.loopback.members import members
from tests.loopback.process import BotProcess
from tests.loopback.waiting import until
from tests.process.steps import low_hand, moves, play_a_round


@pytest.fixture
async def bot(casino):
    casino.database = casino.folder / "data" / "casino.db"
    casino.environment["BLACKJACK_DATABASE"] = str(casino.database)
    await casino.start()
    return casino


def delete_the_folder(database):
    shutil.rmtree(database.parent)


def move_the_folder(database):
    database.parent.rename(database.parent.with_name("elsewhere"))


def delete_the_log(database):
    Path(f"{database}-wal").unlink()


def replace_the_file(database):
    (other := database.with_name("other")).write_text("another file")
    other.replace(database)


async def follow_the_cure(bot):
    assert await bot.status() == 78
    assert "was deleted, moved or replaced" in bot.log
    saved = Path(re.search(r"is saved in (\S+)", bot.log)[1])
    assert saved.stat().st_mode & 0o777 == 0o600
    bot.database.parent.mkdir(exist_ok=True)
    saved.replace(bot.database)
    await bot.start()
    return saved


@pytest.mark.parametrize(
    "mishap", [delete_the_folder, move_the_folder, Path.unlink, delete_the_log, replace_the_file]
)
async def test_it_stops_and_saves_everything_that_was_shown(bot, discord, ann, mishap):
    sent = []
    await crowd.play(members(discord, 3, first=10), 3, sent.append)
    hand = await ann.press(await low_hand(bot, ann), "Hit")

    mishap(bot.database)
    await follow_the_cure(bot)

    assert stored.shown_rounds(sent) and stored.lost(bot.database, sent) == []
    assert "Again" in (await ann.press(hand, "Stand")).buttons
    assert moves(bot, hand) == ["hit", "stand"]


async def test_a_stop_that_comes_before_it_has_noticed_saves_it_too(bot, ann):
    hand = await low_hand(bot, ann)
    delete_the_folder(bot.database)
    await bot.stop(signal.SIGTERM)
    await follow_the_cure(bot)
    assert "Again" in (await ann.press(hand, "Stand")).buttons


async def test_the_services_cache_takes_the_copy_if_its_folder_cannot_be_made_again(bot, ann):
    await bot.stop()
    bot.environment["CACHE_DIRECTORY"] = str(bot.folder / "cache")
    await bot.start()
    await play_a_round(ann)

    move_the_folder(bot.database)
    bot.database.parent.touch()
    await bot.status()
    bot.database.parent.unlink()

    assert (await follow_the_cure(bot)).parent == bot.folder / "cache"


async def test_a_new_database_is_made_only_on_request_and_keeps_the_old_ones_backups(bot, ann):
    async def restart_and_back_up():
        made = bot.log.count("Backed up")
        await bot.stop()
        bot.environment |= {"BLACKJACK_BACKUP_HOURS": "24", "BLACKJACK_BACKUPS_KEPT": "1"}
        await bot.start()
        await until(lambda: bot.log.count("Backed up") > made)
        bot.environment["BLACKJACK_BACKUP_HOURS"] = "0"  # or the next start may make the next one early

    await play_a_round(ann)
    await restart_and_back_up()
    (backup,) = bot.database.with_name("backups").iterdir()
    backup = backup.rename(backup.with_name("casino-auto-20200101-000000.db.gz"))
    bot.database.unlink()
    await bot.status()
    (rescued,) = backup.parent.glob("*-rescued-*")

    await bot.spawn()
    assert (await bot.status(), bot.database.exists()) == (78, False)
    assert f"restore {rescued}" in bot.log

    bot.environment["BLACKJACK_START_AFRESH"] = "true"
    await bot.start()
    await play_a_round(ann)
    await restart_and_back_up()
    assert backup.exists() and rescued.exists()


async def test_a_start_from_another_folder_is_refused_since_discord_has_the_commands(
    bot, discord, tmp_path_factory
):
    async with BotProcess(discord, tmp_path_factory.mktemp("elsewhere")) as stray:
        await stray.spawn()
        assert (await stray.status(), list(stray.folder.iterdir())) == (78, [])
    assert "has run before" in stray.log and discord.gateway.sessions == 1
