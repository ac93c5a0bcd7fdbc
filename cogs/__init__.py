"""Slash commands and buttons. Each parses, calls one use case and shows a screen."""

from bot.client import Bot
from cogs.base import Cog
from cogs.blackjack import Blackjack
from cogs.casino import Casino
from cogs.chips import Chips
from cogs.hands import Hands
from cogs.tables import Tables
from cogs.transfers import Transfers


def all_cogs(bot: Bot) -> list[Cog]:
    transfers = Transfers(bot)
    return [Blackjack(bot), Chips(bot), Casino(bot, transfers), Hands(bot), Tables(bot), transfers]
