"""Hands that nobody plays."""

import time

from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import ledger, low_hand, moves, showing


def deadline(bot):
    [(due,)] = stored.query(bot.database, "SELECT due FROM timers WHERE work = 'turn'")
    return due


async def test_an_idle_hand_is_played_and_says_why_but_one_that_lost_its_message_waits(
    casino, discord, ann, bob
):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "2"
    await casino.start()
    hand, deleted = await low_hand(casino, ann), await low_hand(casino, bob)
    discord.delete(deleted)

    result = await showing(discord, hand, "Time ran out")
    await until(lambda: stored.query(casino.database, "SELECT message FROM pending") == [(None,)])

    assert "Again" in result.buttons
    assert (moves(casino, hand)[0], moves(casino, deleted)) == ("hit", [])


async def test_a_restart_gives_an_idle_hand_its_full_time_and_then_it_is_played(bot, discord, ann):
    hand = await low_hand(bot, ann)
    due = deadline(bot)
    await bot.kill()
    killed = time.time()
    await bot.start()
    await until(lambda: deadline(bot) != due)
    assert deadline(bot) >= killed + 120

    await bot.kill()
    bot.environment["BLACKJACK_IDLE_SECONDS"] = "1"
    await bot.start()
    result = await showing(discord, hand, "Time ran out")
    settled = moves(bot, hand), ledger(bot, ann)

    assert (await ann.press(hand, "Hit")).text == result.text
    assert (moves(bot, hand), ledger(bot, ann)) == settled
