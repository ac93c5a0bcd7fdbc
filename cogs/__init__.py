"""Slash commands and buttons. Each parses, calls one use case and shows a screen."""

from bot.client import Bot
from cogs.balance_files import BalanceFiles
from cogs.base import Cog
from cogs.blackjack_commands import BlackjackCommands
from cogs.casino_commands import CasinoCommands
from cogs.chips_commands import ChipsCommands
from cogs.hand_buttons import HandButtons
from cogs.table_buttons import TableButtons


def all_cogs(bot: Bot) -> list[Cog]:
    files = BalanceFiles(bot)
    return [
        BlackjackCommands(bot),
        ChipsCommands(bot),
        CasinoCommands(bot, files),
        HandButtons(bot),
        TableButtons(bot),
        files,
    ]
