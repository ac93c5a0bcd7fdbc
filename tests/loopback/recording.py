"""Noting the requests that tests send to either imitation of Discord, for `.ci/check_requests.py`."""

import json
import os
from contextlib import suppress
from pathlib import Path

from aiohttp import web

VARIABLE = "RECORD_DISCORD_REQUESTS"
"""Names the file that gets a line of JSON for each request. Without it nothing is noted."""


def record(method, path, query, body):
    if place := os.environ.get(VARIABLE):
        line = json.dumps({"method": method, "path": path, "query": dict(query), "body": body}) + "\n"
        # One unbuffered append, so that the lines of several test processes cannot mix.
        with Path(place).open("ab", buffering=0) as file:
            file.write(line.encode())


@web.middleware
async def record_requests(request, handler):
    if os.environ.get(VARIABLE) and request.path.startswith("/api/"):
        with suppress(ConnectionError):  # the bot was killed while it was sending
            # aiohttp keeps what it has read, so the handler can read it again.
            multipart = request.content_type == "multipart/form-data"
            body = (await request.post())["payload_json"] if multipart else await request.read()
            record(
                request.method, request.path.removeprefix("/api"), request.query, json.loads(body or "null")
            )
    return await handler(request)
