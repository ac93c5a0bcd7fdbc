"""Each undocumented part of a library that the bot uses. docs/architecture.md gives the reasons."""

import inspect
import io
import sqlite3
import threading
from types import SimpleNamespace

import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import HTTPClient, Route
from discord.webhook.async_ import async_context
from dotenv.parser import parse_stream

from bot.chat.locales import CommandTranslator
from bot.store.database import _Thread


async def test_aiosqlite_runs_a_whole_function_in_its_thread():
    db = sqlite3.connect(":memory:", check_same_thread=False)
    async with _Thread(db) as thread:
        given, ran_in = await thread.run(lambda given: (given, threading.current_thread()))
    assert given is db and ran_in is not threading.current_thread()


def test_the_webhook_adapter_takes_raw_json_and_files():
    taken = inspect.signature(async_context.get().request).parameters
    assert list(taken)[:2] == ["route", "session"]
    assert {"payload", "multipart", "files", "params"} <= taken.keys()
    assert Route("POST", "/webhooks/{webhook_id}", webhook_id=7).url.endswith("/webhooks/7")


def test_the_http_client_passes_its_options_on_to_aiohttp():
    assert "session.request(method, url, **kwargs)" in inspect.getsource(HTTPClient.request)


async def test_a_command_gives_the_json_that_is_registered(server):
    tree, translator = server.env.bot.tree, CommandTranslator()
    (registered,) = (each.json for each in server.env.http_requests if each.method == "PUT")
    assert [
        await command.get_translated_payload(tree, translator) for command in tree.get_commands()
    ] == registered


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


def test_the_warnings_about_voice_have_switches():
    source = inspect.getsource(discord.Client.__init__)
    assert "VoiceClient.warn_nacl" in source and "VoiceClient.warn_dave" in source


def test_dotenv_names_the_line_that_it_cannot_read():
    good, bad = parse_stream(io.StringIO("A=1\nB='\n"))
    assert (good.key, good.value, good.error, bad.error, bad.original.line) == ("A", "1", False, True, 2)


def test_an_interaction_is_parsed_through_a_table_and_a_command_is_run_by_the_tree():
    client = discord.Client(intents=discord.Intents.none())
    assert client._connection.parsers["INTERACTION_CREATE"] == client._connection.parse_interaction_create
    assert "Interaction(data=data, state=self)" in inspect.getsource(
        client._connection.parse_interaction_create
    )
    assert "await self._call(interaction)" in inspect.getsource(
        discord.app_commands.CommandTree._from_interaction
    )
