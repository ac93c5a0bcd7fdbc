import asyncio
import json

import pytest

from bot.casino.play import dealer
from bot.chat import call
from bot.engine.shuffle import commitment
from bot.screens.play import solo_hand
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import live_labels, said, text


async def test_a_round_is_one_public_message_edited_in_place(server):
    posted = await server.bet(server.ann, 50, "A T 6 9 3")
    assert not posted.ephemeral
    assert "**Ann** has soft 17" in text(posted)
    assert live_labels(posted.message) == ["Hit", "Stand", "Double", "Hint", "Surrender"]
    await server.press(server.ann, posted, "Hit")
    await server.press(server.ann, posted, "Stand")
    assert "20 beats the dealer's 19.\n**Ann** wins 50 and has **1,050 chips**." in text(posted)
    assert live_labels(posted.message) == ["Again", "×2", "Verify"]
    assert len(server.channel.history()) == 1


@pytest.mark.parametrize(
    ("amount", "advice"),
    [("0", "more than zero"), ("1.5", "1 or 2"), ("lots", "“lots”"), ("1001", "1,000 or less")],
)
async def test_a_bad_bet_is_refused_in_private(server, amount, advice):
    result = await server.slash(server.ann, "blackjack bet", amount=amount)
    assert result.ephemeral
    assert advice in said(result)


async def test_a_stranger_is_told_how_to_start(server):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    before, result = text(posted), await server.press(server.bob, posted, "Stand")
    assert result.ephemeral
    assert "/blackjack bet" in said(result)
    assert text(posted) == before


async def test_again_edits_a_fresh_message_and_follows_an_old_one(server):
    posted = await server.bet(server.ann, 50, "A 9 K 7")
    server.stack("A 9 K 7")
    await server.press(server.ann, posted, "×2")
    assert ("bets 100" in text(posted), len(server.channel.history())) == (True, 1)
    await server.env.advance_time(61)
    server.stack(WINS_ON_STAND)
    await server.press(server.ann, posted, "Again")
    assert "wins 150" in text(posted)
    assert "Dealer shows a 9" in text(server.channel.last_message)
    assert (await server.press(server.ann, posted, "Again")).ephemeral


async def test_old_buttons_work_after_a_restart(server):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.restart()
    await server.press(server.ann, posted, "Stand")
    assert "wins 50" in text(posted)


@pytest.mark.parametrize("seconds", [120, 3600], ids=["by token", "by channel"])
async def test_an_idle_hand_says_why_it_stood(server, seconds):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.wait(seconds)
    assert "Time ran out, so the hand stood." in text(posted)


async def test_a_refused_answer_costs_no_second_stake(server):
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    assert await server.bet(server.ann, 50, WINS_ON_STAND) is None
    assert "950 chips left" in said(await server.slash(server.ann, "blackjack bet", amount="50"))


async def test_the_last_chip_lost_offers_the_daily(server):
    posted = await server.bet(server.ann, "all", LOSES_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    assert live_labels(posted.message) == ["Daily chips", "Verify"]
    await server.press(server.ann, posted, "Daily")
    assert "500 chips" in text(posted)
    posted = await server.bet(server.ann, "all", LOSES_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    assert "Out of chips. Your next daily 500 chips can be claimed <t:" in text(posted)


@pytest.mark.parametrize(
    ("module", "function", "told", "chips"),
    [(dealer, "deal", "nothing was changed", "1,000"), (solo_hand, "story", "That was saved", "950")],
)
async def test_a_bug_is_logged_and_the_player_told_the_truth(
    server, monkeypatch, caplog, module, function, told, chips
):
    monkeypatch.setattr(module, function, lambda *_: 1 / 0)
    result = await server.bet(server.ann, 50, WINS_ON_STAND)
    assert (result.ephemeral, told in text(result)) == (True, True)
    assert f"**{chips} chips**" in said(await server.slash(server.ann, "chips balance"))
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


@pytest.fixture
def slow_commits(server, monkeypatch):
    write = server.database.write

    async def slow(work, **options):
        await asyncio.sleep(0.05)
        return await write(work, **options)

    monkeypatch.setattr(call, "ACKNOWLEDGE_AFTER", 0)
    monkeypatch.setattr(server.database, "write", slow)


async def test_a_notice_stays_private_when_the_promised_answer_is_refused(server, slow_commits):
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    server.stack(WINS_ON_STAND)
    (notice,) = (await server.slash(server.ann, "blackjack bet", amount="5")).followups
    assert (notice.ephemeral, "That was saved" in text(notice)) == (True, True)


async def test_an_acknowledgement_that_arrived_twice_is_still_followed_up(server, slow_commits, monkeypatch):
    respond = server.env.bot.transport.respond

    async def twice(*request):
        await respond(*request)
        return await respond(*request)

    monkeypatch.setattr(server.env.bot.transport, "respond", twice)
    assert "995 chips left" in text(await server.bet(server.ann, 5, WINS_ON_STAND))


async def test_slow_commits_are_acknowledged_and_keep_their_privacy(server, slow_commits):
    refused = await server.slash(server.ann, "blackjack bet", amount="0")
    assert (refused.followups[-1].ephemeral, server.channel.history()) == (True, [])
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    first_answers = [
        each.json["type"] for each in server.env.http_requests if each.path.endswith("/callback")
    ]
    assert first_answers == [5, 5, 6]
    assert ("wins 50" in text(posted), posted.ephemeral) == (True, False)


async def test_a_hint_is_private_and_turns_tips_on(server):
    posted = await server.bet(server.ann, 100, "T T 6 9")
    hint = await server.press(server.ann, posted, "Hint")
    assert hint.ephemeral
    assert "**Surrender** is best" in said(hint)
    assert "- Surrender: −50\n- Hit: −53.47\n- Stand: −54.10" in said(hint)
    await server.press(server.ann, hint.response, "Turn my tips on")
    await server.press(server.ann, posted, "Stand")
    assert "Tip: surrender beats stand on hard 16 against a 10, by 4.10 chips on average." in text(posted)


async def test_verify_hands_over_the_round_that_was_promised(server):
    first = await server.bet(server.ann, 5, "A 9 K 7")
    second = await server.bet(server.ann, 5, "A 9 K 7")
    proof = await server.press(server.bob, second, "Verify")
    record = json.loads(await server.file(proof.response))
    assert (proof.ephemeral, "**Fair**" in said(proof)) == (True, True)
    assert commitment(bytes.fromhex(record["secret"])) in text(first)
    assert record["secret"] in said(await server.slash(server.ann, "blackjack verify"))


async def test_no_message_can_ping(server):
    loud = server.member("@everyone ```")
    await server.bet(loud, 5, WINS_ON_STAND)
    await server.wait(120)
    await server.slash(loud, "chips give", member=server.bob, amount="1")
    bodies = [
        request.json.get("data", request.json)
        for request in server.env.http_requests
        if "embeds" in str(request.json)
    ]
    assert [body["allowed_mentions"] for body in bodies] == [{"parse": []}] * 3
    assert "@everyone" not in server.everything_sent()


async def test_a_double_tap_does_not_double_the_next_split_hand(server):
    posted = await server.bet(server.ann, 100, "8 6 8 T 3 9 T 2 T")
    for label in ("Split", "Double", "Double"):
        await server.press(server.ann, posted, label)
    assert "700 chips left" in text(posted)
    await server.env.advance_time(1)
    await server.press(server.ann, posted, "Double")
    assert "wins 400" in text(posted)


async def test_the_message_catches_up_when_answers_are_refused(server):
    posted = await server.bet(server.ann, 50, "5 9 4 8 T")
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    await server.press(server.ann, posted, "Hit")
    assert "has 19" in text(posted)
    await server.slash(server.ann, "blackjack bet", amount="50")
    await server.wait(120)
    assert "wins 50" in text(posted)


async def test_again_pressed_twice_on_an_old_message_shows_its_result_in_private(server):
    posted = await server.bet(server.ann, 50, "A 9 K 7")
    await server.env.advance_time(61)
    server.stack("9 T 9 A")
    first, second = [await server.press(server.ann, posted, "Again") for _ in range(2)]
    assert (first.ephemeral, second.ephemeral, said(second)) == (False, True, said(first))


async def test_again_with_another_hand_open_points_to_it(server):
    posted = await server.bet(server.ann, 50, "A 9 K 7")
    await server.bet(server.ann, 50, WINS_ON_STAND)
    assert "You have a hand open" in said(await server.press(server.ann, posted, "×2"))
