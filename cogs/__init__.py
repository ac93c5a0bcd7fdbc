"""Slash commands and buttons. Each parses, calls one use case and shows a screen."""

from bot.client import Bot
from cogs.balance_files import BalanceFiles
from cogs.base import Cog
from cogs.blackjack_commands import BlackjackCommands
from cogs.calendar_buttons import CalendarButtons
from cogs.casino_commands import CasinoCommands
from cogs.channel_changes import ChannelChanges
from cogs.chips_commands import ChipsCommands
from cogs.coaching import Coaching
from cogs.daily_puzzle import DailyPuzzle
from cogs.drill_buttons import DrillButtons
from cogs.duel_buttons import DuelButtons
from cogs.hand_buttons import HandButtons
from cogs.oversight import Oversight
from cogs.player_records import PlayerRecords
from cogs.prize_buttons import PrizeButtons
from cogs.reviews import Reviews
from cogs.server_removals import ServerRemovals
from cogs.table_buttons import TableButtons
from cogs.tournament_buttons import TournamentButtons


def all_cogs(bot: Bot) -> list[Cog]:
    files, pictures = BalanceFiles(bot), bot.pictures
    reviews = Reviews(bot)
    coaching, records = Coaching(bot, pictures), PlayerRecords(bot, pictures, reviews)
    tournaments, puzzle, drill = TournamentButtons(bot), DailyPuzzle(bot), DrillButtons(bot)
    duels, calendar = DuelButtons(bot), CalendarButtons(bot)
    oversight, prizes = Oversight(bot), PrizeButtons(bot)
    commands = [
        BlackjackCommands(bot, coaching, drill, records, puzzle, duels),
        ChipsCommands(bot),
        CasinoCommands(bot, files, tournaments, oversight, prizes, calendar),
    ]
    buttons = [HandButtons(bot), TableButtons(bot), coaching, drill, records, files, tournaments, puzzle]
    buttons += [oversight, prizes, duels, reviews, calendar]
    return [*commands, *buttons, ChannelChanges(bot), ServerRemovals(bot)]
