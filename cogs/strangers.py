"""Discord lets a command name any user at all."""

import discord

from bot.casino.players import standings
from bot.chat.call import Call
from bot.screens import notices


async def turned_away(call: Call, named: discord.User | discord.Member) -> bool:
    """Answer a command that names a stranger. Someone who has left and has a wallet is none."""
    if isinstance(named, discord.Member) or await call.read(standings.has_wallet, named.id):
        return False
    await call.notify(notices.NOT_A_MEMBER)
    return True
