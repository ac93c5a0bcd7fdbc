"""Ways to gain or lose that no audit would show."""

import re

import pytest

from tests.loopback import stored
from tests.loopback.faults import Drop, Error
from tests.loopback.waiting import until
from tests.process.steps import (
    balance,
    import_balances,
    ledger,
    lobby_of_two,
    low_hand,
    offering,
    send_action,
    state,
)

TEN, SEVEN = "TJQK", "7"


async def hand_of_twenty(bot, player, amount):
    """Against the dealer's 17, so standing is best and wins."""
    await player.command("chips balance")
    [(secret,)] = stored.query(bot.database, "SELECT secret FROM wallets WHERE user = ?", player.user)
    seed = stored.seed_dealing(secret, f"{TEN} {SEVEN} {TEN} {TEN}")
    return await player.command("blackjack bet", amount=amount, seed=seed)


def old_balance(discord, player):
    return float(re.search(rf",{player.user},([\d.]+)", discord.rest.last_file.decode())[1])


async def test_a_hand_carries_no_chips_through_a_reset(bot, discord, ann, manager):
    await import_balances(discord, manager, {ann.user: 1_001_000})
    hand = await hand_of_twenty(bot, ann, "all")
    preview = await manager.command("casino reset")

    await (await send_action(manager, preview, "reset")).shown()
    await ann.press(hand, "Surrender")

    assert balance(bot, ann) == 1000
    assert old_balance(discord, ann) == 2_002_000
    assert "1,001,000" in preview.text


async def test_an_import_plays_out_the_rounds_of_those_it_lists_and_no_others(
    bot, discord, ann, bob, cat, manager
):
    lobby = await lobby_of_two(bot, ann, bob)
    await ann.send_press(lobby, "Deal")
    await offering(discord, lobby, "Stand")
    await low_hand(bot, cat)

    preview, _ = await import_balances(discord, manager, {bob.user: 7})

    assert (state(bot, bob), state(bot, cat), balance(bot, bob)) == ("finished", "open", 7)
    assert re.search(r"\b70\b", preview.text), "both stakes at the table"
    await offering(discord, lobby, "Again")


async def test_an_import_gives_a_deleted_player_no_second_daily(bot, discord, ann, manager):
    await ann.command("chips daily")
    question = await (await send_action(ann, await ann.command("chips data"), "askdelete")).shown()
    await (await send_action(ann, question, "delete")).shown()
    await import_balances(discord, manager, {ann.user: 1500})

    await ann.command("chips daily")

    assert ledger(bot, ann) == ["import"]


async def graded_moves(bot):
    """Those made without a hint, once every seat is graded."""
    await until(lambda: not stored.query(bot.database, "SELECT * FROM seats WHERE ungraded"))
    return stored.query(bot.database, "SELECT moves FROM stats")[0][0]


async def test_a_hinted_move_counts_as_missed_on_the_accuracy_board(casino, ann):
    casino.shorten(("bot.store.stats:RANKED_MOVES", 1))
    await casino.start()
    await ann.press(await hand_of_twenty(casino, ann, "10"), "Stand")
    hand = await hand_of_twenty(casino, ann, "10")

    await ann.press(hand, "Hint")
    await ann.press(hand, "Stand")

    assert await graded_moves(casino) == 1
    assert stored.query(casino.database, "SELECT accuracy FROM stats") == [(0.5,)]


@pytest.mark.parametrize("moved_meanwhile", [False, True])
async def test_a_hint_that_never_arrives_counts_as_no_hint(bot, discord, ann, moved_meanwhile):
    await ann.command("blackjack rules")  # waits for the coach
    hand = await hand_of_twenty(bot, ann, "10")
    lost = discord.hold("answer", times=1)
    await ann.send_press(hand, "Hint")
    await until(lambda: lost.met)
    if moved_meanwhile:
        await ann.press(hand, "Stand")

    lost.error = Error.UNKNOWN_INTERACTION
    lost.release()
    await bot.logs("10062")
    if not moved_meanwhile:
        await ann.press(hand, "Stand")

    assert await graded_moves(bot) == 1
    assert stored.query(bot.database, "SELECT moves FROM seats") == [("stand",)]


async def test_a_hint_that_arrives_counts_though_its_reply_is_lost(bot, discord, ann):
    await ann.command("blackjack rules")
    hand = await hand_of_twenty(bot, ann, "10")
    discord.refuse("answer", Drop.REPLY)

    await ann.press(hand, "Hint")
    await until(lambda: discord.rest.repeated_answers)
    await ann.press(hand, "Stand")

    assert await bot.stop() == 0  # so that the hint is done with
    await bot.start()
    assert await graded_moves(bot) == 0
