"""/chips"""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino import receipts
from bot.casino.contests import duels, entry
from bot.casino.economy import bank, gifts
from bot.casino.players import breaks, privacy, standings
from bot.casino.players.breaks import Length
from bot.casino.receipts import Ticket
from bot.chat.call import Answer, Call
from bot.chat.incoming import person
from bot.chat.roster import Listing
from bot.chat.router import button
from bot.model.periods import Period
from bot.screens import notices, steps
from bot.screens.economy import wallet
from bot.screens.language import Language, later
from bot.screens.players import personal, results
from bot.screens.players.choice_labels import LENGTH_LABELS, PERIOD_LABELS, RANKING_LABELS
from bot.screens.screen import Action, Tone
from bot.store.rankings import Ranking
from cogs.base import Cog
from cogs.slash_options import choices


@app_commands.guild_only()
class ChipsCommands(Cog, commands.GroupCog, group_name="chips", group_description=later("Your chips")):
    @app_commands.command(description=later("How many chips you have"))
    async def balance(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.reply(wallet.balance(call.language, await call.run(bank.balance)))

    @app_commands.command(description=later("Claim your free chips, once a day"))
    async def daily(self, interaction: discord.Interaction) -> None:
        await self.claim_in_reply(Call.of(interaction))

    @button(Action.DAILY_IN_REPLY)
    async def claim_in_reply(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        # Under a post for everyone, the hand that follows is private too, so that the post stays in view.
        bet = steps.PRIVATE_BET if call.request.message and not call.request.private else steps.BET
        await call.reply(wallet.daily_claimed(call.language, await call.run(bank.claim_daily), bet))

    @button(Action.DAILY)
    async def claim_daily(self, call: Call) -> None:
        await call.edit(wallet.daily_claimed(call.language, await call.run(bank.claim_daily)))

    @app_commands.command(description=later("Give some of your chips to a member"))
    @app_commands.describe(
        member=later("Who gets them"), amount=later("Whole chips: 50, 1.5k, 25%, half or all")
    )
    async def give(self, interaction: discord.Interaction, member: discord.Member, amount: str) -> None:
        call = Call.of(interaction)
        call.expect(Answer.PUBLIC)
        gift = await call.run(gifts.give, person(member), amount)
        await call.reply(wallet.gift(call.language_for(gift.public), gift), public=gift.public)

    @app_commands.command(description=later("This server's leaderboard"))
    @app_commands.describe(
        by=later("What to rank by; if left out, balance, or winnings for a week or a month"),
        period=later("Which rounds count; all time if left out"),
    )
    @app_commands.choices(by=choices(RANKING_LABELS), period=choices(PERIOD_LABELS))
    async def top(
        self, interaction: discord.Interaction, by: str | None = None, period: str = Period.ALL_TIME.value
    ) -> None:
        call, usual = Call.of(interaction), Ranking.BALANCE if period == Period.ALL_TIME else Ranking.WINNINGS
        await self.bot.roster.show(call, partial(self._top, call, Ranking(by or usual), Period(period), 0))

    @button(Action.TOP)
    async def turn_top(self, call: Call, viewer: int, by: Ranking, period: Period, page: int) -> None:
        await self.bot.roster.turn(call, partial(self._top, call, by, period, page), viewer)

    @app_commands.command(name="break", description=later("Shut yourself out of betting here for a while"))
    @app_commands.describe(length=later("How long. Nothing can shorten it"))
    @app_commands.choices(length=choices(LENGTH_LABELS))
    async def take_break(self, interaction: discord.Interaction, length: str) -> None:
        call = Call.of(interaction)
        ticket, until = await call.read(breaks.ask, Length(length))
        forfeits = await call.read(entry.would_forfeit), await call.read(duels.would_forfeit)
        await call.reply(personal.ask_for_break(call.language, ticket, Length(length), until, *forfeits))

    @button(Action.BREAK)
    async def start_break(self, call: Call, question: int, expires: int, length: Length) -> None:
        until = await call.run(breaks.start, Ticket(question, expires), length)
        await call.edit(personal.break_started(call.language, until))

    @app_commands.command(description=later("Download or delete what is held on you"))
    async def data(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.reply(personal.data_menu(call.language, self.bot.runner.house.privacy_url))

    @button(Action.DOWNLOAD)
    async def download(self, call: Call) -> None:
        call.expect(Answer.PRIVATE)
        request, limit = call.request, call.largest_file
        name, data = await self.bot.runner.read_apart(
            request, privacy.download, request.server, request.person.user, limit
        )
        if len(data) <= limit:
            await call.reply(personal.download(call.language, name, data))
        else:
            await call.reply(personal.too_large(call.language, request.server, request.person.user))

    @button(Action.ASK_DELETE)
    async def ask_to_delete(self, call: Call) -> None:
        # In a message of its own, so that a double tap cannot land on the confirmation.
        await call.reply(personal.ask_to_delete(call.language, await call.read(privacy.ask_to_delete)))

    @button(Action.DELETE)
    async def delete(self, call: Call, question: int, expires: int) -> None:
        await call.run(privacy.delete, Ticket(question, expires), long=True)
        await self.bot.runner.database.erase_log()
        await call.edit(personal.deleted(call.language))

    @button(Action.CANCEL)
    async def cancel(self, call: Call, question: int, expires: int) -> None:
        await call.run(receipts.cancel, Ticket(question, expires))
        await call.edit(notices.notice(call.language, notices.CANCELLED, Tone.EVEN))

    async def _top(self, call: Call, by: Ranking, period: Period, page: int, lang: Language) -> Listing:
        board = await call.read(standings.top, by, page, period)
        unnamed = [row.user for row in board.page.rows if row.name is None]
        return Listing(results.top(lang, board), [row.user for row in board.page.rows], unnamed)
