"""The requests that show a screen. They use discord.py's transport, with its retries and rate limits.

Its public methods need the interaction object, which a restart loses, and they parse Discord's echo of
each message, which nothing here reads.
"""

import io
import json
from functools import cached_property
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.payloads import Payload
from bot.runtime.faults import Undelivered

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_ORIGINAL = f"{_WEBHOOK}/messages/@original"
_IN_CHANNEL = "/channels/{channel_id}/messages/{message_id}"


class Transport:
    """Each method raises `Undelivered` if Discord does not take the request."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def respond(self, interaction: discord.Interaction, kind: Response, payload: Payload) -> int | None:
        """The first answer to an interaction. Returns the message's id, if it makes a new one."""
        route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
        answer = payload._replace(
            json={"type": kind.value} | ({"data": payload.json} if payload.json else {})
        )
        if kind is not Response.channel_message:
            await self._send(route, answer)
            return None
        echo = await self._send(route, answer, with_response="1")
        return int(echo["interaction"].get("response_message_id") or 0) or None

    async def edit_original(self, token: str, payload: Payload) -> int:
        return int((await self._send(self._route("PATCH", _ORIGINAL, token), payload))["id"])

    async def delete_original(self, interaction: discord.Interaction) -> None:
        try:
            await interaction.delete_original_response()
        except DISCORD_FAULTS as error:
            raise _undelivered(error) from None

    async def follow_up(self, token: str, payload: Payload) -> int:
        return int((await self._send(self._route("POST", _WEBHOOK, token), payload, wait="1"))["id"])

    async def edit_in_channel(self, channel: int, message: int, payload: Payload) -> None:
        """For when no token will do. It takes the View Channel permission."""
        assert payload.file is None, "no round carries a file"
        try:
            route = Route("PATCH", _IN_CHANNEL, channel_id=channel, message_id=message)
            await self._client.http.request(route, json=payload.json)
        except DISCORD_FAULTS as error:
            raise _undelivered(error) from None

    def _route(self, method: str, path: str, token: str) -> Route:
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token)

    async def _send(self, route: Route, payload: Payload, **query: str) -> Any:
        body = _with_file(payload) if payload.file else {"payload": payload.json or None}
        try:
            return await async_context.get().request(route, self._session, params=query or None, **body)
        except DISCORD_FAULTS as error:
            raise _undelivered(error) from None

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return discord.Webhook.partial(0, "", client=self._client).session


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


def describe(error: Exception) -> str:
    # A network error's own text may hold the address, and with it an interaction's token.
    if isinstance(error, discord.HTTPException):
        return " ".join(str(error).split())[:300]
    return type(error).__name__


def _undelivered(error: Exception) -> Undelivered:
    if isinstance(error, discord.HTTPException):
        return Undelivered(describe(error), error.status, error.code)
    return Undelivered(describe(error))
