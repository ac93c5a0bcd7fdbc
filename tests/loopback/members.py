"""A member of a server, and what they can do to the bot."""

import asyncio

from tests.loopback import wire
from tests.loopback.messages import Interaction
from tests.loopback.wire import Asked

COSTLY = {"Again", "½", "×2", "Double", "Split", "Insure", "Surrender", "Daily", "Bet"}
COSTLY |= {"Join", "Leave", "Deal"}
_DEALING = {"Again", "½", "×2", "Deal", "Bet"}
_DOUBLE_TAP_SECONDS = 0.85
_FIRST_USER = 300_000_000_000_000_000


class Member:
    """The `send_` methods return the interaction at once; the others wait for what it shows."""

    def __init__(self, discord, user, server=wire.SERVER, manager=False):
        self.discord, self.user, self.server = discord, user, server
        self._member = wire.member(user, wire.CHAT | (wire.MANAGE_SERVER if manager else 0))
        self._last_press = None

    async def command(self, path, **options):
        return await (await self.send_command(path, **options)).shown()

    async def press(self, message, label):
        return await (await self.send_press(message, label)).shown()

    async def send_command(self, path, **options):
        return await self._send(Asked.COMMAND, wire.command(path, options))

    async def suggestions(self, path, **typed):
        """Their labels, for the one option that is given."""
        data = wire.command(path, typed)
        data["options"][0]["options"][0]["focused"] = True
        answer = await (await self._send(Asked.SUGGESTION, data)).answered()
        return [each["name"] for each in answer.choices]

    async def send_press(self, message, label, *, at_once=False):
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        if not at_once:
            await self._avoid_a_double_tap(message, label)
        sent = await self._send(Asked.BUTTON, data, message)
        self._last_press = message.id, label, sent
        return sent

    async def _avoid_a_double_tap(self, message, label):
        on, last_label, last = self._last_press or (None, None, None)
        if on == message.id and (label in COSTLY or label == "Hint" or last_label in _DEALING):
            # A table's buttons come after its answer, perhaps only now.
            since = last.age - last.result_seconds if last.result else 0
            await asyncio.sleep(_DOUBLE_TAP_SECONDS - since)

    async def send_form(self, message, label, **fields):
        """Press a button that opens a form, and fill it in."""
        return await self.fill_in(await self.open_form(message, label), message, **fields)

    async def open_form(self, message, label):
        return (await (await self.send_press(message, label)).answered()).form

    async def fill_in(self, form, message, **fields):
        return await self._send(Asked.FORM, wire.filled_form(form, fields), message)

    async def _send(self, asked, data, message=None):
        sent = Interaction(self.user, data.get("custom_id"), message and message.id)
        self.discord.rest.expect(sent)
        payload = wire.interaction(sent.id, sent.token, asked, data, self.server, self._member)
        payload["channel"] = self.discord.rest.channel
        if message:
            payload["message"] = message.payload
        await self.discord.gateway.send("INTERACTION_CREATE", payload)
        return sent


def members(discord, count, first=1):
    return [Member(discord, _FIRST_USER + number) for number in range(first, first + count)]
