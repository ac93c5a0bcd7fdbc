"""What people see: messages, and the answers to what they did."""

import asyncio
import re
import time
from typing import NamedTuple

from tests.loopback import wire
from tests.loopback.faults import Error, Refused
from tests.loopback.waiting import PATIENCE

V2_FLAG = 1 << 15
ROW, BUTTON, TEXT = 1, 2, 10


def components(payload):
    """All of them, however they are nested."""
    for each in payload.get("components") or ():
        yield each
        yield from components(each)


class Message(NamedTuple):
    """A message at one moment. An edit makes a new one, so an old one keeps its old buttons."""

    payload: dict
    edits: int = 0
    mentioned: frozenset = frozenset()
    """The users whom its last request let it mention."""

    @property
    def id(self):
        return self.payload["id"]

    @property
    def private(self):
        return bool(self.payload["flags"] & wire.PRIVATE_FLAG)

    @property
    def text(self):
        """Without the small print."""
        embeds = [embed["description"] for embed in self.payload["embeds"]]
        return "\n".join(filter(None, (self.payload["content"], *embeds, *self._displays[:1])))

    @property
    def _displays(self):
        return [each["content"] for each in components(self.payload) if each["type"] == TEXT]

    @property
    def buttons(self):
        """The ids of those that can be pressed, by a label's first word. Of two alike, the first counts."""
        return {
            each["label"].split()[0]: each["custom_id"]
            for each in reversed(list(components(self.payload)))
            if each["type"] == BUTTON and not each.get("disabled")
        }

    @property
    def files(self):
        """The names of those that show. In Components V2, that takes a component that names them."""
        names = [each["filename"] for each in self.payload["attachments"]]
        return [name for name in names if name in self._named_files or not self.payload["flags"] & V2_FLAG]

    @property
    def _named_files(self):
        parts = list(components(self.payload))
        media = [each["file"] for each in parts if "file" in each]
        media += [item["media"] for each in parts for item in each.get("items", ())]
        return {each["url"].removeprefix("attachment://") for each in media}

    def edited(self, body):
        """What the request leaves out stays as it was, and the V2 flag can never be taken off."""
        changes = {field: body[field] or [] for field in ("embeds", "components") if field in body}
        changes["flags"] = self.payload["flags"] | (body.get("flags") or 0) & V2_FLAG
        if "content" in body:
            changes["content"] = body["content"] or ""
        if "attachments" in body:
            names = (each["filename"] for each in body["attachments"])
            changes["attachments"] = [wire.attachment(wire.new_id(), name, 1, name) for name in names]
        edited = Message(self.payload | changes, self.edits + 1)
        if edited._is_malformed():
            raise Refused(Error.MALFORMED)
        return edited._replace(mentioned=edited._mentions(body.get("allowed_mentions")))

    def _is_malformed(self):
        parts = list(components(self.payload))
        if not self.payload["flags"] & V2_FLAG:
            return len(self.payload["content"]) > 2000 or any(each["type"] >= TEXT for each in parts)
        return bool(
            self.payload["content"]
            or self.payload["embeds"]
            or len(parts) > 40
            or len("".join(self._displays)) > 4000
            or self._named_files - set(self.files)
        )

    def _mentions(self, allowed):
        """With no `allowed_mentions` they all count, whatever an earlier request said."""
        found = frozenset(re.findall(r"<@(\d+)>", "".join((self.payload["content"], *self._displays))))
        if allowed is not None and "users" not in allowed.get("parse", ()):
            found &= set(allowed.get("users", ()))
        return frozenset(map(int, found))


class Interaction:
    def __init__(self, user, pressed=None, on=None):
        self.id, self.user, self.pressed = wire.new_id(), user, pressed
        self.token = f"token-{self.id}"
        self.original = on
        """The id of the message that the token can edit."""
        self.callback = self.result = self.form = self.choices = None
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
        self.id, self.too_late = str(int(self.id) - (int(seconds * 1000) << 22)), seconds >= 3

    def take(self, callback):
        self.callback, self.first_seconds = callback, self.age
        self._answered.set()

    def show(self, message):
        """Bare text that calls nobody is only ever a placeholder."""
        if self.result is None and (message.payload["components"] or message.mentioned):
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
