"""Starting the bot from a process that has its libraries loaded, as they take half of a start's time."""

import asyncio
import multiprocessing
import os
import sys

from tests.loopback import launch

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [__name__, "babel.messages.pofile", "pydantic_settings", "rich.prompt", "typer"]
)


class Fork:
    """What the tests use of an asyncio subprocess."""

    @classmethod
    async def launch(cls, arguments, folder, environment):
        fork, (ours, theirs) = cls(), _FORKS.Pipe(duplex=False)
        with theirs:
            fork._process = _FORKS.Process(target=_become, args=(arguments, folder, environment, theirs))
            fork._process.start()
        fork.pid, fork.stdout = fork._process.pid, asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(fork.stdout)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, ours)
        return fork

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, how):
        os.kill(self.pid, how)

    async def wait(self):
        while self.returncode is None:
            await asyncio.sleep(0.01)
        return self.returncode


def _become(arguments, folder, environment, output):
    with output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    sys.stdout, sys.stderr = (os.fdopen(each, "w", buffering=1, encoding="utf-8") for each in (1, 2))
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.dont_write_bytecode = False  # as in a new interpreter with this environment
    launch.main(*arguments)
