"""The Discord client: it lets interactions in, and keeps every fault from going further."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.transaction import House
from bot.chat.board_painter import REDRAW_SECONDS, BoardPainter
from bot.chat.call import Call
from bot.chat.channels import missing_to_post
from bot.chat.discord_clock import DiscordClock
from bot.chat.double_taps import DoubleTaps
from bot.chat.incoming import Incoming
from bot.chat.log_poster import POLL_SECONDS, LogPoster
from bot.chat.painter import Painter
from bot.chat.registration import register
from bot.chat.roster import Roster
from bot.chat.router import Router
from bot.chat.throttle import Throttle
from bot.chat.timekeeper import Timekeeper
from bot.chat.transport import Transport
from bot.model.refusals import CannotLog
from bot.runtime import faults
from bot.runtime.coach_cache import CoachCache
from bot.runtime.jobs import TICK_SECONDS, every
from bot.runtime.pictures import Pictures
from bot.runtime.runner import Runner
from bot.screens import notices
from bot.screens.screen import Screen
from bot.store.database import Database

log = logging.getLogger(__name__)

# Answers to interactions need none. These are for tournaments, files, and edits after 15 minutes.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
_UNHEARD_EVENTS = {"socket_event_type", "app_command_completion"}
"""These come with every interaction, and nothing here listens to them."""

# There is no voice here, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        is_keystroke = interaction.type is discord.InteractionType.autocomplete
        return not is_keystroke or interaction.client.may_suggest(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        call = Call.of(interaction)
        if isinstance(error, app_commands.CommandInvokeError):
            await call.fail(f"/{error.command.qualified_name}", error.original)
        elif (
            isinstance(error, app_commands.TransformerError)
            and error.type is discord.AppCommandOptionType.user
        ):
            await call.notify(notices.NOT_A_MEMBER)
        elif isinstance(error, app_commands.TransformerError) and isinstance(
            error.value, app_commands.AppCommandChannel
        ):  # a log channel that the bot has never heard of, as in a server that added only the commands
            await call.fail("a command", CannotLog(missing_to_post(discord.Permissions.none())))
        else:
            log.warning("A command was not understood: %s", type(error).__name__)
            await call.notify(notices.UNKNOWN)


class Bot(commands.AutoShardedBot):
    def __init__(
        self,
        house: House,
        database: Database,
        cogs: Callable[["Bot"], Sequence[commands.Cog]],
        actions_per_minute: int,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
        )
        parsers = self._connection.parsers
        parsers["INTERACTION_CREATE"] = partial(self._receive, parsers["INTERACTION_CREATE"])
        self.runner: Runner = Runner(house, database, repaint=lambda round_id: self.painter.repaint(round_id))
        self.coach, self.transport = CoachCache(self.runner), Transport(self)
        self.clock = DiscordClock()
        self.double_taps = DoubleTaps()
        self.painter = Painter(self.transport, self.runner, self.clock, self.double_taps)
        self.pictures = Pictures(self.runner.heavy)
        self.boards = BoardPainter(self.transport, self.runner, self.clock, self.pictures)
        self.log_poster = LogPoster(self, self.transport, self.runner)
        self.roster = Roster(self, self.transport, self.runner)
        self._timekeeper = Timekeeper(self, self.runner, self.transport, self.painter)
        self.connected = asyncio.Event()
        self._make_cogs, self.router, self._throttle = cogs, Router(), Throttle(actions_per_minute)
        self._keystrokes = Throttle(actions_per_minute)
        self._in_hand: set[asyncio.Task[object]] = set()
        self._stopping = False
        self.command_ids: dict[str, int] = {}
        """Of the top-level commands, by name. They make a mention of a command tappable."""

    async def setup_hook(self) -> None:
        await self.roster.load()
        for cog in self._make_cogs(self):
            await self.add_cog(cog)
            self.router.add(cog)
        self.command_ids = await register(self.tree, self.runner.database)

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        if event not in _UNHEARD_EVENTS:
            super().dispatch(event, *arguments, **options)

    async def close(self) -> None:
        await super().close()
        await self.transport.close()

    async def on_connect(self) -> None:
        self.connected.set()

    async def on_shard_disconnect(self, _: int) -> None:
        self._timekeeper.stop()

    async def on_shard_connect(self, _: int) -> None:
        self._timekeeper.stop()  # so that the full time counts from now

    on_shard_resumed = on_shard_connect

    def _receive(self, parse: Callable[[Any], None], sent: dict[str, Any]) -> None:
        """In place of discord.py's `parse`, which is left with autocomplete."""
        if (incoming := Incoming(sent)).is_keystroke:
            parse(sent)
            return
        try:
            call = Call(incoming, self.runner, self.transport, self.clock)
        except Exception as error:  # noqa: BLE001 - it would end the gateway's connection
            faults.report("reading an interaction", error)
        else:
            serving = self.loop.create_task(self._serve(call))
            if not self._stopping:  # or `finish` would wait for as long as people keep pressing
                self._in_hand.add(serving)

    async def _serve(self, call: Call) -> None:
        """Take an interaction on, or turn it away with the reason."""
        try:
            if objection := self._objection(call):
                await call.tell(objection)
                return
            await self.roster.note_present(call)
            await (self._run_command(call) if call.incoming.is_command else self._press(call))
        except Exception as error:  # noqa: BLE001 - the interaction boundary
            await call.fail("a command" if call.incoming.is_command else "a button", error)
        finally:
            self._in_hand.discard(asyncio.current_task())
            call.close()
            if call.lost:  # someone pressed in time, and it did not count
                self._timekeeper.stop()

    async def _run_command(self, call: Call) -> None:
        interaction: discord.Interaction[Any] = discord.Interaction(
            data=call.incoming.for_options(), state=self._connection
        )
        interaction.extras["call"] = call
        try:
            await self.tree._call(interaction)
        except app_commands.AppCommandError as error:  # the command is not one of ours
            await self.tree.on_error(interaction, error)

    def _press(self, call: Call) -> Awaitable[None]:
        handle = self.router.find(call, call.incoming.data["custom_id"])
        return handle() if handle else call.notify(notices.UNKNOWN)

    def may_suggest(self, interaction: discord.Interaction) -> bool:
        """Keystrokes have a limit of their own, so that typing never uses up a player's presses."""
        if self._stopping or self.transport.banned or interaction.guild_id is None:
            return False
        return not self._keystrokes.wait(interaction.user.id, time.monotonic())

    async def keep_time(self) -> None:
        """Act on deadlines, for good."""
        await asyncio.gather(
            every(TICK_SECONDS, "deadlines", self._timekeeper.tick),
            every(REDRAW_SECONDS, "tournament boards", self.boards.tick),
            every(POLL_SECONDS, "the moderators' log", self.log_poster.tick),
            every(TICK_SECONDS, "noting messages", self.painter.store_notes),
        )

    async def finish(self, patience: float) -> None:
        """Take nothing new, and see through what was taken."""
        self._stopping = True
        give_up = time.monotonic() + patience
        while (
            busy := {
                *self._in_hand,
                *self.painter.tasks.values(),
                *self.boards.tasks.values(),
                *self.log_poster.tasks.values(),
            }
        ) and time.monotonic() < give_up:
            await asyncio.wait(busy, timeout=give_up - time.monotonic())
        for task in busy:
            task.cancel()
        await asyncio.gather(*busy, self.coach.close(), self.painter.store_notes(), return_exceptions=True)

    def _objection(self, call: Call) -> Screen | None:
        request, lang = call.request, call.language
        if self._stopping:
            return notices.notice(lang, notices.STOPPING)
        if not request.server:
            return notices.notice(lang, notices.SERVERS_ONLY)
        wait = self._throttle.wait(request.person.user, time.monotonic())
        return notices.slow_down(lang, wait) if wait else None
