"""Taking the buttons off a challenge that is no longer open."""

from functools import partial

from bot.casino.contests import challenges
from bot.chat.painter import Errand, Messages
from bot.chat.payloads import message
from bot.runtime.faults import Undelivered
from bot.screens.contests import duel_challenge
from bot.screens.language import language
from bot.store.challenges import Challenge


class ChallengeMessages(Messages):
    async def draw(self, number: int) -> Errand | None:
        challenge = await self._runner.read(challenges.to_show, number)
        return challenge and Errand(None, partial(self._edit, challenge))

    async def _edit(self, challenge: Challenge) -> None:
        assert challenge.token is not None
        screen = duel_challenge.answered(language(challenge.language), challenge)
        try:
            await self._transport.edit_original(challenge.token, message(screen))
        except Undelivered as error:
            # A message that is out of reach keeps its buttons, which say that it has closed.
            if error.passing:
                raise
        await self._runner.run(challenges.leave_message, challenge.id)
