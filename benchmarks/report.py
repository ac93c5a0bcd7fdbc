"""Figures as Markdown tables, under the machine that they come from."""

import os
import platform
import re
import sqlite3
from importlib.metadata import version
from pathlib import Path

import psutil


def machine():
    """The load is given because other work on the machine spoils every timing."""
    found = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{found[1] if found else platform.machine()}, {os.cpu_count()} cores,"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB, load {os.getloadavg()[0]:.1f};"
        f" Python {platform.python_version()}, SQLite {sqlite3.sqlite_version},"
        f" discord.py {version('discord.py')}",
        flush=True,
    )


def table(heads, rows):
    cells = [[str(cell) for cell in row] for row in (heads, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    print()
    for row in cells:
        print("|", " | ".join(map(str.ljust, row, widths)), "|", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 0}f} ms"


def mib(size):
    return f"{size / 2**20:,.1f} MiB"
