"""Checking the champion's role, and giving and taking it."""

from functools import partial

import discord

from bot.casino.contests import crowning
from bot.chat.painter import Errand, Messages
from bot.chat.transport import NO_SUCH_MEMBER
from bot.model.refusals import RoleFault
from bot.runtime import faults
from bot.runtime.faults import Undelivered
from bot.store.crowns import Crown, RoleStep

_UNKNOWN_ROLE, _NEEDS_TWO_FACTORS = 10011, 60003
_MODERATING = discord.Permissions.elevated() | discord.Permissions(
    view_audit_log=True,
    view_guild_insights=True,
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    pin_messages=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
)


def unfitness(role: discord.Role) -> RoleFault | None:
    """Why a winner must not get this role, or the bot cannot give it."""
    if role.managed or role.is_default():
        return RoleFault.AUTOMATIC
    granted = role.permissions & ~role.guild.default_role.permissions
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    if (granted & _MODERATING).value:
        return RoleFault.MODERATES
    if not (role.guild.me.guild_permissions.manage_roles and role.is_assignable()):
        return RoleFault.OUT_OF_REACH
    return None


def could_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == role.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and role < member.top_role)


class ChampionRoles(Messages):
    async def draw(self, server: int) -> Errand | None:
        due = await self._runner.read(crowning.next_step, server)
        return due and Errand(None, partial(self._take_step, *due))

    async def _take_step(self, crown: Crown, moderator_role: int) -> None:
        giving = crown.step is RoleStep.GIVE
        if giving and (fault := await self._objection(crown, moderator_role)):
            await self._runner.run(crowning.failed, crown, fault)
            return
        try:
            await self._transport.set_role(crown.server, crown.user, crown.role, held=giving)
        except Undelivered as error:
            if error.passing:
                raise
            if error.code in NO_SUCH_MEMBER or (error.code == _UNKNOWN_ROLE and not giving):
                await self._runner.run(crowning.confirmed, crown, False)
            else:
                faults.report(f"the champion's role in server {crown.server}", error)
                await self._runner.run(crowning.failed, crown, _fault_of(error))
        else:
            await self._runner.run(crowning.confirmed, crown, giving)

    async def _objection(self, crown: Crown, moderator_role: int) -> RoleFault | None:
        """The role may have been changed since it was chosen."""
        await self._transport.client.wait_until_ready()
        if (server := self._transport.client.get_guild(crown.server)) is None:
            return RoleFault.OUT_OF_REACH
        if server.unavailable:
            raise Undelivered("the server is in an outage")
        if (role := server.get_role(crown.role)) is None:
            return RoleFault.DELETED
        return RoleFault.MODERATES if role.id == moderator_role else unfitness(role)


def _fault_of(error: Undelivered) -> RoleFault:
    known = {_UNKNOWN_ROLE: RoleFault.DELETED, _NEEDS_TWO_FACTORS: RoleFault.TWO_FACTORS}
    return known.get(error.code or 0, RoleFault.OUT_OF_REACH)
