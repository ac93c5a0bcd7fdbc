import pytest

from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import live_labels, said, text


async def bet(server, shoe=WINS_ON_STAND, **options):
    server.stack(shoe)
    return (await server.slash(server.ann, "blackjack bet", amount="50", **options)).response


def public(server):
    return [text(each) for each in server.channel.history() if not each.flags.ephemeral]


async def test_again_stays_private_and_in_one_message_however_old(server):
    hand = await bet(server, private=True)
    await server.press(server.ann, hand, "Stand")
    server.stack(LOSES_ON_STAND)
    await server.press(server.ann, hand, "Again", after=300)
    assert hand.ephemeral and "Stand" in live_labels(hand.message)
    assert public(server) == []


async def test_the_habit_holds_unless_a_bet_says_otherwise(server):
    me = (await server.slash(server.ann, "blackjack me")).response
    await server.press(server.ann, me, "Play in private")
    assert "Your hands are **private**" in text(me)
    assert (await bet(server, "A 9 K 7")).ephemeral
    assert not (await bet(server, private=False)).ephemeral


async def test_the_servers_rule_wins_even_under_a_public_result(server):
    earlier = await bet(server, "A 9 K 7")
    await server.slash(server.mod, "casino settings", private_hands=True)
    before = public(server)
    assert (await bet(server, "A 9 K 7", private=False)).ephemeral
    server.stack(WINS_ON_STAND)
    again = await server.press(server.ann, earlier, "Again")
    assert again.ephemeral and "Dealer shows" in said(again)
    await server.wait(130)
    assert public(server) == before


async def test_an_old_public_button_never_shows_a_private_hand(server):
    earlier = await bet(server, "A 9 K 7")
    server.stack("A 9 K 7")
    await server.press(server.ann, earlier, "Again", after=61)
    before = public(server)
    await bet(server, private=True)
    assert (await server.press(server.ann, earlier, "Again", after=5)).ephemeral
    assert public(server) == before


async def test_share_posts_once_without_the_balance_or_the_tip(server):
    hand = await bet(server, "2 T 3 9", private=True)
    await server.press(server.ann, hand, "Stand")
    assert "💡" in text(hand) and "950" in text(hand)
    await server.press(server.ann, hand, "Share")
    (post,) = public(server)
    assert "**Ann** has 5" in post and "💡" not in post and "950" not in post
    assert "Share" not in live_labels(hand.message)


async def test_tips_that_are_turned_off_stay_off_in_private(server):
    await server.press(server.ann, (await server.slash(server.ann, "blackjack me")).response, "Turn tips off")
    hand = await bet(server, "2 T 3 9", private=True)
    await server.press(server.ann, hand, "Stand")
    assert "💡" not in text(hand)


@pytest.mark.parametrize("seconds", [130, 3600], ids=["edited", "too old to edit"])
async def test_a_hand_that_ended_unseen_is_shown_before_the_next(server, seconds):
    await bet(server, private=True)
    assert (await server.slash(server.ann, "blackjack bet", amount="5")).ephemeral
    await server.wait(seconds)
    await server.restart()
    missed = await server.slash(server.ann, "blackjack bet", amount="5")
    assert missed.ephemeral and "not placed" in said(missed) and "1,050 chips" in said(missed)
    assert public(server) == []
    assert "Dealer shows" in text(await bet(server))


async def test_a_dismissed_hand_comes_back_in_private_and_is_played_on(server):
    await bet(server, private=True)
    server.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008, times=None)
    await server.restart()
    await server.wait(60)
    hand = (await server.slash(server.ann, "blackjack bet", amount="5", private=False)).response
    await server.press(server.ann, hand, "Stand")
    assert "1,050 chips" in text(hand) and public(server) == []


async def test_a_private_hand_is_dealt_only_where_and_when_a_public_one_would_be(server):
    hand = await bet(server, "A 9 K 7", private=True)
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.mod, "casino channels", add=elsewhere)
    for label in ("Again", "Share"):
        assert f"<#{elsewhere.id}>" in said(await server.press(server.ann, hand, label))
    await server.slash(server.mod, "casino bar", member=server.ann, length="week")
    barred = await server.ann.slash(elsewhere, "blackjack bet", amount="5", private=True)
    assert barred.ephemeral and "moderator" in said(barred)
    assert "1,075 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_a_break_lets_a_private_hand_end_and_be_seen_but_deals_no_other(server):
    await bet(server, private=True)
    question = (await server.slash(server.ann, "chips break", length="day")).response
    await server.press(server.ann, question, "Start my break")
    assert "Dealer shows" in said(await server.slash(server.ann, "blackjack bet", amount="5"))
    await server.wait(3600)

    missed = (await server.slash(server.ann, "blackjack bet", amount="5")).response
    assert "1,050 chips" in text(missed)
    assert "break" in said(await server.press(server.ann, missed, "Again"))
    assert "break" in said(await server.slash(server.ann, "blackjack bet", amount="5", private=True))
    assert "1,050 chips" in said(await server.slash(server.ann, "chips balance")) and public(server) == []
