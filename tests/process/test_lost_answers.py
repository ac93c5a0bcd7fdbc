"""An interaction comes too late, or its answer never appears."""

import pytest

from tests.loopback import stored
from tests.loopback.faults import Drop, Error
from tests.loopback.waiting import until
from tests.process.steps import (
    LOBBY_TIME,
    MINUTE,
    REQUEST_PATIENCE,
    UNSEEN_TIME,
    balance,
    ledger,
    low_hand,
    low_seed,
    outwait_a_hand,
    play_a_round,
    send_action,
    state,
    timed_out,
)


@pytest.mark.parametrize("host_ahead", [0, MINUTE, -MINUTE])
async def test_a_bet_that_is_too_late_to_answer_stakes_nothing(casino, discord, ann, bob, host_ahead):
    casino.set_clock(host_ahead)
    await casino.start()

    # Before the bot has had a chance to learn Discord's time, and after.
    for command in ("blackjack bet", "blackjack table", "blackjack bet"):
        discord.deliver_late(6)
        late = await ann.send_command(command, amount="all")
        await until(late.ended.is_set)
        await play_a_round(bob)
        assert "bet" not in ledger(casino, ann)


async def test_a_bet_whose_lateness_matches_the_hosts_slow_clock_stakes_nothing(casino, discord, ann):
    casino.set_clock(-MINUTE)
    await casino.start()
    await ann.command("chips balance")

    discord.deliver_late(MINUTE)
    late = await ann.send_command("blackjack bet", amount="all")
    await until(late.ended.is_set)

    await ann.command("chips balance")
    assert ledger(casino, ann) == ["start"]


async def test_a_double_that_is_too_late_to_answer_stakes_nothing(bot, discord, ann):
    hand = await low_hand(bot, ann)

    discord.deliver_late(6)
    await until((await ann.send_press(hand, "Double")).ended.is_set)

    await ann.command("chips balance")
    assert (ledger(bot, ann), state(bot, ann)) == (["start", "bet"], "open")


async def lose_first_answer(bot, discord, player, mishap=Error.UNKNOWN_INTERACTION, times=1):
    seed = await low_seed(bot, player)
    lost = discord.refuse("answer", mishap, times)
    await player.send_command("blackjack bet", amount="all", seed=seed)
    await until(lambda: lost.met)
    await bot.logs("did not take")


@pytest.mark.parametrize(("mishap", "times"), [(Error.UNKNOWN_INTERACTION, 1), (Drop.REQUEST, 2)])
async def test_a_hand_whose_first_answer_is_lost_waits_until_it_is_shown(
    casino, discord, ann, bob, mishap, times
):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "1"
    await casino.start()
    await lose_first_answer(casino, discord, ann, mishap, times)

    await outwait_a_hand(casino, bob)
    assert state(casino, ann) == "open"

    hand = await ann.command("blackjack bet", amount="10")
    assert "Stand" in hand.buttons
    await until(lambda: "Stand" not in discord.now(hand).buttons)
    assert timed_out(casino, ann) and ledger(casino, ann).count("bet") == 1


async def test_an_unseen_hand_still_waits_after_a_restart(casino, discord, ann, bob):
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "1"
    await casino.start()
    await lose_first_answer(casino, discord, ann)

    await casino.kill()
    await casino.start()

    await outwait_a_hand(casino, bob)
    assert state(casino, ann) == "open"


async def test_a_hand_that_is_never_shown_settles_in_the_end(casino, discord, ann):
    casino.shorten((UNSEEN_TIME, 1))
    casino.environment["BLACKJACK_IDLE_SECONDS"] = "3600"
    await casino.start()
    await lose_first_answer(casino, discord, ann)

    await until(lambda: not stored.query(casino.database, "SELECT * FROM pending"))

    assert state(casino, ann) == "finished"


@pytest.mark.parametrize("mishap", [Drop.REQUEST, Drop.REPLY, Error.UNAVAILABLE])
async def test_a_lobby_appears_once_though_its_first_answer_fails(casino, discord, ann, bob, mishap):
    casino.shorten((LOBBY_TIME, 9))  # with no reply, the id comes only with the edit before the deal
    await casino.start()
    failed = discord.refuse("answer", mishap)

    lobby = await ann.command("blackjack table", amount="50")

    await until(lambda: stored.query(casino.database, "SELECT message FROM pending") == [(int(lobby.id),)])
    assert failed.met and list(discord.rest.messages) == [lobby.id]
    await bob.send_press(lobby, "Join")
    await until(lambda: state(casino, bob) == "lobby")
    assert ledger(casino, ann) == ["start", "bet"]


@pytest.mark.parametrize("mishap", [Drop.REQUEST, Error.UNAVAILABLE, Error.MALFORMED])
async def test_a_lobby_that_never_appears_returns_its_stake(casino, discord, ann, mishap):
    casino.shorten((REQUEST_PATIENCE, 0.9))
    await casino.start()
    failing = discord.refuse("answer", mishap, times=100)

    await ann.send_command("blackjack table", amount="all")
    await until(lambda: state(casino, ann) not in (None, "lobby"))

    assert (ledger(casino, ann), balance(casino, ann)) == (["start", "bet", "refund"], 1000)
    failing.release()


async def test_a_lobby_whose_answer_dies_with_the_process_returns_its_stake(casino, discord, ann):
    await casino.start()
    stalled = discord.hold("answer", times=1)
    await ann.send_command("blackjack table", amount="all")
    await until(lambda: stalled.met and state(casino, ann))

    await casino.kill()
    casino.shorten((LOBBY_TIME, 1))
    await casino.start()
    await until(lambda: state(casino, ann) != "lobby")

    assert ledger(casino, ann) == ["start", "bet", "refund"]


async def test_a_move_that_was_shown_though_its_reply_was_lost_starts_the_clock(bot, discord, ann):
    hand = await low_hand(bot, ann)
    discord.refuse("answer", Drop.REPLY)

    await ann.press(hand, "Hit")

    await until(lambda: stored.query(bot.database, "SELECT unseen FROM pending") == [(None,)])


async def test_a_file_is_acknowledged_first_so_a_slow_upload_still_arrives(bot, discord, ann, manager):
    await ann.command("chips daily")
    await manager.command("casino export")  # starts the worker, whose wait would bring an acknowledgement too

    async def upload_slowly(sending):
        slow = discord.hold("upload", times=1)
        sent = await sending
        await until(lambda: slow.met)
        sent.too_late, discord.rest.last_file = True, None
        slow.release()
        await sent.shown()
        return discord.rest.last_file.decode()

    assert f"{ann.user}," in await upload_slowly(manager.send_command("casino export"))
    question = await manager.command("casino reset")
    assert "1500" in await upload_slowly(send_action(manager, question, "reset"))
    assert balance(bot, ann) == 1000
