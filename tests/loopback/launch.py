"""`launch.py PORT SCRIPT [ARGUMENT...]` runs a discord.py program against the imitation, and nothing else."""

import importlib
import json
import os
import pickle
import runpy
import socket
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import discord
import yarl

HOST = "127.0.0.1"


def confine(port):
    """Wrappers, since an audit hook would be called for much else and show up in the benchmarks."""

    def check(host, to_port):
        if (host, to_port) != (HOST, port):
            raise PermissionError(f"{host}:{to_port} is not the loopback Discord")

    def guarded(connect):
        return lambda self, address: check(*address[:2]) or connect(self, address)

    look_up = socket.getaddrinfo
    socket.getaddrinfo = lambda host, port, *more, **named: (
        check(host, port) or look_up(host, port, *more, **named)
    )
    socket.socket.connect = guarded(socket.socket.connect)
    socket.socket.connect_ex = guarded(socket.socket.connect_ex)


def redirect(port):
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/socket")


def shift_clock(file):
    """The host's clock is ahead by the seconds in this file, which may change at any time."""
    true_time = time.time
    time.time = lambda: true_time() + float(file.read_text())
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


def preload(file):
    """Spare the bot what every start would work out alike: the coach's table, and the catalogues."""
    from bot.runtime.coach_cache import CoachCache
    from bot.screens import language

    table, catalogues = pickle.loads(file.read_bytes())
    language._compiled, start = catalogues.__getitem__, CoachCache.__init__

    def with_table(cache, runner):
        runner.house.values[table.variant] = table
        start(cache, runner)

    CoachCache.__init__ = with_table


def set_constants(values):
    """In order, so a module is changed before a later one copies from it."""
    for path, value in values.items():
        module, name = path.split(":")
        assert hasattr(importlib.import_module(module), name), f"there is no {path}"
        setattr(sys.modules[module], name, value)


def main(port, *program):
    sys.argv = list(program)
    confine(int(port))
    redirect(int(port))
    if "LOOPBACK_CLOCK" in os.environ:
        shift_clock(Path(os.environ["LOOPBACK_CLOCK"]))
    set_constants(json.loads(os.environ.get("LOOPBACK_CONSTANTS", "{}")))
    if "LOOPBACK_PRELOAD" in os.environ:
        preload(Path(os.environ["LOOPBACK_PRELOAD"]))
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
