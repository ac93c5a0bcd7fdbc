"""The calendar: setting it, its series of tournaments, and its page's buttons."""

import discord
from discord.app_commands import Choice

from bot.casino.admin import scheduling
from bot.casino.admin.scheduling import Choices, Overview
from bot.casino.contests import series
from bot.chat import roles
from bot.chat.call import Call
from bot.chat.channels import cannot_post_here, missing_to_post, not_invited, own_permissions
from bot.chat.locales import languages_of
from bot.chat.router import button
from bot.model.refusals import CannotPostMornings, Refusal, RoleFault, UnfitRole
from bot.model.zones import Zone, suggest_zones
from bot.screens.admin import calendar_page
from bot.screens.screen import Action, Screen
from bot.store.calendars import ChannelFault
from cogs.base import Cog, log_change

MOST_SUGGESTIONS = 25


class CalendarButtons(Cog):
    async def choose(
        self,
        call: Call,
        channel: discord.TextChannel | None,
        zone: str | None,
        role: discord.Role | None,
        reason: str | None,
    ) -> None:
        chosen = Choices(zone, channel.id if channel else None, role.id if role else None)
        shown = await call.run(scheduling.choose, chosen, reason, _objection(call.interaction, channel, role))
        if chosen != Choices():
            log_change(call, "changed the calendar")
        # The channel that was just chosen has been checked, and by a surer guide than the cache.
        await call.reply(_page(call, shown, checked=chosen.channel))

    async def begin_series(
        self, call: Call, chosen: dict[str, int], at: str, repeat: series.Repeat, reason: str | None
    ) -> None:
        begun = await call.run(series.begin, chosen, at, repeat, reason, cannot_post_here(call.interaction))
        log_change(call, f"set a {repeat} series")
        await call.reply(calendar_page.series_begun(call.language, begun))

    def suggest_zones(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        code, now = languages_of(self.bot.runner, interaction).own.code, self.bot.clock.now()
        names = suggest_zones(typed, code)[:MOST_SUGGESTIONS]
        return [Choice(name=calendar_page.zone_label(name, now), value=name) for name in names]

    @button(Action.STOP_POSTS)
    async def stop_posts(self, call: Call) -> None:
        await _clear(call, Choices(channel=0))

    @button(Action.CLEAR_ROLE)
    async def clear_role(self, call: Call) -> None:
        await _clear(call, Choices(role=0))

    @button(Action.CLEAR_ZONE)
    async def clear_zone(self, call: Call) -> None:
        await _clear(call, Choices(zone=Zone().name))

    @button(Action.STOP_SERIES)
    async def stop_series(self, call: Call) -> None:
        await call.run(series.stop)
        log_change(call, "stopped the series")
        await call.edit(_page(call, await call.read(scheduling.overview)))

    @button(Action.RESUME_SERIES)
    async def resume_series(self, call: Call) -> None:
        await call.run(series.resume)
        log_change(call, "resumed the series")
        await call.edit(_page(call, await call.read(scheduling.overview)))


async def _clear(call: Call, chosen: Choices) -> None:
    shown = await call.run(scheduling.choose, chosen)
    log_change(call, "changed the calendar")
    await call.edit(_page(call, shown))


def _objection(
    interaction: discord.Interaction, channel: discord.TextChannel | None, role: discord.Role | None
) -> Refusal | None:
    if (channel or role) and (refusal := not_invited(interaction)):
        return refusal
    if channel and (missing := missing_to_post(own_permissions(interaction, channel))):
        return CannotPostMornings(missing)
    if role is None:
        return None
    assert isinstance(interaction.user, discord.Member), "a direct message is turned away first"
    fault = roles.unfitness(role) or (
        None if roles.could_give(interaction.user, role) else RoleFault.NOT_THEIRS
    )
    return UnfitRole(fault) if fault else None


def _page(call: Call, shown: Overview, checked: int | None = None) -> Screen:
    """It warns of a channel that is lost before any post has failed there."""
    server, own = call.interaction.guild, shown.calendar
    if own.channel != checked:
        shown = shown._replace(calendar=own._replace(fault=_fault_in(server, own.channel) or own.fault))
    series_fault = _fault_in(server, shown.series.channel) if shown.series else None
    return calendar_page.calendar(call.language, shown, series_fault)


def _fault_in(server: discord.Guild | None, channel: int) -> ChannelFault | None:
    if server is None or not server.channels or server.me is None:
        return None
    if (found := server.get_channel_or_thread(channel)) is None:
        return ChannelFault.DELETED
    missing = missing_to_post(found.permissions_for(server.me), in_thread=isinstance(found, discord.Thread))
    return ChannelFault.REFUSED if missing else None
