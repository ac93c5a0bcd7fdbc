"""Duels as their players meet them."""

from tests.support.server import Posted, live_labels, said, text

FIRST_SEAT_WINS, BOTH_PUSH = "T T T T 7 9", "T T T T T T"


async def challenged(server, **options):
    made = await server.slash(server.ann, "blackjack duel", **options)
    return Posted(server.channel, made.response.message.id)


async def play_round(server, duel, shoe):
    server.stack(shoe)
    for label in ("Bet 100", "Stand"):
        for who in (server.ann, server.bob):
            assert not (await server.press(who, duel, label)).followups
    await server.painted()


async def test_a_duel_is_played_in_its_challenges_message_through_a_restart(server):
    ann, bob = server.ann, server.bob
    duel = await challenged(server, member=bob, amount="100")
    assert "not open to you" in said(await server.press(server.mod, duel, "Accept"))
    await server.press(bob, duel, "Accept")
    assert "level" in text(duel) and "5 rounds left" in text(duel)
    assert "do stay and watch" in said(await server.press(server.mod, duel, "Bet 100"))

    await play_round(server, duel, FIRST_SEAT_WINS)
    for shown in ("**Ann** leads by 200", "4 rounds left", "Round 1 · Dealer has 19", "**Bob** −100"):
        assert shown in text(duel)
    assert "Fair deal" in said(await server.press(bob, duel, "Verify"))
    typed = await bob.submit_modal(await server.press(bob, duel, "Bet…"), {"amount": "123"})
    assert "**123** is in" in said(typed) and "✅ **Bob**" in text(duel) and "123" not in text(duel)
    await server.restart()
    for _ in range(4):
        await play_round(server, duel, BOTH_PUSH)

    assert "**Ann** wins the duel!" in text(duel) and "**Ann** 1–0 **Bob**" in text(duel)
    assert "Fair deal" in said(await server.press(bob, duel, "Verify"))
    assert [each.id for each in server.channel.history() if not each.flags.ephemeral] == [duel.id]
    assert "Duels: 0 won, 1 lost" in said(await server.slash(bob, "blackjack stats"))
    assert f"Both stakes of a duel against {server.bob.mention}" in said(
        await server.slash(server.mod, "casino ledger")
    )

    assert "not open to you" in said(await server.press(server.mod, duel, "Rematch"))
    offer = Posted(server.channel, (await server.press(bob, duel, "Rematch")).response.message.id)
    again = (await server.press(ann, duel, "Rematch")).response
    await server.painted()
    assert "was accepted" in text(offer) and "For 100 chips each" in text(again)


async def test_a_second_tap_neither_bets_nor_moves(server):
    duel = await challenged(server)
    await server.press(server.bob, duel, "Accept")
    await server.press(server.bob, duel, "Bet 100", after=0.1)
    assert "✅" not in text(duel)
    server.stack(FIRST_SEAT_WINS)
    for who, label, after in [
        (server.bob, "Bet 100", 1),
        (server.ann, "Bet 100", 1),
        (server.ann, "Hit", 0.1),
    ]:
        await server.press(who, duel, label, after=after)
    assert "bust" not in text(duel)


async def test_a_challenge_that_closes_offers_only_another(server):
    refused = await challenged(server, member=server.bob)
    await server.press(server.bob, refused, "Cancel")
    repeat = await challenged(server, member=server.bob)
    assert server.everything_sent().count('"users": ') == 1, "only the first pings"
    assert f'"users": ["{server.bob.id}"]' in server.everything_sent()
    await server.wait(300)
    assert "turned down" in text(refused) and "has lapsed" in text(repeat)
    assert live_labels(refused.message) == live_labels(repeat.message) == ["Challenge anyone"]


async def test_a_repeat_offers_to_cancel_the_open_challenge(server):
    first = await challenged(server, amount="50")
    repeat = await server.slash(server.ann, "blackjack duel", amount="50")
    assert repeat.ephemeral and "still open" in said(repeat)
    await server.press(server.ann, repeat.response, "Cancel")
    await server.painted()
    assert "taken back" in text(first)
    assert "Accept" in live_labels((await challenged(server, amount="50")).message)


async def test_a_break_warns_of_the_forfeit_and_a_bar_calls_a_duel_off(server):
    duel = await challenged(server, amount="50")
    await server.press(server.bob, duel, "Accept")
    question = (await server.slash(server.bob, "chips break", length="day")).response
    assert "forfeit your duel" in text(question)
    await server.press(server.bob, question, "Start my break")
    await server.painted()
    assert "**Ann** wins the duel!" in text(duel) and "forfeit" in text(duel)

    duel = await challenged(server, amount="50")
    await server.press(server.member("Cat"), duel, "Accept")
    assert "Open duels will be called off" in said(await server.slash(server.mod, "casino reset"))
    await server.slash(server.mod, "casino bar", member=server.ann)
    await server.painted()
    assert "called off" in text(duel) and live_labels(duel.message) == ["Challenge anyone"]


async def test_the_last_round_says_whose_time_ran_out(server):
    duel = await challenged(server)
    await server.press(server.bob, duel, "Accept")
    server.stack(FIRST_SEAT_WINS)
    for who, label in [(server.ann, "Bet 100"), (server.bob, "Bet 100"), (server.ann, "Stand")]:
        await server.press(who, duel, label)
    await server.wait(20)
    assert "4 rounds left" in text(duel) and text(duel).count("timed out") == 1
