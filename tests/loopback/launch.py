"""`launch.py PORT SCRIPT [ARGUMENT...]` runs a discord.py program against the imitation, and nothing else."""

import runpy
import socket
import sys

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


if __name__ == "__main__":
    _, port, *sys.argv = sys.argv
    confine(int(port))
    redirect(int(port))
    runpy.run_path(sys.argv[0], run_name="__main__")
