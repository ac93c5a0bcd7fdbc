"""Each undocumented part of a library that the bot uses. docs/architecture.md gives the reasons."""

import inspect
from types import SimpleNamespace

import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient, Route
from discord.webhook.async_ import async_context

from bot.chat.locales import CommandTranslator


def test_the_webhook_adapter_takes_raw_json_and_files():
    taken = inspect.signature(async_context.get().request).parameters
    assert list(taken)[:2] == ["route", "session"]
    assert {"payload", "multipart", "files", "params"} <= taken.keys()
    assert Route("POST", "/webhooks/{webhook_id}", webhook_id=7).url.endswith("/webhooks/7")


def test_the_http_client_passes_its_options_on_to_aiohttp():
    assert "session.request(method, url, **kwargs)" in inspect.getsource(HTTPClient.request)


async def test_a_command_gives_the_json_that_the_library_would_register(server):
    tree, translator = server.env.bot.tree, CommandTranslator()
    await tree.set_translator(translator)
    await tree.sync()
    ours, its_own = (each.json for each in server.env.http_requests if each.method == "PUT")
    assert ours == its_own
    assert [command.to_dict(tree)["name"] for command in tree.get_commands()] == [
        each["name"] for each in ours
    ]


def test_every_event_goes_through_the_table_of_parsers():
    assert "client._connection.parsers" in inspect.getsource(DiscordWebSocket.from_client)
    assert "self._discord_parsers[event]" in inspect.getsource(DiscordWebSocket.received_message)


def test_connecting_launches_the_shards_and_gives_up_by_closing_the_client():
    source = inspect.getsource(discord.AutoShardedClient.connect)
    assert "await self.launch_shards()" in source and "await self.close()" in source
    assert "if self.shard_count is None" in inspect.getsource(discord.AutoShardedClient.launch_shards)


def test_a_shard_says_when_it_last_heard_anything_and_can_send_a_heartbeat():
    assert "shard_id" in inspect.signature(discord.AutoShardedClient._get_websocket).parameters
    assert "self._keep_alive.tick()" in inspect.getsource(DiscordWebSocket.received_message)
    pulse = KeepAliveHandler(
        ws=SimpleNamespace(HEARTBEAT=1, sequence=7, thread_id=0, _max_heartbeat_timeout=60)
    )
    pulse._last_recv = 0
    pulse.tick()
    assert pulse._last_recv > 0 and pulse.beat() == {"op": 1, "d": 7}
    assert inspect.iscoroutinefunction(DiscordWebSocket.send_heartbeat) and DiscordWebSocket.open


def test_a_member_has_the_ids_of_its_roles_without_the_servers_cache():
    assert "self._roles: utils.SnowflakeList" in inspect.getsource(discord.Member.__init__)
