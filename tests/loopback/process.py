"""The bot as its host runs it: a process, with a folder that outlasts it."""

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import suppress
from pathlib import Path

import psutil

from tests.loopback import wire
from tests.loopback.forks import Fork
from tests.loopback.waiting import PATIENCE, until

ENTRY_POINT = Path(sys.executable).with_name("blackjack-bot")
LAUNCHER = Path(__file__).with_name("launch.py")


class BotProcess:
    """`program` is a script and its arguments. `environment` may be changed between starts."""

    def __init__(self, discord, folder, program=(ENTRY_POINT, "run"), **environment):
        self.discord, self.folder, self.database = discord, folder, folder / "casino.db"
        self.environment = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(Path.home()),  # matplotlib's font cache is there, and is slow to make
            "DISCORD_TOKEN": wire.TOKEN,
            "BLACKJACK_DATABASE": str(self.database),
            "BLACKJACK_BACKUP_HOURS": "0",  # or each new folder would start with one
            **environment,
        }
        self.forking = False
        """A quicker start, for a test that does not measure the process itself."""
        self._program, self._process, self._lines = program, None, []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self.running:
            await self.kill()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return "".join(self._lines)

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    def set_clock(self, ahead):
        """Put the host's clock wrong by these seconds. The first call must come before the start."""
        clock, draft = self.folder / "clock", self.folder / "clock.new"
        draft.write_text(str(ahead))
        draft.replace(clock)
        self.environment["LOOPBACK_CLOCK"] = str(clock)

    def shorten(self, *waits):
        """From the next start, each constant, named as `module:NAME`, has the value beside it."""
        self.environment["LOOPBACK_CONSTANTS"] = json.dumps(dict(waits))

    async def spawn(self):
        arguments = [str(each) for each in (self.discord.port, *self._program)]
        if self.forking and "LD_PRELOAD" not in self.environment:
            self._process = await Fork.launch(arguments, self.folder, self.environment)
        else:
            self._process = await self._open(sys.executable, "-P", LAUNCHER, *arguments)
        self.system = psutil.Process(self._process.pid)
        self._listening = asyncio.create_task(self._listen(self._process.stdout))

    async def start(self):
        """Returns once it is on the gateway."""
        sessions = self.discord.gateway.sessions
        await self.spawn()
        await until(lambda: self.discord.gateway.sessions > sessions or self._listening.done())
        assert self.running, self.log

    async def stop(self, how=signal.SIGTERM):
        self._process.send_signal(how)
        return await self.status()

    async def kill(self):
        return await self.stop(signal.SIGKILL)

    async def status(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._listening)
            return await self._process.wait()

    async def logs(self, words):
        await until(lambda: words in self.log)

    async def audit(self):
        """The status and the report of `blackjack-bot audit`."""
        process = await self._open(ENTRY_POINT, "audit")
        report, _ = await process.communicate()
        return process.returncode, report.decode()

    def workers(self):
        found = []
        for child in self.system.children():
            with suppress(psutil.NoSuchProcess):
                # Between fork and exec, a child still looks like the bot.
                if "bot.worker.child" in child.cmdline():
                    found.append(child)
        return found

    async def _open(self, *command):
        # A pipe and not a file, so that the log goes on when the disk is made full.
        return await asyncio.create_subprocess_exec(
            *command, cwd=self.folder, env=self.environment, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
        )

    async def _listen(self, output):
        async for line in output:
            self._lines.append(line.decode(errors="replace"))
