"""/blackjack"""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.casino.drill.lessons import Course
from bot.casino.play import proofs, tables, views
from bot.casino.players import preferences
from bot.casino.transaction import settings_here
from bot.chat.call import Answer, Call
from bot.chat.channels import parent_and_category
from bot.chat.incoming import person
from bot.chat.locales import languages_of, writer_of
from bot.chat.router import button
from bot.client import Bot
from bot.model.languages import LOCALES
from bot.screens import options
from bot.screens.drill import topic_list
from bot.screens.language import later
from bot.screens.play import guide, proof, shared_table
from bot.screens.players import player_options
from bot.screens.screen import Action
from bot.store.drills import Topic
from bot.store.encoding import round_name
from cogs import strangers
from cogs.base import Cog
from cogs.coaching import Coaching
from cogs.daily_puzzle import DailyPuzzle
from cogs.drill_buttons import DrillButtons
from cogs.duel_buttons import DuelButtons
from cogs.player_records import PlayerRecords
from cogs.slash_options import choices

AMOUNT = later("Chips to bet: 50, 1.5k, 25%, half, all or max")
PRESET = later("A well-known game's rules; this server's if left out")


@app_commands.guild_only()
class BlackjackCommands(
    Cog, commands.GroupCog, group_name="blackjack", group_description=later("Play blackjack")
):
    def __init__(
        self,
        bot: Bot,
        coaching: Coaching,
        drill: DrillButtons,
        records: PlayerRecords,
        puzzle: DailyPuzzle,
        duels: DuelButtons,
    ) -> None:
        super().__init__(bot)
        self._coaching, self._drill, self._records, self._puzzle = coaching, drill, records, puzzle
        self._duels = duels

    @app_commands.command(description=later("Play a hand against the dealer"))
    @app_commands.describe(
        amount=AMOUNT,
        seed=later("Any text of your own, mixed into the shuffle"),
        private=later("Show the hand only to you"),
    )
    async def bet(
        self,
        interaction: discord.Interaction,
        amount: str,
        seed: str | None = None,
        private: bool | None = None,
    ) -> None:
        await self.deal_hand(Call.of(interaction), amount, seed, private)

    @app_commands.command(description=later("Open a table for up to seven players, or move yours down"))
    @app_commands.describe(amount=AMOUNT)
    async def table(self, interaction: discord.Interaction, amount: str | None = None) -> None:
        call = Call.of(interaction)
        call.expect(Answer.PUBLIC)
        if sitting := await call.read(tables.open_here, amount is None):
            await self._move_table(call, sitting)
        elif amount is None:
            await call.reply(shared_table.none_here(call.language))
        else:
            await self.start_round(call, call.run(tables.open_lobby, amount))

    async def _move_table(self, call: Call, sitting: int) -> None:
        """Its clock starts again only if its players could not see it."""
        if await self.bot.rounds.reaches(sitting):
            async with self.bot.rounds.moving(sitting):
                await self.post_round(call, await call.read(views.present, sitting))
        else:
            await self.post_round(call, await call.run(tables.post_again, sitting))

    @app_commands.command(description=later("Challenge a member to five rounds, for chips or for honour"))
    @app_commands.describe(
        member=later("Whom to challenge; whoever accepts first if left out"),
        amount=later("Chips that each of you stakes; for honour if left out"),
    )
    async def duel(
        self, interaction: discord.Interaction, member: discord.User | None = None, amount: str | None = None
    ) -> None:
        call = Call.of(interaction)
        if member and await strangers.turned_away(call, member):
            return
        await self._duels.challenge(call, person(member) if member else None, amount)

    @bet.autocomplete("amount")
    @duel.autocomplete("amount")
    @table.autocomplete("amount")
    async def suggest_amounts(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        server, user, lang = (
            interaction.guild_id,
            interaction.user.id,
            languages_of(self.bot.runner, interaction).own,
        )
        assert server is not None, "`may_suggest` turns a direct message away"
        places = interaction.channel_id, *parent_and_category(interaction.channel)
        writer = writer_of(interaction, lang)
        found = await self.bot.runner.read(preferences.suggest_bets, server, user, typed, writer, places)
        return [
            Choice(name=name, value=value) for name, value in player_options.bet_choices(lang, typed, found)
        ]

    @app_commands.command(
        description=later("Choose private hands, tips, your language, and cards as art or in words")
    )
    async def me(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        await call.reply(player_options.me(call.language, await call.run(preferences.choose)))

    @button(Action.SET_TIPS)
    async def set_tips(self, call: Call, on: int) -> None:
        await call.edit(player_options.me(call.language, await call.run(preferences.choose, bool(on))))

    @button(Action.SET_CARDS)
    async def set_cards(self, call: Call, in_words: int) -> None:
        await call.edit(
            player_options.me(call.language, await call.run(preferences.choose, None, bool(in_words)))
        )

    @button(Action.SET_PRIVATE)
    async def set_private(self, call: Call, on: int) -> None:
        chosen = await call.run(preferences.choose, None, None, bool(on))
        await call.edit(player_options.me(call.language, chosen))

    @button(Action.LANGUAGES)
    async def list_languages(self, call: Call) -> None:
        await call.edit(player_options.languages(call.language, await call.run(preferences.choose)))

    @button(Action.SET_LANGUAGE)
    async def set_language(self, call: Call, code: str) -> None:
        chosen = await call.run(preferences.choose_language, code if code in LOCALES else None)
        call.look_up_languages()
        await call.edit(player_options.me(call.language, chosen))

    @app_commands.command(description=later("Practise decisions in private, with no chips at stake"))
    @app_commands.describe(
        topic=later("What to practise; with no options you carry on where you were"), preset=PRESET
    )
    @app_commands.choices(topic=choices(topic_list.NAMES), preset=choices(options.PRESET_LABELS))
    async def drill(
        self, interaction: discord.Interaction, topic: str | None = None, preset: str | None = None
    ) -> None:
        chosen = Course(Topic(topic or Topic.EVERYTHING), preset) if topic or preset else None
        await self._drill.open(Call.of(interaction), chosen)

    @app_commands.command(description=later("Today's five close decisions, with one try"))
    async def puzzle(self, interaction: discord.Interaction) -> None:
        await self._puzzle.open(Call.of(interaction))

    @app_commands.command(
        description=later("The best move for every hand, under this server's rules or another game's")
    )
    @app_commands.describe(preset=PRESET)
    @app_commands.choices(preset=choices(options.PRESET_LABELS))
    async def chart(self, interaction: discord.Interaction, preset: str | None = None) -> None:
        await self._coaching.chart(Call.of(interaction), preset or "", marked=False)

    @app_commands.command(description=later("This server's rules, limits and house edge"))
    async def rules(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        settings = await call.read(settings_here)
        await call.reply(
            guide.rules(
                call.language, settings, await self.bot.coach.edge(settings.rules, call.request.server)
            )
        )

    @app_commands.command(description=later("Wins, losses, accuracy and luck"))
    @app_commands.describe(member=later("Whose stats; yours if left out"))
    async def stats(self, interaction: discord.Interaction, member: discord.User | None = None) -> None:
        call = Call.of(interaction)
        if member and await strangers.turned_away(call, member):
            return
        await self._records.stats(call, person(member) if member else call.request.person)

    @app_commands.command(description=later("Tournament winners, and the top three of each week and month"))
    async def champions(self, interaction: discord.Interaction) -> None:
        await self._records.champions(Call.of(interaction))

    @app_commands.command(description=later("Your past rounds, with their cards"))
    async def history(self, interaction: discord.Interaction) -> None:
        await self._records.history(Call.of(interaction))

    @app_commands.command(description=later("Check that a round was dealt fairly"))
    @app_commands.describe(round=later("A round's id; your last round if left out"))
    async def verify(self, interaction: discord.Interaction, round: str | None = None) -> None:
        await self._prove(Call.of(interaction), round)

    @button(Action.VERIFY)
    async def verify_result(self, call: Call, round_id: int) -> None:
        await self._prove(call, round_name(round_id))

    @app_commands.command(description=later("How to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        call = Call.of(interaction)
        settings = await call.read(settings_here)
        await call.reply(
            guide.how_to_play(
                call.language,
                settings,
                self.bot.command_ids,
                self.bot.runner.house.privacy_url,
                call.request.moderates(settings),
            )
        )

    async def _prove(self, call: Call, name: str | None) -> None:
        call.expect(Answer.PRIVATE)
        lang, shown = call.language, await call.run(proofs.prove, name)
        await call.reply_with_file(
            proof.proof(lang, shown, attach=True), proof.proof(lang, shown, attach=False)
        )
