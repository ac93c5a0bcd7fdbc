"""The idle bot: a discord.py bot with no game and no database, only a fixed picture and a row of buttons."""

import os
from contextlib import suppress

import discord
from discord import app_commands

CARDS = "```\n.---. .---.\n|9  | |7  |\n|  ♣| |  ♦|\n'---' '---'\n```"
PICTURE = f"Guest bets 2\nDealer shows 9\n{CARDS}\nGuest has 16\n{CARDS}\n998 chips left"
MOVES = ("Hit", "Stand", "Double")


def message(finished):
    view = discord.ui.View(timeout=None)
    for label in ("Again",) if finished else MOVES:
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()  # or discord.py would keep every view, and the floor would rise
    return {"content": PICTURE, "view": view}


class Blackjack(app_commands.Group):
    @app_commands.command()
    async def bet(self, interaction: discord.Interaction, amount: str):
        with suppress(discord.NotFound):  # too late; a traceback for each would slow the floor
            await interaction.response.send_message(**message(finished=False))


class Floor(discord.AutoShardedClient):
    async def setup_hook(self):
        tree = app_commands.CommandTree(self)
        tree.add_command(Blackjack())
        await tree.sync()

    async def on_interaction(self, interaction):
        if interaction.message:
            finished = interaction.data["custom_id"] in ("Stand", "Double")
            with suppress(discord.NotFound):
                await interaction.response.edit_message(**message(finished))


if __name__ == "__main__":
    floor = Floor(intents=discord.Intents(guilds=True), max_messages=None)
    floor.run(os.environ["DISCORD_TOKEN"], log_handler=None)
