"""Discord is slow, refuses requests, or drops the connection."""

from tests.loopback.faults import Error
from tests.loopback.waiting import until
from tests.process.steps import ledger, low_hand, moves, play_a_round


async def test_a_slow_answer_holds_up_nobody(bot, discord, ann, bob):
    hand = await low_hand(bot, ann)
    slow = discord.hold("answer", times=1)
    hit = await ann.send_press(hand, "Hit")
    await until(lambda: slow.met)

    assert moves(bot, hand) == ["hit"]
    await play_a_round(bob)
    assert hit.result is None

    slow.release()
    assert (await hit.shown()).buttons != hand.buttons


async def test_an_answer_that_meets_429_and_500_is_sent_again_and_the_move_made_once(bot, discord, ann):
    hand = await low_hand(bot, ann)
    faults = discord.refuse("answer", Error.SERVER_ERROR), discord.refuse("answer", Error.RATE_LIMITED, 2)

    after = await ann.press(hand, "Hit")

    assert [fault.met for fault in faults] == [1, 2]
    assert after.id == hand.id and after.buttons != hand.buttons
    assert moves(bot, hand) == ["hit"]


async def test_a_move_whose_answer_is_rate_limited_for_good_is_said_to_be_saved(bot, discord, ann):
    hand = await low_hand(bot, ann)
    discord.refuse("answer", Error.RATE_LIMITED, times=5)  # as often as discord.py tries

    notice = await ann.press(hand, "Hit")

    assert notice.private and "That was saved" in notice.text
    assert moves(bot, hand) == ["hit"]
    await bot.logs("429 Too Many Requests")


async def test_after_10062_the_hand_is_shown_again_with_no_second_debit(bot, discord, ann):
    hand = await low_hand(bot, ann)
    discord.refuse("answer", Error.UNKNOWN_INTERACTION)
    await ann.send_press(hand, "Hit")
    await bot.logs("error code: 10062")
    caught_up = discord.now(hand)

    repainted = await ann.press(hand, "Hit")
    again = await ann.command("blackjack bet", amount="200")

    assert again.text == repainted.text == caught_up.text != hand.text
    assert moves(bot, hand) == ["hit"]
    assert ledger(bot, ann) == ["start", "bet"]


async def test_after_10008_the_hand_goes_on_in_a_new_message(bot, discord, ann):
    hand = await low_hand(bot, ann)
    discord.delete(hand)
    notice = await ann.press(hand, "Hit")
    assert notice.private and "/blackjack bet" in notice.text
    await bot.logs("error code: 10008")

    again = await ann.command("blackjack bet", amount="200")
    assert ledger(bot, ann) == ["start", "bet"]
    assert "Again" in (await ann.press(again, "Stand")).buttons
    assert moves(bot, hand) == ["hit", "stand"]


async def test_a_resumed_gateway_replays_interactions_and_each_counts_once(bot, discord, ann, bob):
    await bob.press(await low_hand(bot, bob), "Stand")
    await ann.command("chips daily")
    hand = await ann.press(await low_hand(bot, ann), "Hit")
    seen, bobs = 7, ledger(bot, bob)  # every interaction so far; a low hand takes two

    discord.gateway.drop(repeat=seen)
    missed = await ann.send_press(hand, "Hit")
    await missed.shown()
    await until(lambda: discord.rest.repeated_answers == seen)

    assert (discord.gateway.sessions, discord.gateway.resumes) == (1, 1)
    assert moves(bot, hand) == ["hit", "hit"]
    assert ledger(bot, ann) == ["start", "daily", "bet"]
    assert ledger(bot, bob) == bobs
