"""The websocket that brings events to the bot, with sessions that can be dropped and resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.loopback import wire

AUTHENTICATION_FAILED = 4004
_REPLAYABLE = 1000


class Op(IntEnum):
    EVENT = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    HELLO = 10
    HEARTBEAT_ACK = 11


class Gateway:
    def __init__(self):
        self.token, self.intents = wire.TOKEN, None
        self.sessions = self.resumes = self.ignored_heartbeats = 0
        self.servers = [wire.server()]
        """Those that the bot is a member of. Any other has added only the commands."""
        self.refusals, self.hang_ups = 0, 0
        """How many of the next connections get a 503, and how many after those are closed before HELLO."""
        self._answering = asyncio.Event()
        self._answering.set()
        self._sequence, self._rewind = 0, 0
        self._events = deque(maxlen=_REPLAYABLE)
        self._socket = self._transport = None

    async def send(self, name, data):
        """With no connection, an event waits for the session to be resumed."""
        self._sequence += 1
        frame = json.dumps({"op": Op.EVENT, "s": self._sequence, "t": name, "d": data})
        self._events.append((self._sequence, frame))
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    def drop(self, repeat=0):
        """Cut the connection. On resuming, the bot gets again the last `repeat` events that it had."""
        self._socket, self._rewind = None, repeat
        self._transport.abort()

    async def close(self, code):
        socket, self._socket = self._socket, None
        await socket.close(code=code)

    async def send_frame(self, text):
        await self._socket.send_str(text)

    def fall_silent(self):
        """Answer neither heartbeats nor attempts to resume, and close nothing."""
        self._answering.clear()

    def recover(self):
        self._answering.set()

    async def serve(self, request):
        if self.refusals:
            self.refusals -= 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if self.hang_ups:
            self.hang_ups -= 1
            await socket.close(code=4000)
            return socket
        with suppress(ConnectionError):
            await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 45_000}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(request, socket, frame.json())
        return socket

    async def _hear(self, request, socket, said):
        op, data = said["op"], said["d"]
        if op == Op.HEARTBEAT and not self._answering.is_set():
            self.ignored_heartbeats += 1
            return
        await self._answering.wait()
        if op == Op.HEARTBEAT:
            # discord.py notes the time only after sending, and takes an instant reply for a long lag.
            await asyncio.sleep(0.02 if self._socket is socket else 0)
            await socket.send_json({"op": Op.HEARTBEAT_ACK})
        elif op in (Op.IDENTIFY, Op.RESUME) and data["token"] != self.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == Op.IDENTIFY:
            self._socket, self._transport, self.intents = socket, request.transport, data["intents"]
            self._events.clear()
            await self.send("READY", _ready(f"ws://{request.host}/socket", data["shard"], self.servers))
            for server in self.servers:
                await self.send("GUILD_CREATE", server)
            self.sessions += 1
        elif op == Op.RESUME:
            await self._replay(socket, after=data["seq"] - self._rewind)
            self._socket, self._transport = socket, request.transport
            await self.send("RESUMED", {})
            self.resumes += 1

    async def _replay(self, socket, after):
        while missed := [event for event in self._events if event[0] > after]:
            for _, frame in missed:
                await socket.send_str(frame)
            after = missed[-1][0]


def _ready(url, shard, servers):
    return {
        "user": wire.user(wire.APPLICATION),
        "application": {"id": str(wire.APPLICATION), "flags": 0},
        "session_id": wire.new_id(),
        "resume_gateway_url": url,
        "shard": shard,
        "guilds": [{"id": each["id"], "unavailable": True} for each in servers],
    }
