"""What the cogs share."""

import logging

from discord.ext import commands

from bot.casino.play import tables
from bot.casino.play.views import View
from bot.chat.call import Call
from bot.chat.painter import round_screen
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
        self.bot.coach.prepare(view.rules)
        public = call.request.may_play_here(view.settings) and not view.old_news
        try:
            message = await call.reply(round_screen(view), public=public)
        except Undelivered as error:
            if view.shared and error.code == TOO_LATE:
                await self.bot.runner.run(tables.close_unseen, view.id)
            raise
        if not view.finished:
            self.bot.painter.note(view.id, call.request._replace(message=message).posting(view.now))
        if view.shared:
            # Someone may have joined through Again before the message was there to edit.
            self.bot.painter.repaint(view.id)
