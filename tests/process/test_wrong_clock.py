"""The host's clock is wrong, or is set while rounds are open."""

import re
import time

from tests.loopback import stored
from tests.loopback.waiting import until
from tests.process.steps import (
    MINUTE,
    YEAR,
    import_balances,
    ledger,
    lobby_of_two,
    low_hand,
    offering,
    send_action,
    state,
    time_left,
)

DAY = 86_400


async def take_a_break(player):
    await (await send_action(player, await player.command("chips break", length="day"), "break")).shown()


async def test_a_daily_is_dated_by_discords_clock(casino, ann):
    casino.set_clock(YEAR)
    await casino.start()
    first_day = time.time() // DAY

    await ann.command("chips daily")

    [(day,)] = stored.query(casino.database, "SELECT daily_day FROM wallets")
    assert first_day <= day <= time.time() // DAY
    assert ledger(casino, ann) == ["start", "daily"]


async def test_a_break_is_neither_ended_nor_lengthened_by_the_hosts_clock(bot, ann, bob):
    await take_a_break(ann)
    assert await bot.stop() == 0
    bot.set_clock(YEAR)
    await bot.start()  # which sweeps
    await bot.logs("is running")

    await take_a_break(bob)
    await ann.command("blackjack bet", amount="10")

    assert "bet" not in ledger(bot, ann)
    ends = stored.query(bot.database, "SELECT break_until FROM restrictions")
    assert len(ends) == 2 and all(end <= time.time() + DAY for (end,) in ends)


async def test_a_turn_begun_a_year_ahead_lasts_no_longer_once_the_clock_is_right(casino, ann):
    casino.set_clock(YEAR)
    await casino.start()
    await low_hand(casino, ann)
    await until(lambda: time_left(casino) < YEAR + 120)

    casino.set_clock(0)

    await until(lambda: time_left(casino) <= 120)
    assert state(casino, ann) == "open"


async def test_a_clock_that_jumps_ahead_times_nobody_out(casino, ann):
    casino.set_clock(0)
    await casino.start()
    await low_hand(casino, ann)
    await until(lambda: time_left(casino) < 120)

    casino.set_clock(YEAR)

    await until(lambda: state(casino, ann) != "open" or time_left(casino) > YEAR)
    assert state(casino, ann) == "open"


async def test_a_board_that_is_acknowledged_first_is_still_corrected(bot, discord, ann, bob, manager):
    await import_balances(discord, manager, {bob.user: 5000})  # a wallet with no name
    assert await bot.stop() == 0
    bot.set_clock(MINUTE)
    await bot.start()

    board = await ann.command("chips top")

    await until(lambda: "Someone" not in discord.now(board).text)
    assert not board.private


async def test_a_tables_countdown_promises_no_more_time_than_there_is(casino, discord, ann, bob):
    casino.set_clock(5 * MINUTE)
    await casino.start()
    lobby = await lobby_of_two(casino, ann, bob)

    await ann.send_press(lobby, "Deal")

    table = await offering(discord, lobby, "Stand")
    [ends] = set(re.findall(r"<t:(\d+):R>", table.text))
    assert int(ends) < time.time() + MINUTE
