"""What Discord holds when the bot starts, and what its gateway sends afterwards."""

import json

from tests.loopback import wire
from tests.loopback.faults import Error
from tests.loopback.gateway import AUTHENTICATION_FAILED
from tests.loopback.waiting import until
from tests.process.steps import balance, low_hand, play_a_round

OURS = {"blackjack", "chips", "casino"}
MORE_SHARDS_NEEDED = 4011
HIDDEN_VOICE_CHANNEL = {"id": "71", "type": 2, "guild_id": str(wire.SERVER)}


def names(discord):
    return {each["name"] for each in discord.rest.commands}


async def restart(bot):
    await bot.kill()
    await bot.start()


async def test_each_start_mends_the_commands_and_registers_only_if_it_must(casino, discord):
    discord.rest.commands = [wire.registered({"name": "launch", "type": wire.ENTRY_POINT, "handler": 2})]
    discord.refuse("register", Error.MALFORMED)
    await casino.start()
    assert names(discord) == {*OURS, "launch"}
    assert "localizations" not in json.dumps(discord.rest.commands)
    assert "tried in English alone: 400 Bad Request (error code: 50035)" in casino.log

    await restart(casino)
    assert "localizations" in json.dumps(discord.rest.commands)
    await restart(casino)
    assert len(discord.rest.registrations) == 2

    discord.rest.commands = [wire.registered({"name": "music", "type": 1})]
    discord.refuse("register", Error.MISSING_ACCESS)
    await restart(casino)
    assert casino.log.count("refused to register") == 1
    await restart(casino)
    assert names(discord) == OURS


async def test_only_a_bad_token_ends_the_process(unstarted, discord, ann, bob):
    bot, gateway = unstarted, discord.gateway
    bot.shorten(("bot.chat.gateway:FIRST_PAUSE", 0.01))
    gateway.servers = [wire.server(channels=[wire.channel(), HIDDEN_VOICE_CHANNEL])]
    await bot.start()
    hand = await low_hand(bot, ann)
    await gateway.send("CHANNEL_UPDATE", HIDDEN_VOICE_CHANNEL)
    await gateway.send("INTERACTION_CREATE", {"id": wire.new_id(), "type": wire.Asked.SUGGESTION})
    await gateway.send("GUILD_ROLE_CREATE", None)
    await play_a_round(bob)
    assert (bot.log.count("could not be read"), gateway.sessions) == (2, 1)

    async def close_before_hello_after_a_failed_resume():
        gateway.refusals = gateway.hang_ups = 1
        gateway.drop()

    for mishap in (
        close_before_hello_after_a_failed_resume,
        lambda: gateway.send_frame("not JSON"),
        lambda: gateway.close(MORE_SHARDS_NEEDED),
    ):
        sessions = gateway.sessions
        await mishap()
        await until(lambda sessions=sessions: gateway.sessions > sessions or not bot.running)
        assert bot.running
    assert "Again" in (await ann.press(hand, "Stand")).buttons
    assert discord.rest.repeated_answers == 0

    await gateway.close(AUTHENTICATION_FAILED)
    assert await bot.status() == 78


async def test_a_suggestion_can_be_sent_back_by_its_label(bot, ann):
    labels = await ann.suggestions("blackjack bet", amount="")
    assert labels[0] == "100 (10% of your chips)"
    await low_hand(bot, ann, labels[0])
    assert balance(bot, ann) == 900
