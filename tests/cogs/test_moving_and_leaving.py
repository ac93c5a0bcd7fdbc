import asyncio
import re

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.casino.admin import forgetting
from bot.store import servers
from tests.support.server import said, text

POLICY = "https://example.com/privacy"


async def removed(server):
    return list(await server.database.read(servers.removed_and_idle))


async def test_a_removal_is_noted_and_an_outage_is_not(server):
    await server.slash(server.ann, "chips daily")
    server.skip(60)
    guild, backend = server.env.bot.get_guild(server.guild.id), server.env.backend
    joining = guild_create_payload(backend, backend.get_guild(guild.id))
    backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await server.env.settle()
    await server.env.bot.get_cog("ServerRemovals").on_ready()
    assert (guild.unavailable, await removed(server)) == (True, [])

    backend.remove_guild(guild.id)
    await server.env.settle()
    assert await removed(server) == [guild.id]

    backend.emit("GUILD_CREATE", joining)
    await server.env.settle()
    assert await removed(server) == []


async def test_a_start_catches_up(server):
    def while_off(db):
        servers.mark_removed(db, server.guild.id, server.clock())
        db.execute("INSERT INTO wallets (server, user) VALUES (77, 1)")

    await server.database.write(while_off)
    await server.restart()
    assert await removed(server) == [77]


@pytest.mark.parametrize("command", ["blackjack help", "chips data"])
async def test_the_policy_is_linked_once_the_host_has_given_its_address(server, command):
    assert "Privacy policy" not in said(await server.slash(server.ann, command))
    vars(server.house)["privacy_url"] = POLICY
    assert f"[Privacy policy]({POLICY})" in said(await server.slash(server.ann, command))


async def test_a_moderator_moves_in_from_a_tutorial_bot(server):
    bank = f'{{"{server.ann.id}": {{"Wallet": 20, "Bank": 300, "xp": 9}}}}'
    preview = (
        await server.slash(server.mod, "casino import", file=("mainbank.json", bank.encode()))
    ).response
    assert 'come from "Wallet" and "Bank"' in text(preview) and 'not counted: "xp"' in text(preview)
    await server.press(server.mod, preview, "Import")
    assert "320 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_a_database_gets_a_pointer_to_the_host(server):
    result = await server.slash(server.mod, "casino import", file=("old", b"SQLite format 3\0" + bytes(99)))
    assert "only the bot's host can import" in said(result)


async def forget(server, member):
    runner = server.env.bot.runner
    with server.env.time_context():
        await runner.run(forgetting.forget, *await runner.read(forgetting.find, None, member.id))
    await server.wait(1)


async def test_a_table_and_the_log_go_on_without_a_forgotten_person(server):
    log = server.guild.create_text_channel("log")
    await server.slash(server.mod, "casino settings", log_channel=log)
    await server.slash(server.mod, "casino grant", member=server.ann, amount="77", reason="Her birthday")
    server.stack("T T 9 T T 8")
    table = (await server.slash(server.ann, "blackjack table", amount="10")).response
    await server.press(server.bob, table, "Join")
    await server.press(server.ann, table, "Deal")

    await forget(server, server.ann)
    with server.env.time_context():
        await server.env.bot.log_poster.tick()
        await asyncio.gather(*server.env.bot.log_poster.tasks.values())

    post = text(max(log.history(), key=lambda message: message.id))
    assert "77 chips" in post and "**Bob** **+10**" in text(table)
    assert not re.search(f"Ann|{server.ann.id}|birthday|None", post + text(table))


async def test_a_tournaments_board_goes_on_without_a_forgotten_finalist(server):
    await server.slash(server.mod, "casino tournament", hands=1)
    for who in (server.ann, server.bob):
        await server.press(who, await server.board(), "Enter")
    await server.next_stage()
    for who in (server.ann, server.bob):
        heat = (await server.press(who, await server.board(), "Play")).response
        server.stack("A 9 K 7")
        await server.press(who, heat, "Bet 100")
    await server.next_stage()

    await forget(server, server.ann)

    during = text(await server.board())
    await server.next_stage()
    after = text(await server.board())
    assert "Bob" in after and not re.search("Ann|None", during + after)
