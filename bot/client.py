"""The Discord client: it lets interactions in, and keeps every fault from going further."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.play import sealing
from bot.casino.transaction import House, Subject
from bot.chat.board_messages import BoardMessages
from bot.chat.call import Call
from bot.chat.challenge_messages import ChallengeMessages
from bot.chat.channels import missing_to_post, not_invited
from bot.chat.discord_clock import DiscordClock
from bot.chat.double_taps import DoubleTaps
from bot.chat.entrants import EntrantCalls, RollCalls
from bot.chat.gateway import SteadyBot
from bot.chat.locales import languages_of
from bot.chat.log_messages import LogMessages
from bot.chat.morning_posts import MorningPosts
from bot.chat.names import Names
from bot.chat.painter import Painter
from bot.chat.registration import register
from bot.chat.roles import ChampionRoles
from bot.chat.roster import Roster
from bot.chat.round_messages import RoundMessages
from bot.chat.router import Router
from bot.chat.throttle import Throttle
from bot.chat.timekeeper import Timekeeper
from bot.chat.transport import Transport
from bot.model.refusals import CannotLog
from bot.runtime.coach_cache import CoachCache
from bot.runtime.faults import Undelivered
from bot.runtime.jobs import TICK_SECONDS, every
from bot.runtime.pictures import Pictures
from bot.runtime.runner import Runner
from bot.screens import notices
from bot.screens.screen import Screen
from bot.store.database import Database

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# There is no voice here, so its missing libraries are not worth a warning at every start.
logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


class Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return interaction.client.may_suggest(interaction)
        return await interaction.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            log.warning("A suggestion was asked for, and not understood: %s", type(error).__name__)
            return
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
            unseen = CannotLog(missing_to_post(discord.Permissions.none()))
            await call.fail("a command", not_invited(interaction) or unseen)
        else:
            log.warning("A command was not understood: %s", type(error).__name__)
            await call.notify(notices.UNKNOWN)


class Bot(SteadyBot):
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
        self.painter = Painter()
        self.runner = Runner(house, database, self.painter.show)
        self.coach, self.transport = CoachCache(self.runner), Transport(self)
        self.clock, self.double_taps, self.names = DiscordClock(), DoubleTaps(), Names(self.transport)
        self.pictures = Pictures(self.runner.heavy)
        self.rounds = RoundMessages(self.painter, self.transport, self.runner, self.clock, self.double_taps)
        self.boards = BoardMessages(self.painter, self.transport, self.runner, self.clock, self.pictures)
        self.roster = Roster(self, self.transport, self.runner, self.names)
        self.painter.subjects = {
            Subject.ROUND: self.rounds,
            Subject.BOARD: self.boards,
            Subject.CALL: EntrantCalls(self.transport, self.runner),
            Subject.ROLL_CALL: RollCalls(self.transport, self.runner),
            Subject.CHALLENGE: ChallengeMessages(self.transport, self.runner),
            Subject.LOG: LogMessages(self.transport, self.runner, self.names),
            Subject.MORNING: MorningPosts(self.transport, self.runner, self.roster),
            Subject.ROLE: ChampionRoles(self.transport, self.runner),
        }
        self.timekeeper = Timekeeper(self, self.runner, self.transport, self.rounds)
        self.connected = asyncio.Event()
        self._make_cogs, self.router, self._throttle = cogs, Router(), Throttle(actions_per_minute)
        self._keystrokes = Throttle(actions_per_minute)
        self._in_hand: set[asyncio.Task[object]] = set()
        self._stopping = False
        self.command_ids: dict[str, int] = {}
        """Of the top-level commands, by name. They make a mention of a command tappable."""

    async def setup_hook(self) -> None:
        await self.runner.run(sealing.reseal, long=True)
        await self.roster.load()
        for cog in self._make_cogs(self):
            await self.add_cog(cog)
            self.router.add(cog)
        self.command_ids = await register(self.tree, self.transport)

    async def close(self) -> None:
        if not self.giving_up:
            await super().close()
            await self.transport.close()

    async def on_connect(self) -> None:
        self.connected.set()

    async def on_shard_disconnect(self, _: int) -> None:
        self.timekeeper.stop("a lost connection to Discord")

    # Again when it is back, so that the full time counts from then.
    on_shard_connect = on_shard_resumed = on_shard_disconnect

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms. Commands go through the tree."""
        if interaction.type in _PRESSES and await self.admit(interaction):
            call = Call.of(interaction)
            try:
                await self.router.find(call, call.custom_id)()
            except Exception as error:  # noqa: BLE001 - the interaction boundary
                await call.fail("a button", error)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Take an interaction on for as long as the present task runs, or turn it away with the reason."""
        if interaction.guild_id is None:
            with suppress(Undelivered), self.transport.sending():
                lang = languages_of(self.runner, interaction).own
                await interaction.response.send_message(lang.say(notices.SERVERS_ONLY))
            return False
        call = interaction.extras["call"] = Call(interaction, self.runner, self.transport, self.clock)
        serving = asyncio.current_task()
        assert serving is not None
        serving.add_done_callback(partial(self._see_off, call))
        if objection := self._objection(call):
            await call.tell(objection)
            return False
        self._in_hand.add(serving)
        self.timekeeper.open(call)
        await self.roster.note_present(call)
        return True

    def _see_off(self, call: Call, serving: asyncio.Task[object]) -> None:
        self._in_hand.discard(serving)
        call.close()
        self.timekeeper.close(call)

    def may_suggest(self, interaction: discord.Interaction) -> bool:
        """Keystrokes have a limit of their own, so that typing never uses up a player's presses."""
        if self._stopping or self.transport.banned or interaction.guild_id is None:
            return False
        return not self._keystrokes.wait(interaction.user.id, time.monotonic())

    async def keep_time(self) -> None:
        """Act on deadlines, for good."""
        await asyncio.gather(
            every(TICK_SECONDS, "deadlines", self.timekeeper.tick),
            every(TICK_SECONDS, "noting messages", self.rounds.store_notes),
        )

    async def finish(self, patience: float) -> None:
        """Take nothing new, and see through what was taken."""
        self._stopping = True
        give_up = time.monotonic() + patience
        while True:
            self.painter.hurry()
            if not (busy := {*self._in_hand, *self.painter.tasks.values()}) or time.monotonic() >= give_up:
                break
            await asyncio.wait(busy, timeout=give_up - time.monotonic())
        for task in busy:
            task.cancel()
        await asyncio.gather(*busy, self.coach.close(), self.rounds.store_notes(), return_exceptions=True)

    def _objection(self, call: Call) -> Screen | None:
        request, lang = call.request, call.language
        if self._stopping:
            return notices.notice(lang, notices.STOPPING)
        wait = self._throttle.wait(request.person.user, time.monotonic())
        return notices.slow_down(lang, wait) if wait else None
