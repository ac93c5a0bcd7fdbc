"""Discord's HTTP routes, as far as the bot uses them."""

import asyncio
import json
import re
import time
from collections import OrderedDict
from contextlib import asynccontextmanager

from aiohttp import web

from tests.loopback import wire
from tests.loopback.faults import Ban, Drop, Error, Refused
from tests.loopback.messages import Message
from tests.loopback.wire import Callback

_TOKENS_KEPT = 5000
"""Older ones expire once used, so that a long benchmark does not slow down its own Discord."""


class Rest:
    def __init__(self, deadline):
        self.token, self.deadline = wire.TOKEN, deadline
        self.messages, self.faults, self.registrations, self.unserved = {}, [], [], []
        self.repeated_answers = self.requests_while_banned = 0
        self.request_seconds = self.new_message_seconds = 0
        self.banned_until = self.next_delay = 0
        self.last_file, self.application, self.commands = None, wire.application(), []
        self.channel = wire.channel()
        """Where members act. As a thread, it can be archived and locked."""
        self._interactions = OrderedDict()
        self.user_agent = r"DiscordBot \(\S+ \S+\)"
        self.posts, self.channel_requests, self.look_ups, self._nonces = [], [], [], {}

    def expect(self, interaction):
        if self.next_delay:
            interaction.backdate(self.next_delay)
            self.next_delay = 0
        self._interactions[interaction.token] = interaction
        if len(self._interactions) > _TOKENS_KEPT:
            token, oldest = self._interactions.popitem(last=False)
            if not oldest.ended.is_set():
                self._interactions[token] = oldest

    def routes(self):
        """Each has kinds, by which a fault is aimed at it. A request with a file is also an "upload"."""
        table = [
            ("answer", "POST", "/interactions/{id}/{token}/callback", self._answer),
            ("follow-up", "POST", "/webhooks/{id}/{token}", self._follow_up),
            ("edit token-edit", "PATCH", "/webhooks/{id}/{token}/messages/@original", self._edit_original),
            ("edit token-edit", "PATCH", "/webhooks/{id}/{token}/messages/{message}", self._edit_follow_up),
            ("thread", "PATCH", "/channels/{id}", self._reopen_thread),
            ("edit channel-edit", "PATCH", "/channels/{id}/messages/{message}", self._edit_in_channel),
            ("post", "POST", "/channels/{id}/messages", self._post_in_channel),
            ("delete", "DELETE", "/webhooks/{id}/{token}/messages/@original", self._delete_original),
            ("register", "PUT", "/applications/{id}/commands", self._register),
            ("commands", "GET", "/applications/{id}/commands", self._list_commands),
            ("login", "GET", "/users/@me", self._log_in),
            ("login", "GET", "/oauth2/applications/@me", lambda *_: self.application),
            ("login", "GET", "/gateway/bot", _where_to_connect),
            ("name", "GET", "/guilds/{id}/members/{user}", self._member),
            ("other", "*", "/{rest:.*}", self._unknown),
        ]
        return [web.route(method, f"/api{path}", self._serve(kind, act)) for kind, method, path, act in table]

    def _serve(self, kind, act):
        async def handle(request):
            try:
                body, file = await _body(request)
                if not re.match(self.user_agent, request.headers.get("User-Agent", "")):
                    self.unserved.append(f"{request.method} {request.path} with no bot's User-Agent")
                    raise Refused(Error.BLOCKED)
                if (left := self.banned_until - time.monotonic()) > 0:
                    self.requests_while_banned += 1
                    return _from_cloudflare(left)
                kinds = kind.split() + ["upload"] * (file is not None)
                fault = next((each for each in self.faults if each.applies_to(kinds)), None)
                match mishap := fault and await fault.meet():
                    case None:
                        async with self._travelling(kinds, body):
                            reply = act(request, body)
                        self.last_file = file or self.last_file
                        return _response(200, reply)
                    case Drop():
                        if mishap is Drop.REPLY:
                            act(request, body)
                        request.transport.abort()
                        return web.Response()
                    case Ban(seconds):
                        self.banned_until = time.monotonic() + seconds
                        return _from_cloudflare(seconds)
                raise Refused(mishap)
            except Refused as refusal:
                return _response(refusal.status, refusal.body)
            except ConnectionError:  # the bot was killed while it was sending
                return web.Response(status=400)

        return handle

    @asynccontextmanager
    async def _travelling(self, kinds, body):
        """A request has its effect halfway through its time."""
        is_new = {"post", "follow-up"} & {*kinds} or ("answer" in kinds and body["type"] == Callback.MESSAGE)
        seconds = self.new_message_seconds if is_new else self.request_seconds
        if seconds:
            await asyncio.sleep(seconds / 2)
        yield
        if seconds:
            await asyncio.sleep(seconds / 2)

    def _answer(self, request, body):
        asked, callback, data = self._asked(request), Callback(body["type"]), body.get("data") or {}
        if asked.callback:
            self.repeated_answers += 1
            raise Refused(Error.ALREADY_ANSWERED)
        if asked.too_late or asked.age > self.deadline:
            asked.ended.set()
            raise Refused(Error.UNKNOWN_INTERACTION)
        resource = {"type": callback}
        if callback in (Callback.MESSAGE, Callback.THINKING):
            asked.original = self._post(data)
        if callback in (Callback.MESSAGE, Callback.EDIT):
            resource["message"] = self._edit(asked.original, data, asked)
        if callback is Callback.FORM:
            asked.form = data["custom_id"]
        asked.choices = data.get("choices")
        asked.take(callback)
        if "with_response" not in request.query:
            return None
        return {"interaction": {"id": asked.id, "response_message_id": asked.original}, "resource": resource}

    def _follow_up(self, request, body):
        asked = self._answered(request)
        original = self.messages.get(asked.original)
        if asked.callback is Callback.THINKING and original and not original.edits:
            # It fills the waiting message, and is as public as that was, whatever it asks for.
            return self._edit(original.id, body, asked)
        return self._edit(self._post(body), body, asked)

    def _edit_original(self, request, body):
        asked = self._answered(request)
        return self._edit(asked.original, body, asked)

    def _edit_follow_up(self, request, body):
        return self._edit(request.match_info["message"], body, self._answered(request))

    def _reopen_thread(self, *_):
        thread = self.channel.get("thread_metadata", {})
        if thread.get("locked"):
            raise Refused(Error.THREAD_LOCKED)
        thread["archived"] = False
        return self.channel

    def _post_in_channel(self, _, body):
        self._reopen_thread()
        if body["nonce"] not in self._nonces:
            self._nonces[body["nonce"]] = self._edit(self._post(body), body)
            self.posts.append(body)
            self.channel_requests.append(time.monotonic())
        if self._nonces[body["nonce"]]["id"] not in self.messages:
            raise Refused(Error.UNKNOWN_MESSAGE)
        return self._nonces[body["nonce"]]

    def _edit_in_channel(self, request, body):
        self.channel_requests.append(time.monotonic())
        return self._edit(request.match_info["message"], body)

    def _delete_original(self, request, _):
        self.messages.pop(self._answered(request).original, None)

    def _register(self, _, commands):
        if _entry_points(self.commands) - _entry_points(commands):
            raise Refused(Error.ENTRY_POINT_LEFT_OUT)
        self.registrations.append(commands)
        self.commands = list(map(wire.registered, commands))
        return self.commands

    def _list_commands(self, request, _):
        if request.query.get("with_localizations") == "true":
            return self.commands
        return [each | {"description_localizations": None} for each in self.commands]

    def _log_in(self, request, _):
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise Refused(Error.UNAUTHORIZED)
        return wire.user(wire.APPLICATION)

    def _member(self, request, _):
        self.look_ups.append(time.monotonic())
        return wire.member(request.match_info["user"])

    def _unknown(self, request, _):
        self.unserved.append(f"{request.method} {request.path}")
        raise Refused(Error.NO_SUCH_ROUTE)

    def _asked(self, request):
        if (asked := self._interactions.get(request.match_info["token"])) is None:
            raise Refused(Error.UNKNOWN_WEBHOOK)
        return asked

    def _answered(self, request):
        """A token can do nothing more until its interaction has been answered."""
        if not (asked := self._asked(request)).callback:
            raise Refused(Error.UNKNOWN_WEBHOOK)
        return asked

    def _post(self, body):
        """An empty message, as a deferral makes: any other flag comes with what fills it."""
        message = Message(wire.blank_message((body.get("flags") or 0) & wire.PRIVATE_FLAG))
        self.messages[message.id] = message
        return message.id

    def _edit(self, message_id, body, asked=None):
        if message_id not in self.messages:
            raise Refused(Error.UNKNOWN_MESSAGE)
        if self.channel.get("thread_metadata", {}).get("archived") and not self.messages[message_id].private:
            raise Refused(Error.THREAD_ARCHIVED)
        message = self.messages[message_id] = self.messages[message_id].edited(body)
        if asked:
            asked.show(message)
        return message.payload


def _entry_points(commands):
    return {each["name"] for each in commands if each["type"] == wire.ENTRY_POINT}


def _where_to_connect(request, _):
    return {"url": f"ws://{request.host}/socket", "shards": 1, "session_start_limit": {"max_concurrency": 1}}


async def _body(request):
    """The JSON, and the file if there is one."""
    if request.content_type == "multipart/form-data":
        form = await request.post()
        return json.loads(form["payload_json"]), form["files[0]"].file.read()
    return json.loads(await request.read() or "{}"), None


def _from_cloudflare(seconds):
    return web.Response(status=429, text="error code: 1015", headers={"Retry-After": f"{seconds:.0f}"})


def _response(status, body):
    if body is None:
        return web.Response(status=204)
    # discord.py wants this content type with no charset, and takes a 429 with no Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(status=status, body=json.dumps(body).encode(), headers=headers)
