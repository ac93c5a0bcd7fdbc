"""The disk fills up, or is slow to sync."""

import pytest

from tests.loopback import crowd, disk, stored
from tests.loopback.members import members
from tests.loopback.waiting import until
from tests.process.steps import ledger, low_hand, low_seed, moves


async def test_a_full_disk_changes_nothing_and_play_goes_on_once_it_is_freed(bot, ann, bob):
    hand = await low_hand(bot, ann)

    with disk.full(bot):
        refusals = [await ann.press(hand, "Double"), await bob.command("blackjack bet", amount="10")]
        assert "950" in (await ann.command("chips top")).text

    assert all(each.private and "nothing was changed" in each.text for each in refusals)
    await bot.logs("Is the disk full?")
    assert (moves(bot, hand), ledger(bot, ann), ledger(bot, bob)) == ([], ["start", "bet"], [])
    assert "Again" in (await ann.press(hand, "Stand")).buttons
    assert moves(bot, hand) == ["stand"] and "double" not in ledger(bot, ann)


async def test_a_disk_that_fills_in_the_middle_of_a_commit_loses_nothing_that_was_shown(bot, discord):
    sent = []
    with disk.full(bot, room=150_001):
        await crowd.play(members(discord, 10), 30, sent.append)
    await bot.kill()
    await bot.start()

    assert stored.shown_rounds(sent)
    assert any("nothing was changed" in each.result.text for each in sent)
    assert stored.lost(bot.database, sent) == []


@pytest.mark.skipif(not disk.COMPILER, reason="the slow disk needs a C compiler")
async def test_a_slow_commit_is_acknowledged_first_and_shown_only_once_synced(casino, ann, bob, tmp_path):
    gate = tmp_path / "gate"
    casino.environment |= disk.slow_sync(tmp_path) | {"SYNC_GATE": str(gate)}
    await casino.start()
    hand = await low_hand(casino, ann)
    seed, (cat,) = await low_seed(casino, bob), members(ann.discord, 1, first=3)

    gate.touch()
    waiting = [
        await ann.send_press(hand, "Hit"),
        await bob.send_command("blackjack bet", amount="10", seed=seed),
        await cat.send_command("blackjack bet", amount="5000"),
    ]
    await until(lambda: all(each.callback for each in waiting))
    assert all(each.acknowledged_first and each.result is None for each in waiting)

    gate.unlink()
    hit, bet, refusal = [await each.shown() for each in waiting]
    assert hit.id == hand.id and moves(casino, hand) == ["hit"]
    assert not bet.private and "bets 10" in bet.text
    assert refusal.private and "1,000" in refusal.text
    await until(lambda: waiting[-1].original not in ann.discord.rest.messages)
