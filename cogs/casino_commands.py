"""/casino"""

from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.admin import moderation
from bot.casino.admin.moderation import MAX_REASON, Change
from bot.chat import names
from bot.chat.call import Call, person
from bot.chat.router import button
from bot.client import Bot
from bot.engine.chips import CHIP, MAX_BET, decimal
from bot.screens.admin import moderator as screens
from bot.screens.screen import Action, Screen
from bot.store.tournaments import Terms
from cogs import strangers
from cogs.balance_files import BalanceFiles
from cogs.base import Cog, log_change
from cogs.slash_options import changes, rule_options, setting_options
from cogs.tournament_buttons import TournamentButtons

Sum: TypeAlias = app_commands.Range[int, 0, MAX_BET // CHIP]
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
Channel: TypeAlias = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel

REASON = "Shown in the ledger, and in the member's own data download"


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class CasinoCommands(
    Cog, commands.GroupCog, group_name="casino", group_description="Run this server's casino"
):
    def __init__(self, bot: Bot, files: BalanceFiles, tournaments: TournamentButtons) -> None:
        super().__init__(bot)
        self._files, self._tournaments = files, tournaments

    @app_commands.command(description="See or change the rules, and what they do to the house edge")
    @rule_options
    async def rules(self, interaction: discord.Interaction, /, **options: Any) -> None:
        call, edge = Call.of(interaction), self.bot.coach.edge
        change = await _configure(call, changes(options))
        await call.reply(
            screens.rules(
                call.language, change, await edge(change.before.rules), await edge(change.after.rules)
            )
        )

    @app_commands.command(description="See or change limits, free chips and who moderates")
    @setting_options
    async def settings(self, interaction: discord.Interaction, /, **options: Any) -> None:
        call = Call.of(interaction)
        await call.reply(screens.settings(call.language, await _configure(call, changes(options))))

    @app_commands.command(description="See or change where rounds may start")
    @app_commands.describe(
        add="Allow rounds in this channel and its threads",
        remove="Take a channel off the list",
        everywhere="Clear the list, so that rounds may start anywhere",
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        add: Channel | None = None,
        remove: Channel | None = None,
        everywhere: bool = False,
    ) -> None:
        call = Call.of(interaction)
        change = await call.run(
            moderation.set_channels, add.id if add else None, remove.id if remove else None, everywhere
        )
        if change.after != change.before:
            log_change(call, f"set the channels to {list(change.after.channels) or 'all'}")
        await call.reply(screens.channels(call.language, change))

    @app_commands.command(description="Hold a tournament in this channel, or get the panel of the open one")
    @app_commands.describe(
        starts_in="Minutes until the heats start, up to a week; 10 if left out",
        minutes="How long the heats last; 15 if left out",
        hands="Hands that each entrant plays in the heats; 10 if left out",
        final_hands="Rounds in the final; 5 if left out",
        buy_in="Chips that it costs to enter; 100 if left out",
        prize="Chips that the house adds to the pool; none if left out",
    )
    async def tournament(
        self,
        interaction: discord.Interaction,
        starts_in: app_commands.Range[int, 1, 7 * 24 * 60] | None = None,
        minutes: app_commands.Range[int, 1, 24 * 60] | None = None,
        hands: app_commands.Range[int, 1, 100] | None = None,
        final_hands: app_commands.Range[int, 1, 20] | None = None,
        buy_in: Sum | None = None,
        prize: Sum | None = None,
    ) -> None:
        given = (starts_in, minutes, hands, final_hands, buy_in and buy_in * CHIP, prize and prize * CHIP)
        chosen = {name: value for name, value in zip(Terms._fields, given, strict=True) if value is not None}
        await self._tournaments.open_or_show(Call.of(interaction), chosen)

    @app_commands.command(description="Give a member chips from the house")
    @app_commands.describe(member="Who gets them", amount="Whole chips: 500, 1.5k", reason=REASON)
    async def grant(
        self,
        interaction: discord.Interaction,
        member: discord.Member,
        amount: str,
        reason: Reason | None = None,
    ) -> None:
        call = Call.of(interaction)
        done = await call.run(moderation.grant, person(member), amount, reason)
        log_change(call, f"granted {decimal(done.amount)} chips to user {member.id}")
        await call.reply(screens.adjustment(call.language, done))

    @app_commands.command(description="Take chips from a member")
    @app_commands.describe(member="Who loses them", amount="Whole chips: 500, half, all", reason=REASON)
    async def take(
        self,
        interaction: discord.Interaction,
        member: discord.User,
        amount: str,
        reason: Reason | None = None,
    ) -> None:
        call = Call.of(interaction)
        if await strangers.turned_away(call, member):
            return
        done = await call.run(moderation.take, person(member), amount, reason)
        log_change(call, f"took {decimal(-done.amount)} chips from user {member.id}")
        await call.reply(screens.adjustment(call.language, done))

    @app_commands.command(description="Shut a member out of betting, or let them back")
    @app_commands.describe(member="Who", lift="Let them back")
    async def bar(self, interaction: discord.Interaction, member: discord.User, lift: bool = False) -> None:
        call = Call.of(interaction)
        await call.run(moderation.bar, person(member), not lift)
        log_change(call, f"{'let back' if lift else 'barred'} user {member.id}")
        await call.reply(screens.bar(call.language, person(member), not lift))

    @app_commands.command(description="Every movement of a member's chips")
    @app_commands.describe(member="Whose")
    async def ledger(self, interaction: discord.Interaction, member: discord.User) -> None:
        call = Call.of(interaction)
        if await strangers.turned_away(call, member):
            return
        await call.reply(await _ledger(call, member.id, 0))

    @button(Action.LEDGER)
    async def turn_ledger(self, call: Call, user: int, page: int) -> None:
        await call.edit(await _ledger(call, user, page))

    @app_commands.command(name="import", description="Set balances from a file, after a preview")
    @app_commands.describe(file="A CSV, an UnbelievaBoat leaderboard or a Red bank file")
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        await self._files.preview_import(Call.of(interaction), file)

    @app_commands.command(description="Download this server's balances as CSV")
    async def export(self, interaction: discord.Interaction) -> None:
        await self._files.export(Call.of(interaction))

    @app_commands.command(description="Put everyone back to the starting chips, after a confirmation")
    async def reset(self, interaction: discord.Interaction) -> None:
        await self._files.preview_reset(Call.of(interaction))


async def _configure(call: Call, values: dict[str, Any]) -> Change:
    change = await call.run(moderation.configure, values)
    if change.after != change.before:
        log_change(call, f"changed {', '.join(values)}")
    return change


async def _ledger(call: Call, user: int, page: int) -> Screen:
    statement = await call.read(moderation.statement, user, page)
    unnamed = [entry.actor for entry in statement.page.rows if entry.actor and not entry.actor_name]
    if not (statement.wallet and statement.wallet.name):
        unnamed.append(user)
    return screens.ledger(call.language, statement, await names.look_up(call, unnamed))
