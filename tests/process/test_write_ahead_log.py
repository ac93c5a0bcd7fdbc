"""What the write-ahead log keeps, and how far it grows."""

import subprocess
from contextlib import closing, contextmanager

import pytest

from bot.casino.play import solo
from bot.casino.transaction import House
from bot.store import records, schema
from bot.store.connection import empty_log, open_reader, snapshot
from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import play_a_round
from tests.support.club import ANN, Club
from tests.support.shell import PROGRAM, clean_environment, command


async def stored_name(bot, player):
    await play_a_round(player)
    [(name,)] = stored.query(bot.database, "SELECT name FROM wallets WHERE user = ?", player.user)
    assert holding(bot, name)
    return name


def holding(bot, name):
    """Read by another process, as closing the file here would drop the locks of this one's readers."""
    files = bot.folder.glob(f"{bot.database.name}*")
    return subprocess.run(["grep", "-lF", name, *files], capture_output=True, text=True).stdout.split()


async def delete_data(player):
    question = await player.press(await player.command("chips data"), "Delete…")
    assert "is deleted" in (await player.press(question, "Delete")).text


@contextmanager
def long_read(bot):
    with closing(open_reader(bot.database)) as db, snapshot(db):
        db.execute("SELECT * FROM wallets").fetchall()
        yield


async def test_a_deleted_name_is_in_no_file(bot, ann):
    name = await stored_name(bot, ann)
    await delete_data(ann)
    await until(lambda: not holding(bot, name))


async def test_a_reader_puts_off_the_erasing_but_not_play(bot, ann, bob):
    name = await stored_name(bot, ann)
    with long_read(bot):
        await delete_data(ann)
        await play_a_round(bob)
        assert holding(bot, name)
    await until(lambda: not holding(bot, name))


async def test_erasing_that_a_kill_prevented_is_done_at_the_next_start(bot, ann):
    name = await stored_name(bot, ann)
    with long_read(bot):
        await delete_data(ann)
        await bot.kill()
    assert holding(bot, name)
    await bot.start()
    assert not holding(bot, name)


@pytest.mark.parametrize("what", ["rounds", "balances"])
def test_a_paused_export_does_not_hold_the_log(tmp_path, what):
    (tmp_path / "data").mkdir()
    with closing(schema.open_current(tmp_path / "data" / "blackjack.db")) as db:
        db.execute("PRAGMA synchronous = OFF")
        club = Club(db, House())

        def play():
            view = club.do(ANN, solo.bet, "1")
            while not view.game.round.finished:
                view = club.press(ANN, view, view.game.round.legal_moves(0)[1])

        # Either export is then far more than a pipe holds.
        for _ in range(3 * records.PAGE + 1):
            play()
        db.executemany("INSERT INTO wallets (server, user) VALUES (1, ?)", zip(range(10**17, 10**17 + 9000)))
        whole = command(tmp_path, "export", what).stdout
        assert len(set(whole.splitlines())) == {"rounds": 3 * records.PAGE + 1, "balances": 9002}[what]

        with subprocess.Popen(
            [PROGRAM, "export", what],
            cwd=tmp_path,
            env=clean_environment(),
            stdout=subprocess.PIPE,
            text=True,
        ) as export:
            first = export.stdout.readline() + export.stdout.readline()  # past the header
            play()
            emptied, still_running = empty_log(db), export.poll() is None
            assert first + export.stdout.read() == whole
    assert (emptied, still_running, export.returncode) == (True, True, 0)
