"""For a while, nobody can press: the gateway is down, the disk is full, the host is banned or stopped."""

import time

import pytest

from tests.loopback import disk, stored
from tests.loopback.faults import Ban, Error, GlobalLimit
from tests.loopback.waiting import until
from tests.process.steps import (
    LOBBY_TIME,
    MINUTE,
    REQUEST_PATIENCE,
    import_balances,
    ledger,
    lobby_of_two,
    low_hand,
    low_seed,
    offering,
    press_unanswered,
    state,
    time_left,
)

IDLE = 2
QUIET_TIME = "bot.chat.timekeeper:QUIET_SECONDS"
HEARTBEAT_PATIENCE = "bot.chat.timekeeper:HEARTBEAT_PATIENCE_SECONDS"


async def hand_about_to_be_shown(bot, discord, player):
    """The bet, and what holds back its answer. Its clock cannot run out before the test is ready."""
    seed = await low_seed(bot, player)
    held = discord.hold("answer", times=1)
    bet = await player.send_command("blackjack bet", amount="50", seed=seed)
    await until(lambda: held.met and state(bot, player))
    return bet, held


async def gets_its_full_time(bot, player, since):
    await until(lambda: state(bot, player) == "finished")
    assert time.time() >= since + IDLE


@pytest.mark.parametrize("closed", [True, False], ids=["closed", "silent"])
async def test_clocks_stop_while_the_gateway_is_down(casino, discord, ann, closed):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = str(IDLE)
    casino.shorten((QUIET_TIME, 0.1), (HEARTBEAT_PATIENCE, 0.5))
    await casino.start()
    _, held = await hand_about_to_be_shown(casino, discord, ann)
    discord.gateway.fall_silent()
    if closed:
        discord.gateway.drop()
    held.release()

    await until(lambda: state(casino, ann) != "open" or time_left(casino) < -1)
    assert state(casino, ann) == "open"

    recovered = time.time()
    discord.gateway.recover()
    await gets_its_full_time(casino, ann, recovered)
    reason = "a lost connection to Discord" if closed else "silence from Discord's gateway"
    assert f"The clocks are stopped by {reason}" in casino.log
    assert f"The clocks are running after {reason}" in casino.log


async def test_a_press_that_a_silence_held_up_gives_time_back_to_its_own_round_only(
    casino, discord, ann, bob
):
    await casino.start()
    hand, _ = await low_hand(casino, ann), await low_hand(casino, bob)
    timers = "SELECT due FROM timers ORDER BY subject"
    await until(lambda: not stored.query(casino.database, "SELECT 1 FROM pending WHERE unseen NOT NULL"))
    anns, bobs = stored.query(casino.database, timers)

    discord.deliver_late(6)
    await ann.send_press(hand, "Stand")

    await until(lambda: stored.query(casino.database, timers)[0] > anns)
    assert stored.query(casino.database, timers)[1] == bobs


async def test_clocks_stop_while_the_disk_is_full(casino, ann):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = str(IDLE)
    await casino.start()
    await low_hand(casino, ann)
    await until(lambda: time_left(casino) < IDLE)

    with disk.full(casino):
        await casino.logs("for deadlines")
        await until(lambda: time_left(casino) < -0.5)
        freed = time.time()

    await gets_its_full_time(casino, ann, freed)


async def test_a_message_id_outlasts_a_failed_commit_and_the_hand_loses_its_buttons(casino, discord, ann):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "1"
    await casino.start()
    discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK, times=100)  # so only the id leads to the message
    bet, held = await hand_about_to_be_shown(casino, discord, ann)

    with disk.full(casino):
        held.release()
        hand = await bet.shown()
        await casino.logs("could not be used")

    assert "Stand" not in (await offering(discord, hand, "Again")).buttons


@pytest.mark.parametrize(("minutes", "outcome"), [(5, "open"), (11, "closed")])
async def test_a_lobby_is_dealt_after_a_short_stop_and_closed_after_a_long_one(
    casino, discord, ann, bob, minutes, outcome
):
    casino.set_clock(0)
    casino.shorten((LOBBY_TIME, 4))
    await casino.start()
    lobby = await lobby_of_two(casino, ann, bob)
    await until(lambda: not stored.query(casino.database, "SELECT 1 FROM pending WHERE unseen NOT NULL"))

    casino.set_clock(minutes * MINUTE)  # as when the machine was frozen

    await until(lambda: "Join" not in discord.now(lobby).buttons)
    assert state(casino, ann) == outcome
    assert ("refund" in ledger(casino, ann)) == ("refund" in ledger(casino, bob)) == (outcome == "closed")


async def test_nothing_is_sent_or_staked_until_cloudflares_time_is_up(bot, discord, ann, bob, cat):
    lobby = await lobby_of_two(bot, ann, bob)
    await until(lambda: "Guest2" in discord.now(lobby).text)
    slow = discord.hold("edit", times=1)
    await press_unanswered(discord, ann, lobby, "Deal")
    await until(lambda: slow.met)
    slow.error = Ban(3)
    slow.release()
    await bot.logs("429")

    await cat.send_command("blackjack bet", amount="all")
    came_during_the_ban = time.monotonic() + 1 < discord.rest.banned_until

    await offering(discord, lobby, "Stand")
    assert discord.rest.requests_while_banned == 0
    assert not (came_during_the_ban and ledger(bot, cat))


async def test_clocks_stop_during_a_ban(casino, discord, ann):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = str(IDLE)
    await casino.start()
    await low_hand(casino, ann)
    ban, began = discord.refuse("answer", Ban(IDLE + 1)), time.time()

    await ann.send_command("blackjack help")

    await until(lambda: ban.met)
    await gets_its_full_time(casino, ann, began + IDLE + 1)


async def test_channel_edits_go_on_after_a_name_look_up_gives_up_in_a_global_limit(
    casino, discord, ann, bob, cat, manager
):
    casino.shorten(("bot.chat.names:PATIENCE_SECONDS", 0.5))
    await casino.start()
    await import_balances(discord, manager, {cat.user: 5000})  # a wallet with no name
    limit = discord.refuse("name", GlobalLimit(2))
    await ann.command("chips top")
    await until(lambda: limit.met)

    discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK, times=100)
    lobby = await lobby_of_two(casino, ann, bob)
    await press_unanswered(discord, ann, lobby, "Deal")

    await offering(discord, lobby, "Stand")


async def test_a_channel_edit_outwaits_a_global_limit_that_is_longer_than_its_patience(
    casino, discord, ann, bob
):
    casino.shorten((REQUEST_PATIENCE, 1))
    await casino.start()
    discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK, times=100)
    limit = discord.refuse("channel-edit", GlobalLimit(2))
    lobby = await lobby_of_two(casino, ann, bob)

    await press_unanswered(discord, ann, lobby, "Deal")

    await until(lambda: limit.met)
    await offering(discord, lobby, "Stand")
