"""A discord.py bot that does nothing: no game and no database, only a fixed picture and ordinary views.

With `plain` it sends the least that a blackjack bot could: text and one row of buttons. With `alike` its
message has the shape of the real bot's: an embed, and seven buttons in three rows.
"""

import os
import sys
from contextlib import suppress

import discord
from discord import app_commands

CARDS = "```\n.---. .---.\n|9  | |7  |\n|  ♣| |  ♦|\n'---' '---'\n```"
PICTURE = f"Guest bets 2\nDealer shows 9\n{CARDS}\nGuest has 16\n{CARDS}\n998 chips left"
MOVES = ("Hit", "Stand", "Double")


def message(finished):
    view = discord.ui.View(timeout=None)
    if sys.argv[1] == "plain":
        rows, body = [("Again",) if finished else MOVES], {"content": PICTURE}
    else:
        rows = [MOVES, ("Again", "×2", "Verify") if finished else ("Hint", "Surrender", "Split"), ("Bet 2",)]
        body = {"embed": discord.Embed(description=PICTURE).set_footer(text="Stands by itself")}
    for number, row in enumerate(rows):
        for label in row:
            view.add_item(discord.ui.Button(label=label, custom_id=label, row=number))
    view.stop()  # or discord.py would keep every view, and the floor would rise
    return body | {"view": view}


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
