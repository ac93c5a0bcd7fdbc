import asyncio
import json

import pytest

from bot.casino.play import dealer
from bot.chat import call
from bot.chat.throttle import Throttle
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
    assert text(posted).startswith("## You win! +50") and text(posted).endswith("Bet 50 · 1,050 chips")
    assert live_labels(posted.message) == ["Again", "½", "×2", "Bet…", "Verify"]
    assert len(server.channel.history()) == 1


@pytest.mark.parametrize(
    ("amount", "advice"),
    [("0", "more than zero"), ("1.5", "Try 2"), ("lots", "“lots”"), ("1001", "only 1,000 chips")],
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
    assert ("Bet 100" in text(posted), len(server.channel.history())) == (True, 1)
    await server.env.advance_time(61)
    server.stack(WINS_ON_STAND)
    await server.press(server.ann, posted, "Again")
    assert "+150" in text(posted)
    assert "Dealer shows 9" in text(server.channel.last_message)
    assert (await server.press(server.ann, posted, "Again")).ephemeral


async def test_old_buttons_work_after_a_restart(server):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.restart()
    await server.press(server.ann, posted, "Stand")
    assert "You win! +50" in text(posted)


@pytest.mark.parametrize("seconds", [120, 3600], ids=["by token", "by channel"])
async def test_an_idle_hand_says_why_it_stood(server, seconds):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.wait(seconds)
    assert "Time ran out, so I played for you." in text(posted)


async def test_a_refused_answer_costs_no_second_stake(server):
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    assert await server.bet(server.ann, 50, WINS_ON_STAND) is None
    assert "950 chips" in said(await server.slash(server.ann, "blackjack bet", amount="50"))


async def test_the_last_chip_lost_offers_the_daily(server):
    posted = await server.bet(server.ann, "all", LOSES_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    assert live_labels(posted.message) == ["Daily chips", "Earn chips", "Verify"]
    await server.press(server.ann, posted, "Daily")
    await server.press(server.ann, posted, "Bet 50", after=0.1)
    assert text(posted).startswith("## 🎁 Daily chips +500")
    assert live_labels(posted.message) == ["Bet 50", "Bet…", "Verify"]
    posted = await server.bet(server.ann, "all", LOSES_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    assert "The drill pays 50." in text(posted)
    assert (await server.press(server.ann, posted, "Earn chips")).ephemeral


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
    assert f"{chips} chips" in said(await server.slash(server.ann, "chips balance"))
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
    assert "995 chips" in text(await server.bet(server.ann, 5, WINS_ON_STAND))


async def test_slow_commits_are_acknowledged_and_keep_their_privacy(server, slow_commits):
    refused = await server.slash(server.ann, "blackjack bet", amount="0")
    assert (refused.followups[-1].ephemeral, server.channel.history()) == (True, [])
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    first_answers = [
        each.json["type"] for each in server.env.http_requests if each.path.endswith("/callback")
    ]
    assert first_answers == [5, 5, 6]
    assert ("You win! +50" in text(posted), posted.ephemeral) == (True, False)


async def test_a_hint_is_private_and_turns_tips_on(server):
    posted = await server.bet(server.ann, 100, "T T 6 9")
    hint = await server.press(server.ann, posted, "Hint")
    assert hint.ephemeral
    assert said(hint).startswith("## Surrender")
    assert "- Surrender **−50**\n- Hit **−53.47**\n- Stand **−54.10**" in said(hint)
    await server.press(server.ann, hint.response, "Turn")
    await server.press(server.ann, posted, "Stand")
    assert "💡 Surrender hard 16 against a dealer 10.\n" in text(posted)


async def test_a_second_tap_on_insurance_asks_for_no_hint(server):
    posted = await server.bet(server.ann, 100, "T A 6 7")
    await server.press(server.ann, posted, "Decline")
    assert not (await server.press(server.ann, posted, "Hint", after=0)).ephemeral
    await server.press(server.ann, posted, "Stand")
    assert "over 2 moves" in said(await server.slash(server.ann, "blackjack stats"))


async def test_verify_hands_over_the_round_that_was_promised(server):
    first = await server.bet(server.ann, 5, "A 9 K 7")
    promise = await server.press(server.ann, first, "Verify")
    second = await server.bet(server.ann, 5, "A 9 K 7")
    proof = await server.press(server.bob, second, "Verify")
    record = json.loads(await server.file(proof.response))
    assert (proof.ephemeral, "Fair deal" in said(proof)) == (True, True)
    assert commitment(bytes.fromhex(record["secret"])) in said(promise)
    assert record["secret"] in said(await server.slash(server.ann, "blackjack verify"))


async def test_no_message_can_ping(server):
    loud = server.member("@everyone ```")
    await server.bet(loud, 5, WINS_ON_STAND)
    await server.wait(120)
    await server.slash(loud, "chips give", member=server.bob, amount="1")
    bodies = [
        request.json.get("data", request.json)
        for request in server.env.http_requests
        if "components" in str(request.json)
    ]
    assert [body["allowed_mentions"] for body in bodies] == [{"parse": []}] * 4
    assert "@everyone" not in server.everything_sent()


async def test_a_double_tap_does_not_double_the_next_split_hand_or_renew_the_guard(server):
    posted = await server.bet(server.ann, 100, "8 6 8 T 3 9 T 2 T")
    for label, after in [("Split", 1), ("Double", 1), ("Double", 0.1), ("Double", 0.6)]:
        await server.press(server.ann, posted, label, after=after)
    assert "700 chips" in text(posted)
    await server.press(server.ann, posted, "Double", after=0.1)
    assert "+400" in text(posted)


@pytest.mark.parametrize("second", ["Again", "½", "×2"])
async def test_a_second_tap_on_a_result_deals_nothing(server, second):
    posted = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.press(server.ann, posted, "Stand")
    result = text(posted)
    assert (await server.press(server.ann, posted, second, after=0.7)).acknowledged
    assert text(posted) == result


async def test_a_move_that_costs_nothing_is_guarded_only_after_a_deal(server):
    posted = await server.bet(server.ann, 50, "A 9 K 7")
    server.stack("2 A 3 8 4 5")
    await server.press(server.ann, posted, "Again", after=0)
    await server.press(server.ann, posted, "Decline", after=0.5)
    assert "Insurance?" in text(posted)
    await server.press(server.ann, posted, "Decline", after=0.3)
    for label in ("Surrender", "Hit", "Hit"):
        await server.press(server.ann, posted, label, after=0.1)
    assert "**Ann** has 14" in text(posted)


async def test_a_result_offers_half_and_any_amount(server):
    posted = await server.bet(server.ann, 51, "A 9 K 7")
    server.stack("A 9 K 7")
    await server.press(server.ann, posted, "½")
    assert "Bet 25 " in text(posted)

    refused = await server.ann.submit_modal(await server.press(server.ann, posted, "Bet…"), {"amount": "1m"})
    assert refused.ephemeral and "Bet 25 " in text(posted)
    for who, amount in [(server.bob, "9"), (server.ann, "7")]:
        server.stack(WINS_ON_STAND)
        await who.submit_modal(await server.press(who, posted, "Bet…"), {"amount": amount})
    assert "**Ann** bets 7" in text(posted) and "**Bob** bets 9" in text(server.channel.last_message)


async def test_amounts_are_suggested_at_no_cost_to_the_rate_limit(server, monkeypatch):
    async def suggested(typed):
        choices = await server.ann.autocomplete(server.channel, "blackjack bet", "amount", typed)
        return [(choice["name"], choice["value"]) for choice in choices]

    await server.press(server.ann, await server.bet(server.ann, 200, LOSES_ON_STAND), "Stand")
    monkeypatch.setattr(server.env.bot, "_throttle", Throttle(1))
    assert await suggested("") == [
        ("200 (your last bet)", "200"),
        ("80 (10% of your chips)", "80"),
        ("400 (50% of your chips)", "400"),
        ("800 (all your chips)", "800"),
    ]
    assert [(await suggested(typed))[0] for typed in ("1.5k", "lo")] == [
        ("1,500 (more than you have)", "1.5k"),
        ("lo", "lo"),
    ]
    assert not (await server.bet(server.ann, 5, WINS_ON_STAND)).ephemeral


async def test_me_sets_tips_and_cards(server):
    me = (await server.slash(server.ann, "blackjack me")).response
    for label in ("Turn tips on", "Cards in words"):
        await server.press(server.ann, me, label)
    assert me.ephemeral
    assert live_labels(me.message) == ["Play in private", "Turn tips off", "Cards as art", "🌐 Language"]
    posted = await server.bet(server.ann, 5, "TS 6H TD 9C 5C")
    await server.press(server.ann, posted, "Hit")
    assert "10 of spades, 10 of diamonds and 5 of clubs" in text(posted) and "💡" in text(posted)


async def test_the_message_catches_up_when_answers_are_refused(server):
    posted = await server.bet(server.ann, 50, "5 9 4 8 T")
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    await server.press(server.ann, posted, "Hit")
    assert "has 19" in text(posted)
    await server.slash(server.ann, "blackjack bet", amount="50")
    await server.wait(120)
    assert "You win! +50" in text(posted)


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


async def test_a_bet_from_under_anothers_result_never_takes_that_message(server):
    posted = await server.bet(server.ann, 50, "A 9 K 7")
    form = await server.press(server.bob, posted, "Bet…")
    server.stack(WINS_ON_STAND)
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await server.bob.submit_modal(form, {"amount": "9"})
    assert await server.database.read(lambda db: db.execute("SELECT message FROM pending").fetchall()) == [
        (None,)
    ]


async def test_a_hand_whose_message_was_deleted_does_not_run_out_of_time(server):
    hand = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.env.bot.get_channel(server.channel.id).get_partial_message(hand.id).delete()
    for seconds in (118, 600):
        await server.wait(seconds)
    assert "Stand" in live_labels(
        (await server.slash(server.ann, "blackjack bet", amount="5")).response.message
    )
