"""/casino"""

from functools import partial
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.admin import moderation
from bot.casino.admin.moderation import MAX_REASON, Change
from bot.casino.admin.statements import Filter
from bot.casino.contests.series import Repeat
from bot.casino.players.breaks import Length
from bot.casino.transaction import Outdated, Subject
from bot.chat.call import Answer, Call
from bot.chat.channels import missing_to_post, own_permissions
from bot.chat.incoming import person
from bot.client import Bot
from bot.engine.chips import CHIP, MAX_BET, decimal
from bot.model.refusals import BarNeedsMember, RepeatNeedsTime, TwoStarts
from bot.screens.admin import moderator as screens
from bot.screens.admin import prize_giving, settings_page
from bot.screens.admin.calendar_page import REPEAT_LABELS
from bot.screens.admin.ledger_page import FILTER_TEXT, WHOLE_SERVER
from bot.screens.language import later
from bot.screens.players.choice_labels import LENGTH_LABELS
from bot.store.tournaments import Terms
from cogs import strangers
from cogs.balance_files import BalanceFiles
from cogs.base import Cog, log_change
from cogs.calendar_buttons import CalendarButtons
from cogs.oversight import Oversight
from cogs.prize_buttons import PrizeButtons
from cogs.slash_options import changes, choices, rule_options, setting_options
from cogs.tournament_buttons import TournamentButtons

Sum: TypeAlias = app_commands.Range[int, 0, MAX_BET // CHIP]
Bet: TypeAlias = app_commands.Range[int, 1, MAX_BET // CHIP]
Reason: TypeAlias = app_commands.Range[str, 1, MAX_REASON]
Phrase: TypeAlias = app_commands.Range[str, 1, 100]
Channel: TypeAlias = app_commands.AppCommandChannel
"""The usual types need the server's cache, which a server that added only the commands never has."""

REASON = later("Shown in the ledger, the log and the member's own data download")
LOGGED_REASON = later("Shown in the log")


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class CasinoCommands(
    Cog, commands.GroupCog, group_name="casino", group_description=later("Run this server's casino")
):
    def __init__(
        self,
        bot: Bot,
        files: BalanceFiles,
        tournaments: TournamentButtons,
        oversight: Oversight,
        prizes: PrizeButtons,
        calendar: CalendarButtons,
    ) -> None:
        super().__init__(bot)
        self._files, self._tournaments = files, tournaments
        self._oversight, self._prizes, self._calendar = oversight, prizes, calendar

    @app_commands.command(description=later("See or change the rules, and what they do to the house edge"))
    @app_commands.describe(reason=LOGGED_REASON)
    @rule_options
    async def rules(
        self, interaction: discord.Interaction, /, *, reason: Reason | None = None, **options: Any
    ) -> None:
        call = Call.of(interaction)
        edge = partial(self.bot.coach.edge, server=call.request.server)
        change = await _configure(call, changes(options), reason)
        await call.reply(
            screens.rules(
                call.language, change, await edge(change.before.rules), await edge(change.after.rules)
            )
        )

    @app_commands.command(description=later("See or change limits, free chips, the log and who moderates"))
    @app_commands.describe(reason=LOGGED_REASON)
    @setting_options
    async def settings(
        self, interaction: discord.Interaction, /, *, reason: Reason | None = None, **options: Any
    ) -> None:
        call, log = Call.of(interaction), options.get("log_channel")
        missing = missing_to_post(own_permissions(interaction, log)) if log else ()
        change = await _configure(call, changes(options), reason, missing)
        if change.log_chosen:
            self.bot.painter.try_again(Outdated(Subject.LOG, call.request.server))
        call.look_up_languages()
        await call.reply(settings_page.settings(call.language, change))

    @app_commands.command(description=later("See or change where rounds may start, and the bet limits there"))
    @app_commands.describe(
        add=later("Allow rounds in this channel and its threads, or in this whole category"),
        remove=later("Take a channel or a category off the list"),
        everywhere=later("Clear the list, so that rounds may start anywhere"),
        min_bet=later("The smallest bet in the channel that you add; the server's if left out"),
        max_bet=later("The largest bet in the channel that you add; the server's if left out"),
        reason=LOGGED_REASON,
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        add: Channel | None = None,
        remove: Channel | None = None,
        everywhere: bool = False,
        min_bet: Bet | None = None,
        max_bet: Bet | None = None,
        reason: Reason | None = None,
    ) -> None:
        call = Call.of(interaction)
        added, removed = add.id if add else None, remove.id if remove else None
        least, most = min_bet and min_bet * CHIP, max_bet and max_bet * CHIP
        change = await call.run(moderation.set_channels, added, removed, everywhere, least, most, reason)
        if change.after != change.before:
            log_change(call, f"set the channels to {list(change.after.channels) or 'all'}")
        await call.reply(settings_page.channels(call.language, change))

    @app_commands.command(
        description=later("Hold a tournament in this channel, or get the panel of the open one")
    )
    @app_commands.describe(
        starts_in=later("Minutes until the heats start, up to a week; 10 if left out"),
        minutes=later("How long the heats last; 15 if left out"),
        hands=later("Hands that each entrant plays in the heats; 10 if left out"),
        final_hands=later("Rounds in the final; 5 if left out"),
        buy_in=later("Chips that it costs to enter; 100 if left out"),
        prize=later("Chips that the house adds to the pool; none if left out"),
        reason=LOGGED_REASON,
        at=later("When the heats start: Friday 20:00, 8pm or a date and time"),
        repeat=later("Hold it again at that time"),
    )
    @app_commands.choices(repeat=choices(REPEAT_LABELS))
    async def tournament(
        self,
        interaction: discord.Interaction,
        starts_in: app_commands.Range[int, 1, 7 * 24 * 60] | None = None,
        minutes: app_commands.Range[int, 1, 24 * 60] | None = None,
        hands: app_commands.Range[int, 1, 100] | None = None,
        final_hands: app_commands.Range[int, 1, 20] | None = None,
        buy_in: Sum | None = None,
        prize: Sum | None = None,
        reason: Reason | None = None,
        at: Phrase | None = None,
        repeat: str | None = None,
    ) -> None:
        given = (starts_in, minutes, hands, final_hands, buy_in and buy_in * CHIP, prize and prize * CHIP)
        chosen = {name: value for name, value in zip(Terms._fields, given, strict=True) if value is not None}
        if at and starts_in:
            raise TwoStarts
        if not repeat:
            await self._tournaments.open_or_show(Call.of(interaction), chosen, reason, at)
        elif at:
            await self._calendar.begin_series(Call.of(interaction), chosen, at, Repeat(repeat), reason)
        else:
            raise RepeatNeedsTime

    @app_commands.command(
        description=later("See or set the time zone, a morning post and the champion's role")
    )
    @app_commands.describe(
        channel=later("Post here now, and each morning at nine"),
        time_zone=later("Type a city. Days turn at its midnight"),
        champion_role=later("For the winner of the latest tournament"),
        reason=LOGGED_REASON,
    )
    async def calendar(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        time_zone: Phrase | None = None,
        champion_role: discord.Role | None = None,
        reason: Reason | None = None,
    ) -> None:
        await self._calendar.choose(Call.of(interaction), channel, time_zone, champion_role, reason)

    @calendar.autocomplete("time_zone")
    async def suggest_zones(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return self._calendar.suggest_zones(interaction, typed)

    @app_commands.command(description=later("Give a member chips from the house"))
    @app_commands.describe(
        member=later("Who gets them"),
        amount=later("Whole chips: 500, 1.5k"),
        reason=REASON,
        announce=later("Announce it in this channel as a prize, with the reason"),
    )
    async def grant(
        self,
        interaction: discord.Interaction,
        member: discord.Member,
        amount: str,
        reason: Reason | None = None,
        announce: bool = False,
    ) -> None:
        call = Call.of(interaction)
        call.expect(Answer.PUBLIC if announce else Answer.PRIVATE)
        done = await call.run(moderation.grant, person(member), amount, reason)
        log_change(call, f"granted {decimal(done.amount)} chips to user {member.id}")
        if announce:
            news = prize_giving.announcement(call.shared_language, [done.member], done.amount, reason)
            await call.reply(news, public=True)
        else:
            await call.reply(screens.adjustment(call.language, done))

    @app_commands.command(description=later("Give up to 25 members the same prize, and announce it"))
    @app_commands.describe(
        amount=later("Whole chips for each: 500, 1.5k"),
        reason=later("Shown in the announcement, the ledger and the log"),
    )
    async def prize(
        self, interaction: discord.Interaction, amount: str, reason: Reason | None = None
    ) -> None:
        await self._prizes.offer(Call.of(interaction), amount, reason)

    @app_commands.command(description=later("Take chips from a member"))
    @app_commands.describe(
        member=later("Who loses them"), amount=later("Whole chips: 500, half, all"), reason=REASON
    )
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

    @app_commands.command(
        description=later("Shut a member out of betting, claiming and giving, or let them back")
    )
    @app_commands.describe(
        member=later("Who; leave it out to see who is barred"),
        lift=later("Let them back"),
        length=later("How long; until it is lifted if left out"),
        reason=REASON,
    )
    @app_commands.choices(length=choices(LENGTH_LABELS))
    async def bar(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        lift: bool = False,
        length: str | None = None,
        reason: Reason | None = None,
    ) -> None:
        call = Call.of(interaction)
        if member is None:
            if lift or length or reason:
                raise BarNeedsMember
            await call.reply(await self._oversight.bars(call))
            return
        who = person(member)
        until = await call.run(moderation.bar, who, not lift, Length(length) if length else None, reason)
        log_change(call, f"{'let back' if lift else 'barred'} user {member.id}")
        await call.reply(
            screens.bar_lifted(call.language, who) if lift else screens.barred(call.language, who, until)
        )

    @app_commands.command(description=later("How chips have moved, for one member or the whole server"))
    @app_commands.describe(
        member=later("Whose; the whole server's if left out"), kind=later("Show only this kind")
    )
    @app_commands.choices(kind=choices(FILTER_TEXT))
    async def ledger(
        self, interaction: discord.Interaction, member: discord.User | None = None, kind: str | None = None
    ) -> None:
        call = Call.of(interaction)
        if member and await strangers.turned_away(call, member):
            return
        user = member.id if member else WHOLE_SERVER
        await call.reply(await self._oversight.ledger(call, user, Filter(kind) if kind else None))

    @app_commands.command(description=later("See whether chips are inflating, and why"))
    async def economy(self, interaction: discord.Interaction) -> None:
        await self._oversight.economy(Call.of(interaction))

    @app_commands.command(name="import", description=later("Set balances from a file, after a preview"))
    @app_commands.describe(file=later("A CSV, or another bot's balances as JSON"), reason=REASON)
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, reason: Reason | None = None
    ) -> None:
        await self._files.preview_import(Call.of(interaction), file, reason)

    @app_commands.command(description=later("Download this server's balances as CSV"))
    async def export(self, interaction: discord.Interaction) -> None:
        await self._files.export(Call.of(interaction))

    @app_commands.command(
        description=later("Put everyone, or one member, back to the starting chips, after a preview")
    )
    @app_commands.describe(reason=REASON, member=later("Only this member; everyone if left out"))
    async def reset(
        self,
        interaction: discord.Interaction,
        reason: Reason | None = None,
        member: discord.User | None = None,
    ) -> None:
        await self._files.preview_reset(Call.of(interaction), reason, member.id if member else None)


async def _configure(
    call: Call, values: dict[str, Any], reason: str | None, cannot_log: tuple[str, ...] = ()
) -> Change:
    change = await call.run(moderation.configure, values, reason, cannot_log)
    if change.after != change.before:
        log_change(call, f"changed {', '.join(values)}")
    return change
