"""Duels in the real process."""

import asyncio

import pytest

from tests.loopback import stored
from tests.loopback.members import members
from tests.loopback.night import posted
from tests.loopback.waiting import until
from tests.process.steps import TURN_TIME, balance, showing, think
from tests.support.shell import command


async def press_together(discord, players, message, label):
    """On the message as it is now. Returns the answers."""
    shown = discord.now(message)
    sent = await asyncio.gather(*(each.send_press(shown, label) for each in players))
    return [await each.answered() for each in sent]


async def play_on(discord, players, duel, until_label="Rematch"):
    async with asyncio.timeout(60):
        while until_label not in (offered := discord.now(duel).buttons):
            label = next(each for each in ("Decline", "Stand", "Bet") if each in offered)
            await press_together(discord, players, duel, label)
            await asyncio.sleep(0.1)


async def crash(bot):
    await bot.kill()
    await bot.start()


def public(discord):
    return [each.id for each in discord.rest.messages.values() if not each.private]


async def test_a_duel_outlasts_kill_9_in_a_challenge_the_bets_and_a_hand(bot, discord, ann, bob):
    duel = await ann.command("blackjack duel", amount="100")
    await crash(bot)
    await bob.press(duel, "Accept")
    await ann.press(discord.now(duel), "Bet")
    await crash(bot)
    await until(lambda: "✅" not in discord.now(duel).text)  # that bet went with the old secret
    await play_on(discord, (ann, bob), duel, "Stand")
    await crash(bot)
    await play_on(discord, (ann, bob), duel)

    sql = "SELECT sum(net) FROM seats JOIN wallets ON wallets.id = wallet WHERE user = ?"
    anns, bobs = (stored.query(bot.database, sql, each.user)[0][0] for each in (ann, bob))
    won = 100 * ((anns > bobs) - (anns < bobs))
    assert (balance(bot, ann), balance(bot, bob)) == (1000 + won, 1000 - won)
    assert public(discord) == [duel.id]
    where = {"BLACKJACK_DATABASE": str(bot.database)}
    assert command(bot.folder, "export", "rounds", **where).stdout == ""
    rounds = command(bot.folder, "export", "rounds", "--tournaments", **where).stdout
    assert "All 5 rounds are true" in command(bot.folder, "verify", "-", typed=rounds).stdout


async def test_an_accept_whose_answer_dies_with_the_process_still_shows_its_duel(bot, discord, ann, bob):
    duel = await ann.command("blackjack duel", amount="100")
    stalled = discord.hold("answer", times=1)
    await bob.send_press(duel, "Accept")
    await until(lambda: stalled.met)
    await crash(bot)

    await showing(discord, duel, "5 rounds left")
    assert (public(discord), balance(bot, ann), balance(bot, bob)) == ([duel.id], 900, 900)


async def test_several_accepts_at_once_make_one_duel(bot, discord, ann):
    takers = members(discord, 4, first=10)
    for each in takers:
        await each.command("chips balance")
    duel = await ann.command("blackjack duel", amount="100")
    await press_together(discord, takers, duel, "Accept")

    await showing(discord, duel, "5 rounds left")
    assert sorted(balance(bot, each) for each in (ann, *takers)) == [900, 900, 1000, 1000, 1000]


async def test_a_deleted_duel_comes_back_before_anyone_is_timed_out(casino, discord, ann, bob):
    casino.shorten((TURN_TIME, 5))
    await casino.start()
    duel = await ann.command("blackjack duel")
    await bob.press(duel, "Accept")
    discord.delete(duel)

    again = await posted(discord, "Bet")
    assert again.id != duel.id and "5 rounds left" in again.text
    await press_together(discord, (ann, bob), again, "Bet")
    await until(lambda: "Bet" not in discord.now(again).buttons or "4 rounds" in discord.now(again).text)
    assert public(discord) == [again.id]


@pytest.fixture
async def result(casino, discord, ann, bob):
    """Of a duel of one round, for honour."""
    casino.shorten(
        ("bot.casino.contests.duels:ROUNDS", 1), ("bot.casino.contests.challenges:OPEN_SECONDS", 3)
    )
    await casino.start()
    duel = await ann.command("blackjack duel")
    await bob.press(duel, "Accept")
    await play_on(discord, (ann, bob), duel)
    await think()
    return discord.now(duel)


async def test_a_rematch_that_is_answered_late_never_overwrites_the_result(casino, discord, ann, result):
    await asyncio.sleep(2.2)  # or the press would be dated before her last move
    discord.deliver_late(2.2)
    await ann.send_press(result, "Rematch")

    offer = await posted(discord, "Accept")
    await until(lambda: not stored.query(casino.database, "SELECT 1 FROM challenges WHERE token NOT NULL"))
    assert offer.id != result.id and "Head to head" in discord.now(result).text


async def test_two_rematches_at_once_make_one_duel(casino, discord, ann, bob, result):
    await press_together(discord, (ann, bob), result, "Rematch")

    duel = await posted(discord, "Bet")
    await until(lambda: any("was accepted" in each.text for each in discord.rest.messages.values()))
    await play_on(discord, (ann, bob), duel)
    assert len(public(discord)) == 3, "two results, and the challenge between them"
