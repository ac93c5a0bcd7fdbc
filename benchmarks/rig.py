"""What the benchmarks of the real process share: starting it, loading it and reading its meters."""

import asyncio
import gc
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks import stock
from bot.screens.screen import Tone
from tests.loopback import crowd, stored, wire
from tests.loopback.members import members
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.loopback.waiting import until

DEADLINE = 3.0


@contextmanager
def scratch():
    """On the checkout's disk, as /tmp is often memory, where a sync costs nothing."""
    stock.FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=stock.FOLDER) as folder:
        yield Path(folder)


@asynccontextmanager
async def running(database=None, servers=(), **options):
    """A program on a Discord of its own that keeps the deadline, and on a copy of any `database`."""
    # The throttle still counts, but these players are faster than any person, and play for longer.
    options = {"BLACKJACK_ACTIONS_PER_MINUTE": "1000000", "BLACKJACK_STARTING_CHIPS": "100000"} | options
    with scratch() as folder:
        async with Discord(DEADLINE) as discord, BotProcess(discord, folder, **options) as bot:
            discord.gateway.servers += [wire.server(id=str(each)) for each in servers]
            if database:
                stock.copy(database, bot.database)
            await bot.start()
            try:
                yield bot
            finally:
                _pass_on_complaints(bot.log)


def _pass_on_complaints(log):
    for complaint, times in Counter(re.findall(r"(?:WARNING|ERROR) .*", log)).most_common(5):
        print(f"Logged {times:,} times: {complaint}", file=sys.stderr)
    if "Traceback" in log:
        print(log[log.index("Traceback") :][:3000], file=sys.stderr)


@asynccontextmanager
async def casino(database=None, **environment):
    """The real bot, warmed up, and with its coach grading every move."""
    async with running(database, **environment) as bot:
        await load(bot, members(bot.discord, 20), 20)
        ungraded = "SELECT 1 FROM seats INDEXED BY seats_to_grade WHERE ungraded LIMIT 1"
        await until(lambda: not (bot.workers() or stored.query(bot.database, ungraded)))
        yield bot


def _is_refusal(message):
    """One that offers a next step has buttons, and is known by its colour."""
    return not message.buttons or message.payload["components"][0].get("accent_color") == Tone.NOTICE.value


class Tally:
    """How some interactions fared. Only one that shows a hand counts as served."""

    def __init__(self, sent, seconds=None, cpu=None):
        self.count, self.seconds, self._cpu = len(sent), seconds, cpu
        self.firsts = sorted(each.first_seconds for each in sent if each.callback)
        self.results = sorted(each.result_seconds for each in sent if each.result)
        self.late = self.count - len(self.firsts)
        self.acknowledged = sum(each.acknowledged_first for each in sent)
        if refused := [each.result.text for each in sent if each.result and _is_refusal(each.result)]:
            raise SystemExit(f"{len(refused)} answers showed no hand, such as: {refused[0]}")

    @property
    def cpu_each(self):
        return self._cpu / self.count

    @property
    def rate(self):
        return len(self.results) / self.seconds

    @property
    def typical(self):
        return median(self.results)


async def load(bot, players, turns):
    sent, cpu, start = [], cpu_seconds(bot), time.perf_counter()
    gc.freeze()  # so that this process's collections do not pass for the bot's delays
    await crowd.play(players, turns, sent.append)
    gc.unfreeze()
    return Tally(sent, time.perf_counter() - start, cpu_seconds(bot) - cpu)


def cpu_seconds(bot):
    """User and system time of all threads, and of the workers that have ended."""
    times = bot.system.cpu_times()
    return times.user + times.system + times.children_user + times.children_system


def resident(bot):
    """Bytes, with workers. Pages that they share with the bot are counted twice."""
    total = bot.system.memory_info().rss
    for worker in bot.workers():
        with suppress(psutil.NoSuchProcess):
            total += worker.memory_info().rss
    return total


@asynccontextmanager
async def watching_memory(bot):
    """Gives a list of readings, which grows until the block ends."""
    readings = []

    async def watch():
        while True:
            readings.append(resident(bot))
            await asyncio.sleep(0.05)

    watcher = asyncio.create_task(watch())
    try:
        yield readings
    finally:
        watcher.cancel()
    readings.append(resident(bot))
