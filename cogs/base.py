"""What the cogs share."""

import logging

from discord.ext import commands

from bot.casino.play import tables
from bot.casino.play.views import View
from bot.chat.call import Call
from bot.chat.throttle import Throttle
from bot.client import Bot
from bot.engine.rules import Move
from bot.runtime.faults import TOO_LATE, Undelivered

log = logging.getLogger("bot.moderation")

DOUBLE_TAP_SECONDS = 0.75


def log_change(call: Call, what: str) -> None:
    """Ids and amounts only: names and reasons stay out of the log."""
    log.info("Server %d: user %d %s", call.request.server, call.request.person.user, what)


class Cog(commands.Cog):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self._doubles = Throttle(1, DOUBLE_TAP_SECONDS)

    def step_meant(self, call: Call, round_id: int, step: int, move: Move) -> int:
        """Double keeps its place from one split hand to the next, so a second tap counts as an old press."""
        if move is not Move.DOUBLE:
            return step
        tapped_at = call.interaction.created_at.timestamp()
        return -1 if self._doubles.wait((call.request.person.user, round_id), tapped_at) else step

    async def post_round(self, call: Call, view: View) -> None:
        """Show a round in a new message."""
        game = view.game
        self.bot.coach.prepare(game.row.rules)
        public = call.request.may_play_here(game.settings) and not view.old_news
        try:
            message = await call.reply(self.bot.painter.screen(view), public=public)
        except Undelivered as error:
            if game.at_table and error.code == TOO_LATE:
                await self.bot.runner.run(tables.close_unseen, game.id)
            raise
        if not (game.current and game.current.finished):
            self.bot.painter.note(game.id, call.request._replace(message=message).posting(view.now))
        if game.at_table:
            # Someone may have joined through Again before the message was there to edit.
            self.bot.painter.repaint(game.id)
