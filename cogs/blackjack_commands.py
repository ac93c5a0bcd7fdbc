"""/blackjack"""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.coaching import drill
from bot.casino.economy import standings
from bot.casino.play import proofs, solo, tables
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call, person
from bot.chat.router import button
from bot.client import Bot
from bot.engine.rules import Move
from bot.runtime.faults import Undelivered
from bot.runtime.pictures import Pictures
from bot.screens import notices
from bot.screens.coaching import advice
from bot.screens.economy import results
from bot.screens.play import guide, proof
from bot.screens.screen import Action
from bot.store.encoding import round_name
from cogs.base import Cog

AMOUNT = "Chips to bet: 50, 1.5k, 25%, half, all or max"


@app_commands.guild_only()
class BlackjackCommands(Cog, commands.GroupCog, group_name="blackjack", group_description="Play blackjack"):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._pictures = Pictures(bot.runner.heavy)

    @app_commands.command(description="Play a hand against the dealer")
    @app_commands.describe(amount=AMOUNT, seed="Any text of your own, mixed into the shuffle")
    async def bet(self, interaction: discord.Interaction, amount: str, seed: str | None = None) -> None:
        call = Call.of(interaction)
        call.expect(Answer.PUBLIC)
        await self.start_round(call, call.run(solo.bet, amount, seed))

    @app_commands.command(description="Open a table for up to seven players")
    @app_commands.describe(amount=AMOUNT)
    async def table(self, interaction: discord.Interaction, amount: str) -> None:
        call = Call.of(interaction)
        call.expect(Answer.PUBLIC)
        await self.start_round(call, call.run(tables.open_lobby, amount))

    @app_commands.command(description="Practise decisions in private, with no chips at stake")
    async def drill(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        self.bot.coach.prepare((await call.read(settings_here)).rules)
        await call.reply(advice.drill(await call.run(drill.resume)))

    @button(Action.DRILL)
    async def answer_drill(self, call: Call, number: int, move: Move) -> None:
        await self.bot.coach.table((await call.read(settings_here)).rules)
        await call.edit(advice.drill(await call.run(drill.answer, number, move)))

    @app_commands.command(description="The best move for every hand, under this server's rules")
    async def chart(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        call.require_files()
        rules = (await call.read(settings_here)).rules
        picture = await self._pictures.chart(call.request, await self.bot.coach.table(rules), rules)
        await call.reply(guide.chart(picture) if picture else notices.NO_PICTURE)

    @app_commands.command(description="This server's rules, limits and house edge")
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        settings = await call.read(settings_here)
        await call.reply(guide.rules(settings, await self.bot.coach.edge(settings.rules)))

    @app_commands.command(description="Wins, losses, accuracy and luck")
    @app_commands.describe(member="Whose stats; yours if left out")
    async def stats(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        call = Call.of(interaction)
        whose = person(member) if member else call.request.person
        standing, own = await call.read(standings.standing, whose), whose.user == interaction.user.id
        call.expect(Answer.PUBLIC if standing.public else Answer.PRIVATE)
        if call.may_attach and (picture := await self._pictures.luck(call.request, standing.curve)):
            with suppress(Undelivered):  # the figures still come, below
                await call.reply(results.stats(standing, picture, own=own), public=standing.public)
                return
        await call.reply(results.stats(standing, own=own), public=standing.public)

    @app_commands.command(description="Your past rounds, with their cards")
    async def history(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.reply(results.history(await call.read(standings.history)))

    @button(Action.HISTORY)
    async def turn_history(self, call: Call, page: int) -> None:
        await call.edit(results.history(await call.read(standings.history, page)))

    @app_commands.command(description="Check that a round was dealt fairly")
    @app_commands.describe(round="A round's id; your last round if left out")
    async def verify(self, interaction: discord.Interaction, round: str | None = None) -> None:
        await self._prove(Call.of(interaction), round)

    @button(Action.VERIFY)
    async def verify_result(self, call: Call, round_id: int) -> None:
        await self._prove(call, round_name(round_id))

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        await Call.of(interaction).reply(guide.HELP)

    async def _prove(self, call: Call, name: str | None) -> None:
        call.expect(Answer.PRIVATE)
        await call.reply(proof.proof(await call.run(proofs.prove, name), attach=call.may_attach))
