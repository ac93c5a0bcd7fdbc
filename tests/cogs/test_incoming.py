"""Interactions from odd places and at odd times."""

import asyncio
import sqlite3

import pytest
import simcord

from bot.chat.channels import invite_link
from bot.screens import notices
from bot.screens.language import language
from tests.support.club import WINS_ON_STAND
from tests.support.server import said, text


@pytest.fixture
def rewrite(monkeypatch):
    """Pass each interaction's JSON through a function on its way to the bot."""

    def start(change):
        usual = simcord.interactions.base_payload

        def payload(backend, **details):
            record, sent = usual(backend, **details)
            return record, change(sent)

        monkeypatch.setattr(simcord.interactions, "base_payload", payload)

    return start


@pytest.fixture
def commands_only(server):
    """The bot is no member of such a server, so the gateway tells it nothing of it."""
    bot = server.env.bot
    bot._connection._remove_guild(bot.get_guild(server.guild.id))
    return server


async def test_a_direct_message_is_turned_away_in_its_writers_language(server, rewrite):
    def direct(sent):
        kept = {key: value for key, value in sent.items() if key not in ("guild_id", "member")}
        return kept | {"user": sent["member"]["user"], "channel": {"id": sent["channel_id"], "type": 1}}

    server.locales[server.ann.id] = "de"
    rewrite(direct)
    answer = (await server.slash(server.ann, "chips balance")).response
    assert answer.content == language("de").say(notices.SERVERS_ONLY)


async def test_a_nickname_is_shown_and_an_administrator_may_manage(server, rewrite):
    rewrite(lambda sent: sent | {"member": sent["member"] | {"nick": "Ace", "permissions": "8"}})
    assert "Ace" in text((await server.bet(server.ann, 50, WINS_ON_STAND)).message)
    assert "Reset the casino?" in said(await server.slash(server.mod, "casino reset"))


async def test_a_thread_is_in_the_category_of_its_channel(server, rewrite):
    games = server.guild.create_category("Games")
    inside = server.guild.create_text_channel("cards", category=games)
    await server.slash(server.mod, "casino channels", add=games)
    thread = {"id": "77", "type": 11, "parent_id": str(inside.id), "owner_id": "1", "name": "a thread"}
    thread |= {"message_count": 0, "member_count": 0}
    thread["thread_metadata"] = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": None}
    rewrite(lambda sent: sent | {"channel": thread})
    assert not (await server.bet(server.ann, 50, WINS_ON_STAND)).ephemeral


async def test_a_server_that_added_only_the_commands_plays_and_names_members_roles_and_channels(
    commands_only,
):
    server, mod = commands_only, commands_only.mod
    hand = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.press(server.ann, hand, "Stand")
    assert "1,050" in text(hand.message)
    assert "Bob" in said(await server.slash(server.ann, "chips give", member=server.bob, amount="5"))
    role = server.guild.create_role("Dealers")
    assert f"<@&{role.id}>" in said(await server.slash(mod, "casino settings", moderator_role=role))
    assert f"<#{server.channel.id}>" in said(await server.slash(mod, "casino channels", add=server.channel))


async def test_a_server_that_added_only_the_commands_gets_the_invite_link_for_what_needs_the_bot(
    commands_only,
):
    server = commands_only
    link = f"({invite_link(server.env.bot.application_id)})"
    assert link in said(await server.slash(server.mod, "casino settings", log_channel=server.channel))
    assert link in said(await server.slash(server.mod, "casino tournament"))


async def test_a_storage_fault_is_told_in_the_players_language(server, monkeypatch, caplog):
    def fail(*_):
        raise sqlite3.OperationalError("disk I/O error")

    server.locales[server.ann.id] = "de"
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.wallets.chosen_language", fail)
        patch.setattr("bot.store.wallets.find", fail)
        answer = said(await server.slash(server.ann, "chips balance"))
    assert answer.strip() == language("de").say(notices.FAULT)
    caplog.clear()


async def test_stopping_does_not_wait_for_those_who_are_turned_away(server, monkeypatch):
    bot, waited_for = server.env.bot, []
    respond = bot.transport.respond

    def noting(*arguments):
        waited_for.append(asyncio.current_task() in bot._in_hand)
        return respond(*arguments)

    monkeypatch.setattr(bot.transport, "respond", noting)
    await server.slash(server.ann, "chips balance")
    monkeypatch.setattr(bot, "_stopping", True)
    assert "I am restarting" in said(await server.slash(server.ann, "chips balance"))
    assert waited_for == [True, False]
