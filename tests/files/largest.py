"""Balance files that are as costly as the limits allow, and a way to see what importing one takes."""

import base64
import json
import subprocess
import sys
from random import Random

from bot.files.types import MAX_BYTES, MAX_ROWS
from tests.loopback.process import ENTRY_POINT

SERVER, FIRST_USER = 812345678901234567, 1122334455667788991
WIDE = "🪙"
"""One of these makes Python store four bytes for each character of a string."""

# A process's peak starts at its parent's size, so a small process stands between.
_WITH_PEAK = """
import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
sys.exit(status)
"""


def import_on_host(file):
    """The exit status, the output and the peak memory of applying a file to a new database beside it."""
    command = [ENTRY_POINT, "import", file, "--server", str(SERVER), "--apply"]
    done = subprocess.run(
        [sys.executable, "-c", _WITH_PEAK, *command], cwd=file.parent, env={}, capture_output=True, text=True
    )
    return done.returncode, done.stderr + done.stdout, int(done.stdout.split()[-1])


def _filled(start, unit, end):
    room = MAX_BYTES - len(f"{start}{end}".encode())
    return f"{start}{unit * (room // len(unit.encode()))}{end}".encode()


def _rows(start, row, end="", codec="utf-8", between=",\r\n"):
    """All the rows that are allowed, each padded at its `~` with text that does not compress."""
    random = Random(1)
    room = (MAX_BYTES - 200) // MAX_ROWS - len(f"{row}{between}".replace("#", str(FIRST_USER)).encode(codec))
    room //= len(" ".encode(codec))
    rows = (
        row.replace("#", str(user)).replace("~", base64.b64encode(random.randbytes(room)).decode()[:room])
        for user in range(FIRST_USER, FIRST_USER + 7 * MAX_ROWS, 7)
    )
    return f"{start}{between.join(rows)}{end}".encode(codec)


def _table(header, row, codec="utf-8"):
    return _rows(f"{header}\r\n", row, codec=codec, between="\r\n")


def _many_keys(start="{"):
    keys = ",".join(f'"{number:x}":0' for number in range(MAX_BYTES // 11))
    return f"{start}{keys}}}".encode()


_USER = json.dumps({"user_id": str(FIRST_USER), "total": 5})[:-1]
_LEADER = f'{{"user_id":#,"guild_id":{SERVER},"cash":1.25,"bank":999999999,"name":"{WIDE}~"}}'

GOOD = {
    "CSV with servers": lambda: _table("server,user,cash,bank,name", f"{SERVER},#,1.25,999999999,{WIDE}~"),
    "CSV with long, wide amounts": lambda: _table(
        "user;cash;bank", f"<@#>;{WIDE}{' ' * 42}1.250;{WIDE}{' ' * 44}50"
    ),
    "CSV in UTF-16": lambda: _table("user\tchips\tname", f"#\t1250\t{WIDE}~", "utf-16-le"),
    "CSV in UTF-32": lambda: _table("\ufeffuser,chips", "#,1250", "utf-32-le"),
    "CSV in a code page": lambda: _table("user,chips", f"#,{'€' * 100}5", "cp1252"),
    "CSV of empty cells": lambda: _filled(f"{FIRST_USER},5\n", "," * 19_000 + "\n", ""),
    "Leaderboard": lambda: _rows('// saved\n{"users":[', _LEADER, "]}"),
    "Leaderboard in UTF-16": lambda: _rows("[", f'{{"user_id":#,"total":5,"n":"{WIDE}"}}', "]", "utf-16-le"),
    "Red bank": lambda: _rows(
        f'{{"1":{{"MEMBER":{{"{SERVER}":{{', f'"#":{{"balance":999999999999,"name":"{WIDE}~"}}', "}}}}"
    ),
    "Wallets and banks": lambda: _rows("{", f'"#":{{"wallet":1.25,"bank":999999999,"name":"{WIDE}~"}}', "}"),
    "Keys with long, wide amounts": lambda: _rows("{", f'"money_#":"{WIDE}{" " * 86}50"', "}"),
    "One huge name": lambda: _filled(f'[{_USER},"name":"{WIDE}', "x\\n", '"}]'),
    "One huge number": lambda: _filled(f'[{_USER},"rank":', "1", "}]"),
    "One user with many fields": lambda: _many_keys(f"{_USER},"),
}
REFUSED = {
    "JSON of something else": lambda: _filled(f'["{WIDE}",', '{"a":1,"b":22,"c":333,"name":"abc"},', "0]"),
    "Many keys": _many_keys,
    "Many numbers": lambda: _filled(f'["{WIDE}",', "12345678,", "0]"),
    "Many tiny values": lambda: _filled("[[", "0,", "0]]"),
    "Many documents": lambda: _filled("", "{}", ""),
    "Many deep lists": lambda: _filled("[", "[" * 19 + "]" * 19 + ",", "0]"),
    "Many deep, long lists": lambda: _filled(
        "[", "[" * 19 + "12345678," * 11_000 + "0" + "]" * 19 + ",", "0]"
    ),
    "One huge id": lambda: _filled(f'[{{"user_id":["{WIDE}",', '"abcdefg",', "0]}]"),
    "One huge key, cut short": lambda: _filled(f'{{"{WIDE}', "x", ""),
    "Leaderboard of random ids": lambda: _rows("[", f'{{"user_id":"{WIDE}~"}}', "]"),
    "CSV of random amounts": lambda: _table("user,chips", f"#,{WIDE}~"),
    "One huge row": lambda: _filled(f"\ufeff// {WIDE}\r\n{FIRST_USER},", "x", "\x1a"),
    "Many empty lines": lambda: _filled(WIDE, "\r\n", ""),
}
