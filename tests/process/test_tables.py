"""Shared tables, when the process dies or the edits are held up."""

import time

from tests.loopback import stored
from tests.loopback.faults import Error
from tests.loopback.members import members
from tests.loopback.waiting import until
from tests.process.steps import (
    ACE,
    LOW,
    MIDDLE,
    join_to_deal,
    ledger,
    lobby_of_two,
    moves,
    offering,
    press_unanswered,
    showing,
    think,
)


async def crash(bot, table):
    """Kill the bot and start it. The round must be as it was, and whoever is awaited gets a full turn."""

    def deadline():
        return stored.query(bot.database, "SELECT due FROM timers WHERE work = 'turn'")[0][0]

    before, due = stored.game(bot.database, table), deadline()
    await bot.kill()
    killed = time.time()
    await bot.start()
    await until(lambda: deadline() != due)
    after = stored.game(bot.database, table)
    assert (after.row, after.round.seats, after.users) == (before.row, before.round.seats, before.users)
    assert deadline() >= killed + 20


async def test_a_table_outlasts_kill_9_in_the_lobby_at_insurance_in_play_and_between_rounds(
    bot, discord, ann, bob
):
    lobby = await ann.command("blackjack table", amount="50")
    await bot.kill()
    await bot.start()
    await ann.press(await showing(discord, lobby, "Take your seats again"), "Join")
    await join_to_deal(bot, bob, lobby, f"{LOW} {LOW} {ACE} {LOW} {LOW} {MIDDLE}")

    await ann.send_press(lobby, "Deal")
    insurance = await showing(discord, lobby, "Insurance?")
    await ann.send_press(insurance, "Insure")
    await until(lambda: moves(bot, lobby))
    await crash(bot, lobby)

    await bob.send_press(insurance, "Decline")
    anns_turn = await offering(discord, lobby, "Stand")
    never_lands = discord.hold("edit", times=1)
    await press_unanswered(discord, ann, anns_turn, "Stand")
    await until(lambda: never_lands.met and "stand" in moves(bot, lobby))
    await crash(bot, lobby)

    await until(lambda: discord.now(lobby).buttons["Stand"] != anns_turn.buttons["Stand"])
    await bob.send_press(discord.now(lobby), "Stand")
    result = await offering(discord, lobby, "Again")
    assert [moves(bot, lobby, seat) for seat in (0, 1)] == [["insure", "stand"], ["decline", "stand"]]
    assert (
        ledger(bot, ann)[:5] == ["start", "bet", "refund", "bet", "insure"]
        and ledger(bot, bob).count("bet") == 1
    )

    await think()
    await ann.send_press(result, "Again")
    await showing(discord, lobby, "✅")
    await bot.kill()
    await bot.start()
    await until(lambda: "✅" not in discord.now(lobby).text)
    assert ledger(bot, ann)[-2:] == ["bet", "refund"]
    for player in (ann, bob):
        await player.send_press(discord.now(lobby), "Again")
    await until(lambda: stored.query(bot.database, "SELECT 1 FROM rounds WHERE follows AND state != 'lobby'"))
    assert [each.id for each in discord.rest.messages.values() if not each.private] == [lobby.id]


async def test_a_table_that_is_moved_during_a_press_stays_there_after_a_kill(bot, discord, ann, bob, cat):
    old = await lobby_of_two(bot, ann, bob)
    await ann.send_press(old, "Deal")
    dealt = await offering(discord, old, "Stand")
    await think()
    discord.slow_down()
    moved = await cat.command("blackjack table")
    await ann.send_press(dealt, "Stand")
    await showing(discord, moved, "✅ **Guest1**")
    await until(lambda: old.id not in discord.rest.messages)
    discord.slow_down(0, 0)

    await crash(bot, moved)
    await press_unanswered(discord, bob, discord.now(moved), "Stand")
    await showing(discord, moved, "After 1 round")


async def test_a_burst_behind_a_slow_edit_is_drawn_in_one_more_edit(bot, discord):
    opener, first, *others = members(discord, 7)
    lobby = await opener.command("blackjack table", amount="50")
    await think()
    lobby = discord.now(lobby)  # a bot that has just started draws every open round again
    slow, edits = discord.hold("answer", times=1), discord.hold("edit")
    await first.send_press(lobby, "Join")
    await until(lambda: slow.met)

    for join in [await each.send_press(lobby, "Join") for each in others]:
        await join.answered()
    await until(lambda: len(stored.game(bot.database, lobby).players) == 7)
    assert not edits.met, "a second edit in flight could overtake the first"
    edits.release()
    slow.release()
    await showing(discord, lobby, "The table is full")

    assert await bot.stop() == 0  # which sends any edit that is still due
    assert "The table is full" in discord.now(lobby).text
    assert discord.now(lobby).edits - lobby.edits == 2
    await bot.start()


async def test_a_slow_edit_cannot_land_on_top_of_the_next_round(bot, discord, ann, bob):
    lobby = await ann.command("blackjack table", amount="50")
    await join_to_deal(bot, bob, lobby, f"{LOW} {LOW} {MIDDLE}")
    await ann.send_press(lobby, "Deal")
    dealt = await offering(discord, lobby, "Stand")

    slow = discord.hold("edit", times=1)
    await press_unanswered(discord, ann, dealt, "Stand")
    await until(lambda: slow.met)
    assert (await (await bob.send_press(dealt, "Stand")).answered()).acknowledged_first
    slow.release()

    await showing(discord, lobby, "After 1 round")
    assert await bot.stop() == 0  # which sends any edit that is still due
    assert "After 1 round" in discord.now(lobby).text
    await bot.start()


async def test_a_table_is_painted_through_429_and_500(bot, discord, ann, bob):
    lobby = await ann.command("blackjack table", amount="50")
    faults = discord.refuse("edit", Error.SERVER_ERROR), discord.refuse("edit", Error.RATE_LIMITED, times=5)

    await press_unanswered(discord, bob, lobby, "Join")

    await showing(discord, lobby, "Guest2")
    assert [fault.met for fault in faults] == [1, 5]
