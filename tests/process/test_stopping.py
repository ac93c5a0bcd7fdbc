"""The process ends under load, politely or not."""

import asyncio

from tests.loopback import crowd, stored
from tests.loopback.members import members
from tests.loopback.waiting import until
from tests.process.steps import low_hand


async def test_sigterm_answers_every_move_that_it_stored_and_exits_0(bot, discord):
    async with crowd.playing(members(discord, 30, first=100)) as sent:
        await until(lambda: len(sent) > 200)
        slow = discord.hold("answer", times=1)
        await until(lambda: slow.met)
        stopping = asyncio.create_task(bot.stop())
        await until(lambda: any(each.result and "I am restarting" in each.result.text for each in sent[-60:]))
        assert not stopping.done()
        slow.release()
        assert await stopping == 0

    answered = stored.shown_rounds(sent)
    seats = stored.query(bot.database, "SELECT moves FROM seats")
    assert len(answered) == len(seats) + sum(len(moves.split()) for (moves,) in seats)
    assert stored.lost(bot.database, sent) == []
    await bot.start()


async def test_kill_9_loses_no_answered_press(bot, discord):
    async with crowd.playing(members(discord, 30)) as sent:
        await until(lambda: len(sent) > 300)
        await bot.kill()
    await bot.start()

    assert len(stored.shown_rounds(sent)) > 250
    assert stored.lost(bot.database, sent) == []


async def test_old_buttons_work_after_kill_9_and_an_older_file_is_seen_to_lack_them(bot, ann, bob, tmp_path):
    hand, older = await low_hand(bot, ann), tmp_path / "older.db"
    stored.query(bot.database, "VACUUM INTO ?", str(older))
    await bot.kill()
    await bot.start()

    sent = [await ann.send_press(hand, "Hit"), await bob.send_command("blackjack bet", amount="10")]
    for each in sent:
        await each.shown()

    assert stored.lost(bot.database, sent) == []
    assert [reason for _, reason in stored.lost(older, sent)] == ["no such move", "no such round"]
