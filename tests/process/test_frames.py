"""Components V2 on the wire."""

import pytest

from tests.loopback.faults import Error
from tests.loopback.messages import ROW, V2_FLAG, Message
from tests.loopback.waiting import until
from tests.process.steps import low_hand, offering

EMBEDS_REMOVED = 1 << 2


def as_last_released(discord, message, *, content=""):
    """Its text goes in an embed that a moderator has removed, or with `content` it is a bare ping."""
    old = {
        "flags": EMBEDS_REMOVED,
        "content": content,
        "embeds": [] if content else [{"description": message.text}],
        "components": [each for each in message.payload["components"] if each["type"] == ROW],
    }
    discord.rest.messages[message.id] = Message(message.payload | old)
    return discord.now(message)


def is_converted(message):
    return message.payload["flags"] & V2_FLAG and not (
        message.payload["embeds"] or message.payload["content"]
    )


@pytest.mark.parametrize("content", ["", "<@1>"])
async def test_a_hand_from_the_last_release_carries_on_in_its_message(bot, discord, ann, content):
    old = as_last_released(discord, await low_hand(bot, ann), content=content)
    result = await ann.press(old, "Stand")
    assert (result.id, "Again" in result.buttons) == (old.id, True)
    assert is_converted(result)


@pytest.mark.parametrize("token_works", [True, False])
async def test_a_table_from_the_last_release_is_converted_by_the_painter(casino, discord, ann, token_works):
    casino.shorten(("bot.casino.kinds:LOBBY_SECONDS", 2))
    await casino.start()
    old = as_last_released(discord, await ann.command("blackjack table", amount="50"))
    if not token_works:
        discord.refuse("token-edit", Error.UNKNOWN_WEBHOOK)
    await until(lambda: "Join" not in discord.now(old).buttons)
    assert is_converted(discord.now(old))


async def test_a_board_from_the_last_release_is_converted(bot, discord, manager, ann):
    await manager.command("casino tournament")
    (board,) = await until(
        lambda: [each for each in discord.rest.messages.values() if "Enter" in each.buttons]
    )
    await ann.press(as_last_released(discord, board), "Enter")
    await until(lambda: is_converted(discord.now(board)))
    await offering(discord, board, "Enter")


async def test_a_file_shows_in_an_answer_that_was_deferred(bot, ann):
    asked = await ann.send_press(await low_result(bot, ann), "Verify")
    proof = await asked.shown()
    assert (asked.acknowledged_first, proof.private) == (True, True)
    assert [name.split(".")[1] for name in proof.files] == ["json"]


async def low_result(bot, player):
    return await player.press(await low_hand(bot, player), "Stand")
