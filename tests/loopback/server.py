"""The imitation as a whole: both of its sides on one port, and the means to make it misbehave."""

import math
import resource
import sys

from aiohttp import web

from tests.loopback import wire
from tests.loopback.faults import Fault
from tests.loopback.gateway import Gateway
from tests.loopback.recording import record_requests
from tests.loopback.rest import Rest

_SOCKETS = 4096


class Discord:
    """Takes a first answer however late it is, unless given a deadline in seconds."""

    def __init__(self, deadline=math.inf):
        self.gateway, self.rest = Gateway(), Rest(deadline)
        self._files = {}

    async def __aenter__(self):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _SOCKETS)), hard))
        app = web.Application(client_max_size=32 << 20, middlewares=[record_requests])
        app.add_routes([web.get("/socket", self.gateway.serve), web.get("/files/{id}", self._download)])
        app.add_routes(self.rest.routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=_SOCKETS).start()
        _, self.port = self._runner.addresses[0]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def refuse(self, kind, error, times=1):
        self.rest.faults.append(fault := Fault(kind, error, times))
        return fault

    def hold(self, kind, times=sys.maxsize):
        """Keep requests waiting, without effect, until the fault is released."""
        return self.refuse(kind, None, times)

    def slow_down(self, request=0.5, new_message=1.0):
        """From now on each request takes these seconds. The defaults are what the real Discord takes."""
        self.rest.request_seconds, self.rest.new_message_seconds = request, new_message

    def deliver_late(self, seconds):
        """The next interaction is this old when it reaches the bot, and from 3 s cannot be answered."""
        self.rest.next_delay = seconds

    def now(self, message):
        """The message as it stands."""
        return self.rest.messages[message.id]

    def delete(self, message):
        del self.rest.messages[message.id]

    def upload(self, name, data):
        """A file to give as a command's option."""
        number = wire.new_id()
        self._files[number] = data
        return wire.attachment(number, name, len(data), f"http://127.0.0.1:{self.port}/files/{number}")

    async def _download(self, request):
        return web.Response(body=self._files[request.match_info["id"]])
