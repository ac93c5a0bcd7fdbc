"""An ordinary day."""

from tests.loopback import crowd, stored
from tests.loopback.members import members
from tests.process.steps import ledger, low_hand, play_a_round, showing


async def test_ordinary_play_logs_nothing(bot, discord, ann, bob):
    await bot.logs("The clocks are running")
    started = bot.log

    await crowd.play(members(discord, 10, first=100), 20)
    hand = await low_hand(bot, ann)
    await bob.press(hand, "Hit")
    for label in ("Hint", "Stand", "Stand"):
        await ann.press(hand, label)
    for path in ("chips daily", "chips daily", "chips top", "blackjack history", "blackjack help"):
        await ann.command(path)
    await bob.command("blackjack bet", amount="lots")
    lobby = await bob.command("blackjack table", amount="10")
    await bob.send_press(lobby, "Leave")
    await showing(discord, lobby, "Table closed")
    await bot.stop()

    since = bot.log.removeprefix(started).splitlines()
    assert len(since) == 1 and since[0].endswith("Stopped")
    await bot.start()


async def test_a_user_past_the_limit_is_slowed_down_at_no_cost_to_the_database_or_others(casino, ann, bob):
    casino.environment["BLACKJACK_ACTIONS_PER_MINUTE"] = "4"
    await casino.start()
    for _ in range(4):
        assert "Slow down" not in (await ann.command("blackjack help")).text

    refusals = [await ann.command("blackjack bet", amount="10") for _ in range(10)]

    assert all(each.private and "Slow down" in each.text for each in refusals)
    assert stored.query(casino.database, "SELECT * FROM wallets") == []
    await play_a_round(bob)
    assert "bet" in ledger(casino, bob)
