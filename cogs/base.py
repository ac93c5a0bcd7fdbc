"""What the cogs share."""

import logging

from discord.ext import commands

from bot.casino.view import View
from bot.chat.call import Call
from bot.client import Bot

log = logging.getLogger("bot.moderation")


def log_change(call: Call, what: str) -> None:
    """Ids and amounts only: names and reasons stay out of the log."""
    log.info("Server %d: user %d %s", call.visit.server, call.visit.person.user, what)


class Cog(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    async def post_round(self, call: Call, view: View) -> None:
        """Show a round in a new message."""
        game = view.game
        self.bot.tutor.prepare(game.sheet.rules)
        message = await call.reply(
            self.bot.painter.screen(view), public=call.visit.may_play_here(game.settings)
        )
        if not (game.current and game.current.finished):
            self.bot.painter.note(game.id, call.visit._replace(message=message).posting(view.now))
        if game.at_table:
            # Someone may have joined through Again before the message was there to edit.
            self.bot.painter.repaint(game.id)
