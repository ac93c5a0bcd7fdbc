"""The one place that makes raw requests. They go through discord.py, with its retries and rate limits.

Its public methods need the interaction object, which a restart loses, and they set no time-out, so a
stalled edit would hold up a table for five minutes.
"""

import asyncio
import io
import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from http import HTTPStatus
from typing import Any, TypeAlias

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.channels import parent_and_category
from bot.chat.pace import Pace
from bot.chat.payloads import Payload, as_edit, is_outdated, with_nonce
from bot.model.request import Request
from bot.model.settings import Places
from bot.runtime.faults import ALREADY_ANSWERED, THREAD_ARCHIVED, UNKNOWN_MESSAGE, Undelivered

log = logging.getLogger(__name__)

Command: TypeAlias = dict[str, Any]

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = f"{_WEBHOOK}/messages/@original"
_CHANNEL = "/channels/{channel_id}/messages"
_IN_CHANNEL = f"{_CHANNEL}/{{message_id}}"
_THREAD = "/channels/{channel_id}"
_COMMANDS = "/applications/{application_id}/commands"
_MEMBER = "/guilds/{guild_id}/members/{member_id}"
_MEMBERS_ROLE = f"{_MEMBER}/roles/{{role_id}}"
NO_SUCH_MEMBER = (10007, 10013)
"""Discord's codes for someone who is not in the server, and for an account that does not exist."""


PATIENCE_SECONDS = 8
UPLOAD_PATIENCE_SECONDS = 120
_LIKELY_BAN_SECONDS = 60
_MOST_NONCES = 5
REQUESTS_A_SECOND = 25
"""With the bot's own token. It is half of Discord's limit, which leaves out answers to interactions."""


class Transport:
    """Each method raises `Undelivered` if Discord does not take the request."""

    def __init__(self, client: discord.Client) -> None:
        self.client = client
        self._banned_until = 0.0
        self._pace = Pace(REQUESTS_A_SECOND, 1)

    @property
    def banned(self) -> bool:
        """Whether Cloudflare has told this host to wait. Any request until then would lengthen the ban."""
        return time.monotonic() < self._banned_until

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Around each request: it holds back during a ban, and turns any fault into `Undelivered`."""
        if self.client.is_closed():
            raise Undelivered("the bot has stopped")
        if self.banned:
            raise Undelivered("this host is waiting out a rate limit", HTTPStatus.TOO_MANY_REQUESTS)
        try:
            yield
        except discord.HTTPException as error:
            if seconds := ban_seconds(error):
                self._note_ban(seconds)
            raise Undelivered(describe(error), error.status, error.code) from None
        except DISCORD_FAULTS as error:
            raise Undelivered(describe(error)) from None

    def _note_ban(self, seconds: float) -> None:
        if not self.banned:
            log.warning("Discord has rate-limited this host. Play is paused for %.0f s", seconds)
        self._banned_until = time.monotonic() + seconds

    async def respond(self, request: Request, kind: Response, payload: Payload) -> int | None:
        """The first answer to an interaction. Returns the id of a new message, if Discord tells it."""
        route = Route("POST", _CALLBACK, webhook_id=request.interaction, webhook_token=request.token)
        if kind is Response.message_update:
            payload = as_edit(payload)
        answer = Payload(
            {"type": kind.value} | ({"data": payload.json} if payload.json else {}), payload.file
        )
        query = {"with_response": "1"} if kind is Response.channel_message else {}
        try:
            echo = await self._send(route, answer, **query)
        except Undelivered as error:
            if error.status is not None:
                raise
            # The connection dropped. A second try is safe, as Discord takes only one first answer.
            try:
                echo = await self._send(route, answer, **query)
            except Undelivered as second:
                if second.code == ALREADY_ANSWERED:  # the first try arrived, and only its reply was lost
                    return None
                raise
        made = echo["interaction"].get("response_message_id") if query else None
        return int(made) if made else None

    async def edit_follow_up(self, token: str, message: int, payload: Payload) -> int:
        await self._send(self._route("PATCH", f"{_WEBHOOK}/messages/{message}", token), as_edit(payload))
        return message

    async def edit_original(self, token: str, payload: Payload) -> int:
        return int((await self._send(self._route("PATCH", _ORIGINAL, token), as_edit(payload)))["id"])

    async def delete_original(self, token: str) -> None:
        await self._send(self._route("DELETE", _ORIGINAL, token), Payload({}))

    async def follow_up(self, token: str, payload: Payload) -> int:
        return int((await self._send(self._route("POST", _WEBHOOK, token), payload, wait="1"))["id"])

    async def edit_in_channel(self, channel: int, message: int, payload: Payload) -> None:
        """For when no token will do. It takes the View Channel permission."""
        route = Route("PATCH", _IN_CHANNEL, channel_id=channel, message_id=message)
        try:
            await self._as_bot(route, as_edit(payload))
        except Undelivered as error:
            if error.code != THREAD_ARCHIVED:
                raise
            # Whoever may post in a thread may open it again, unless it is locked.
            await self._as_bot(Route("PATCH", _THREAD, channel_id=channel), Payload({"archived": False}))
            await self._as_bot(route, as_edit(payload))

    async def post_in_channel(self, channel: int, payload: Payload) -> int:
        """It takes the Send Messages permission too."""
        for _ in range(_MOST_NONCES - 1):
            try:
                return await self._post(channel, payload)
            except Undelivered as error:
                if error.code != UNKNOWN_MESSAGE:
                    raise
            # The nonce's message was deleted. The next nonce follows from it, so a repeat still posts once.
            payload = with_nonce(payload, payload.json["nonce"])
        return await self._post(channel, payload)

    async def _post(self, channel: int, payload: Payload) -> int:
        posted = await self._as_bot(Route("POST", _CHANNEL, channel_id=channel), payload)
        # A repeated nonce returns the first try's message as it was, and a clock must not start on that.
        if is_outdated(posted, payload):
            await self.edit_in_channel(channel, int(posted["id"]), payload)
        return int(posted["id"])

    async def commands(self) -> list[Command]:
        route = Route("GET", _COMMANDS, application_id=self.client.application_id)
        return list(await self._request(route, PATIENCE_SECONDS, params={"with_localizations": "true"}))

    async def set_commands(self, commands: list[Command]) -> list[Command]:
        route = Route("PUT", _COMMANDS, application_id=self.client.application_id)
        return list(await self._request(route, UPLOAD_PATIENCE_SECONDS, json=commands))

    async def member_name(self, server: int, user: int) -> str | None:
        """None for someone who is not in the server. Fetching one member takes no privileged intent."""
        try:
            member = await self._as_bot(Route("GET", _MEMBER, guild_id=server, member_id=user), Payload({}))
        except Undelivered as error:
            if error.code not in NO_SUCH_MEMBER:
                raise
            return None
        return str(member.get("nick") or member["user"].get("global_name") or member["user"]["username"])

    async def set_role(self, server: int, user: int, role: int, *, held: bool) -> None:
        """It takes the Manage Roles permission. A repeat changes nothing."""
        route = Route(
            "PUT" if held else "DELETE", _MEMBERS_ROLE, guild_id=server, member_id=user, role_id=role
        )
        await self._as_bot(route, Payload({}))

    def places(self, channel: int) -> Places:
        """For when no interaction says where a channel sits."""
        return channel, *parent_and_category(self.client.get_channel(channel))

    async def _as_bot(self, route: Route, payload: Payload) -> Any:
        body: dict[str, Any] = {"json": payload.json} if payload.json else {}
        if payload.file:
            upload = _with_file(payload)
            body = {"form": upload["multipart"], "files": upload["files"]}
        patience = UPLOAD_PATIENCE_SECONDS if payload.file else PATIENCE_SECONDS
        return await self._request(route, patience, **body)

    async def _request(self, route: Route, patience: float, **options: Any) -> Any:
        if wait := self._pace.book():
            await asyncio.sleep(wait)
        # aiohttp keeps the time: cancelling this during a global 429 would block all later requests.
        with self.sending():
            return await self.client.http.request(route, timeout=aiohttp.ClientTimeout(patience), **options)

    def _route(self, method: str, path: str, token: str) -> Route:
        return Route(method, path, webhook_id=self.client.application_id, webhook_token=token)

    async def _send(self, route: Route, payload: Payload, **query: str) -> Any:
        body = _with_file(payload) if payload.file else {"payload": payload.json or None}
        with self.sending():
            async with asyncio.timeout(UPLOAD_PATIENCE_SECONDS if payload.file else PATIENCE_SECONDS):
                return await async_context.get().request(route, self._session, params=query or None, **body)

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        """Like discord.py's own, but with no timer, as `_send` keeps the time."""
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            headers={"User-Agent": self.client.http.user_agent},  # Discord requires it
        )

    async def close(self) -> None:
        await self._session.close()


def _with_file(payload: Payload) -> dict[str, Any]:
    assert payload.file is not None
    file = discord.File(io.BytesIO(payload.file.data), payload.file.name)
    parts = [
        {"name": "payload_json", "value": json.dumps(payload.json)},
        {
            "name": "files[0]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        },
    ]
    return {"multipart": parts, "files": [file]}


def ban_seconds(error: Exception) -> float | None:
    """How long Cloudflare has told this host to wait, if that is what the error says."""
    if not isinstance(error, discord.HTTPException) or error.status != HTTPStatus.TOO_MANY_REQUESTS:
        return None
    headers = getattr(error.response, "headers", {})
    if "Via" in headers:  # Discord's own limits come through its proxy, and discord.py obeys those
        return None
    asked = headers.get("Retry-After", "")
    return float(asked) if asked.replace(".", "", 1).isdecimal() else _LIKELY_BAN_SECONDS


def describe(error: Exception) -> str:
    # A network error's own text may hold the address, and with it an interaction's token.
    if isinstance(error, discord.HTTPException | Undelivered):
        return " ".join(str(error).split())[:300]
    return type(error).__name__
