import re

from tests.support.server import live_labels, said, text


async def start(server, who):
    return (await server.slash(who, "blackjack puzzle")).response


async def finish(server, who):
    shown = await start(server, who)
    for _ in range(5):
        await server.press(who, shown, "Stand")
    return shown


async def test_a_private_try_outlasts_a_restart(server):
    shown = await start(server, server.ann)
    assert shown.ephemeral
    await server.press(server.ann, shown, "Hit")
    await server.restart()
    await server.press(server.ann, shown, "Hit")
    assert "3 of 5" in text(shown.message)
    assert text((await start(server, server.ann)).message) == text(shown.message)


async def test_a_second_tap_neither_answers_the_next_hand_nor_shares(server):
    shown = await start(server, server.ann)
    for number in range(2, 6):
        await server.press(server.ann, shown, "Hit")
        await server.press(server.ann, shown, "Hit", after=0)
        assert f"{number} of 5" in text(shown.message)
    await server.press(server.ann, shown, "Hit")
    assert not (await server.press(server.ann, shown, "Share", after=0)).followups
    assert live_labels(shown.message) == ["Share", "Practise", "Bet…"]


async def test_sharing_posts_squares_once_and_gives_nothing_away(server):
    shown = await finish(server, server.ann)
    twin = await start(server, server.ann)
    (post,) = (await server.press(server.ann, shown, "Share")).followups
    assert not post.ephemeral
    assert re.findall("[🟩🟥]", text(post.message)) == re.findall("[🟩🟥]", text(shown.message))
    assert len(re.findall("[🟩🟥]", text(post.message))) == 5
    assert not re.search("(?i)hit|stand|double|split|surrender|[♠♥♦♣]", text(post.message))
    assert not (await server.press(server.ann, twin, "Share")).followups
    assert live_labels(shown.message) == live_labels(twin.message) == ["Practise", "Bet…"]

    own = await server.press(server.bob, post, "Try")
    assert own.response.ephemeral and "1 of 5" in said(own)


async def test_a_post_that_discord_refuses_can_be_tried_again(server):
    shown = await finish(server, server.ann)
    server.env.inject_error("POST", "/webhooks/*", status=403, code=50013, times=1)
    assert "Press Share to try again" in said(await server.press(server.ann, shown, "Share"))
    assert live_labels(shown.message) == ["Share", "Practise", "Bet…"]
    assert live_labels((await start(server, server.ann)).message) == ["Share", "Practise", "Bet…"]


async def test_a_channel_without_play_offers_no_share(server):
    await server.slash(server.mod, "casino channels", add=server.guild.create_text_channel("other"))
    shown = await finish(server, server.ann)
    assert live_labels(shown.message) == ["Practise"] and "allows play" in text(shown.message)


async def test_cards_in_words(server):
    await server.press(server.ann, (await server.slash(server.ann, "blackjack me")).response, "Cards")
    assert "`" in text((await finish(server, server.bob)).message)
    assert "a card face down" in text((await start(server, server.ann)).message)
    assert "`" not in text((await finish(server, server.ann)).message)
