"""What people see: messages, and the answers to what they did."""

import asyncio
import time
from typing import NamedTuple

from tests.loopback import wire
from tests.loopback.waiting import PATIENCE


class Message(NamedTuple):
    """A message at one moment. An edit makes a new one, so an old one keeps its old buttons."""

    payload: dict
    edits: int = 0

    @property
    def id(self):
        return self.payload["id"]

    @property
    def private(self):
        return bool(self.payload["flags"] & wire.PRIVATE_FLAG)

    @property
    def text(self):
        embeds = (embed.get("description", "") for embed in self.payload["embeds"])
        return "\n".join(filter(None, (self.payload["content"], *embeds)))

    @property
    def buttons(self):
        """The ids of those that can be pressed, by a label's first word. Of two alike, the first counts."""
        return {
            button["label"].split()[0]: button["custom_id"]
            for row in reversed(self.payload["components"])
            for button in reversed(row["components"])
            if not button.get("disabled")
        }

    def edited(self, body):
        changes = {field: body[field] or [] for field in ("embeds", "components") if field in body}
        if "content" in body:
            changes["content"] = body["content"] or ""
        return Message(self.payload | changes, self.edits + 1)


class Interaction:
    def __init__(self, user, pressed=None, on=None):
        self.id, self.user, self.pressed = wire.new_id(), user, pressed
        self.token = f"token-{self.id}"
        self.original = on
        """The id of the message that the token can edit."""
        self.callback = self.result = self.form = None
        self.first_seconds = self.result_seconds = None
        self.too_late = False
        """Whether its time for a first answer is over, whatever the clock says."""
        self.ended = asyncio.Event()
        """Set once there is a result, or once there never can be."""
        self._sent, self._answered = time.perf_counter(), asyncio.Event()

    @property
    def age(self):
        return time.perf_counter() - self._sent

    @property
    def acknowledged_first(self):
        return self.callback in (wire.Callback.THINKING, wire.Callback.ACKNOWLEDGE)

    def backdate(self, seconds):
        self.id, self.too_late = str(int(self.id) - (seconds * 1000 << 22)), True

    def take(self, callback):
        self.callback, self.first_seconds = callback, self.age
        self._answered.set()

    def show(self, message):
        """Bare text is only ever a placeholder."""
        if self.result is None and (message.payload["embeds"] or message.payload["components"]):
            self.result, self.result_seconds = message, self.age
            self.ended.set()

    async def answered(self):
        """Wait for the first answer, which may show nothing."""
        async with asyncio.timeout(PATIENCE):
            await self._answered.wait()
        return self

    async def shown(self):
        async with asyncio.timeout(PATIENCE):
            await self.ended.wait()
        assert self.result, "the answer came too late"
        return self.result
