import pytest

from bot.casino.play import newcomers
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import live_labels, said, text

HARD_5 = "2 6 3 T T"
HARD_16 = "T 7 6 T"
FEATURES = ("/chips daily", "/blackjack stats", "/blackjack puzzle", "/blackjack duel")


async def stand(server, shoe, who=None):
    """The hand's message, and the answer to the press."""
    hand = await server.bet(who or server.ann, 10, shoe)
    return hand, await server.press(who or server.ann, hand, "Stand")


async def fill_in(server, who, message, label, amount):
    return await who.submit_modal(await server.press(who, message, label), {"amount": amount})


async def test_only_the_first_gross_mistake_gets_a_note(server):
    assert not (await stand(server, HARD_16))[1].followups
    hand, answer = await stand(server, HARD_5)
    (note,) = answer.followups
    assert note.ephemeral and "Hit hard 5 against a dealer 6" in text(note) and "💡" not in text(hand)
    await server.restart()
    assert not (await stand(server, HARD_5))[1].followups
    await server.press(server.ann, note, "Turn tips on")
    assert "💡 Hit hard 5" in text((await stand(server, HARD_5))[0])


async def test_whoever_has_chosen_about_tips_gets_no_note(server):
    for who, label in ((server.ann, "Turn tips on"), (server.bob, "Turn tips off")):
        await server.press(who, (await server.slash(who, "blackjack me")).response, label)
        assert not (await stand(server, HARD_5, who))[1].followups


@pytest.mark.parametrize("first", ["ann", "bob"])
@pytest.mark.parametrize(("shoe", "slips"), [("2 T 6 3 T T T", "ann"), ("T 2 6 T 3 T T", "bob")])
async def test_at_a_table_the_note_answers_the_press_that_slipped(server, shoe, slips, first):
    server.stack(shoe)
    table = (await server.slash(server.ann, "blackjack table", amount="10")).response
    await server.press(server.bob, table, "Join")
    await server.press(server.ann, table, "Deal")
    for name in (first, "bob" if first == "ann" else "ann"):
        notes = (await server.press(getattr(server, name), table, "Stand")).followups
        assert len(notes) == (name == slips)
        assert all(note.ephemeral and "Hit hard 5" in text(note) for note in notes)
    assert "Hit hard 5" not in text(table)
    assert not (await server.press(getattr(server, slips), table, "Again")).followups


async def mentions(server, shoes):
    results = [text((await stand(server, shoe))[0]) for shoe in shoes]
    return [(number, each) for number, shown in enumerate(results, 1) for each in FEATURES if each in shown]


async def test_a_newcomer_hears_of_each_feature_once(server):
    shoes = [WINS_ON_STAND, WINS_ON_STAND, HARD_16] * 10
    assert await mentions(server, shoes) == list(zip((3, 9, 16, 26), FEATURES, strict=True))


async def test_nobody_hears_of_what_they_use_or_once_they_are_a_regular(server, monkeypatch):
    monkeypatch.setattr(newcomers, "NEW_FOR_ROUNDS", 4)
    await server.slash(server.ann, "chips daily")
    assert await mentions(server, [LOSES_ON_STAND] * 4 + [HARD_16] * 4) == []


async def test_help_leads_to_a_bet_the_daily_chips_and_the_puzzle(server):
    ann, guide = server.ann, (await server.slash(server.ann, "blackjack help")).response
    assert "stands on any 17" in text(guide)
    claimed = (await server.press(ann, guide, "Daily")).response
    assert claimed.ephemeral and "Daily chips +500" in text(claimed)
    spent = (await server.press(ann, guide, "Daily")).response
    assert "Daily puzzle: 1 of 5" in said(await server.press(ann, spent, "Puzzle"))
    server.stack(HARD_16)
    hand = (await fill_in(server, ann, guide, "Bet", "25")).response
    assert not hand.ephemeral and "bets 25" in text(hand) and "How to play" in text(guide)


async def test_join_with_too_few_chips_leads_to_a_seat_for_less(server):
    await server.slash(server.ann, "chips daily")
    table = (await server.slash(server.ann, "blackjack table", amount="1200")).response
    refused = (await server.press(server.bob, table, "Join")).response
    refused = (await fill_in(server, server.bob, refused, "Other bet", "1100")).response
    seated = await fill_in(server, server.bob, refused, "Other bet", "40")
    await server.painted()
    assert "You have a seat" in said(seated) and "Bob" in text(table) and "Deal" in live_labels(table.message)


async def test_a_friends_again_offers_a_hand_of_ones_own(server):
    hand, _ = await stand(server, WINS_ON_STAND)
    refused = (await server.press(server.bob, hand, "Again")).response
    server.stack(HARD_16)
    own = (await fill_in(server, server.bob, refused, "Bet", "5")).response
    assert not own.ephemeral and "Bob" in text(own) and "You win" in text(hand)


async def test_a_private_bet_that_is_asked_again_stays_private(server):
    refused = (await server.slash(server.ann, "blackjack bet", amount="lots", private=True)).response
    server.stack(HARD_16)
    assert (await fill_in(server, server.ann, refused, "Bet", "5")).response.ephemeral


async def test_a_refused_duel_offers_an_open_challenge(server):
    refused = (await server.slash(server.ann, "blackjack duel", member=server.ann)).response
    challenge = (await server.press(server.ann, refused, "Challenge")).response
    assert not challenge.ephemeral and "Accept" in live_labels(challenge.message)[0]


async def test_a_refused_gift_offers_no_bet(server):
    refused = await server.slash(server.ann, "chips give", member=server.bob, amount="5000")
    assert live_labels(refused.response.message) == []
