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
from bot.engine.chips import CHIP, MAX_BALANCE, MAX_BET, decimal
from bot.engine.rules import Decks, Pays, Soft17
from bot.model.refusals import RoleAndNoRole
from bot.screens.admin import moderator as screens
from bot.screens.screen import Action, Screen
from cogs.balance_files import BalanceFiles
from cogs.base import Cog, log_change

Bet: TypeAlias = app_commands.Range[int, 1, MAX_BET // CHIP]
Sum: TypeAlias = app_commands.Range[int, 0, MAX_BALANCE // CHIP]
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
Channel: TypeAlias = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel

REASON = "Shown in the ledger, and in the member's own data download"


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class CasinoCommands(
    Cog, commands.GroupCog, group_name="casino", group_description="Run this server's casino"
):
    def __init__(self, bot: Bot, files: BalanceFiles) -> None:
        super().__init__(bot)
        self._files = files

    @app_commands.command(description="See or change the rules, and what they do to the house edge")
    @app_commands.describe(
        decks="Decks in the shoe",
        soft17="What the dealer does on soft 17",
        das="Allow doubling after a split",
        surrender="Allow late surrender",
        blackjack_pays="What a blackjack wins",
    )
    async def rules(
        self,
        interaction: discord.Interaction,
        decks: Decks | None = None,
        soft17: Soft17 | None = None,
        das: bool | None = None,
        surrender: bool | None = None,
        blackjack_pays: Pays | None = None,
    ) -> None:
        call, edge = Call.of(interaction), self.bot.coach.edge
        change = await _configure(
            call, decks=decks, soft17=soft17, das=das, surrender=surrender, blackjack_pays=blackjack_pays
        )
        await call.reply(
            screens.rules(change, await edge(change.before.rules), await edge(change.after.rules))
        )

    @app_commands.command(description="See or change limits, free chips and who moderates")
    @app_commands.describe(
        min_bet="The smallest bet",
        max_bet="The largest bet",
        starting_chips="What a new player gets",
        daily_chips="What /chips daily gives; 0 turns it off",
        gifts="Allow /chips give",
        suit_letters="Show suits as S H D C, for phones that bend the cards",
        hints="Allow the Hint button",
        moderator_role="A role that may use /casino, but for import, reset and this setting",
        no_moderator_role="Clear the moderator role",
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        min_bet: Bet | None = None,
        max_bet: Bet | None = None,
        starting_chips: Sum | None = None,
        daily_chips: Sum | None = None,
        gifts: bool | None = None,
        suit_letters: bool | None = None,
        hints: bool | None = None,
        moderator_role: discord.Role | None = None,
        no_moderator_role: bool = False,
    ) -> None:
        call = Call.of(interaction)
        if moderator_role and no_moderator_role:
            raise RoleAndNoRole
        whole = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "starting_chips": starting_chips,
            "daily_chips": daily_chips,
        }
        amounts = {name: chips * CHIP for name, chips in whole.items() if chips is not None}
        role = moderator_role.id if moderator_role else 0 if no_moderator_role else None
        change = await _configure(
            call, **amounts, gifts=gifts, suit_letters=suit_letters, hints=hints, moderator_role=role
        )
        await call.reply(screens.settings(change))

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
        await call.reply(screens.channels(change))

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
        await call.reply(screens.adjustment(done))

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
        done = await call.run(moderation.take, person(member), amount, reason)
        log_change(call, f"took {decimal(-done.amount)} chips from user {member.id}")
        await call.reply(screens.adjustment(done))

    @app_commands.command(description="Shut a member out of betting, or let them back")
    @app_commands.describe(member="Who", lift="Let them back")
    async def bar(self, interaction: discord.Interaction, member: discord.User, lift: bool = False) -> None:
        call = Call.of(interaction)
        await call.run(moderation.bar, person(member), not lift)
        log_change(call, f"{'let back' if lift else 'barred'} user {member.id}")
        await call.reply(screens.bar(person(member), not lift))

    @app_commands.command(description="Every movement of a member's chips")
    @app_commands.describe(member="Whose")
    async def ledger(self, interaction: discord.Interaction, member: discord.User) -> None:
        call = Call.of(interaction)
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


async def _configure(call: Call, **options: Any) -> Change:
    changes = {name: value for name, value in options.items() if value is not None}
    change = await call.run(moderation.configure, changes)
    if change.after != change.before:
        log_change(call, f"changed {', '.join(changes)}")
    return change


async def _ledger(call: Call, user: int, page: int) -> Screen:
    statement = await call.read(moderation.statement, user, page)
    unnamed = [entry.actor for entry in statement.page.rows if entry.actor and not entry.actor_name]
    if not (statement.wallet and statement.wallet.name):
        unnamed.append(user)
    return screens.ledger(statement, await names.look_up(call.interaction, unnamed))
