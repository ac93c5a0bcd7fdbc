"""Balance files that are as costly as the limits allow."""

import base64
import json
from random import Random

from bot.files.types import MAX_BYTES, MAX_ROWS

SERVER, FIRST_USER = 812345678901234567, 1122334455667788991
WIDE = "🪙"
"""One of these makes Python store four bytes for each character of a string."""


def _filled(start, unit, end):
    room = MAX_BYTES - len(f"{start}{end}".encode())
    return f"{start}{unit * (room // len(unit.encode()))}{end}".encode()


def _filled_rows(start, row, end=""):
    """As many as fit, whatever the limit on rows."""
    count = (MAX_BYTES - len(start + end)) // len(row.replace("#", str(FIRST_USER)))
    return (start + "".join(row.replace("#", str(FIRST_USER + at)) for at in range(count)) + end).encode()


def _rows(start, row, end="", codec="utf-8", between=",\r\n"):
    """All the rows that are allowed, each padded at its `~` with a name. One name in ten has an emoji."""
    random = Random(1)
    room = (MAX_BYTES - 200) // MAX_ROWS - len(f"{row}{between}".replace("#", str(FIRST_USER)).encode(codec))
    room //= len(" ".encode(codec))

    def name(user):
        letters = base64.b64encode(random.randbytes(room)).decode()[:room]
        return WIDE + letters[4:] if user % 10 == 0 and codec != "cp1252" else letters

    users = range(FIRST_USER, FIRST_USER + 7 * MAX_ROWS, 7)
    rows = (row.replace("#", str(user)).replace("~", name(user)) for user in users)
    return f"{start}{between.join(rows)}{end}".encode(codec)


def _table(header, row, codec="utf-8"):
    return _rows(f"{header}\r\n", row, codec=codec, between="\r\n")


def _many_keys(start="{"):
    keys = ",".join(f'"{number:x}":0' for number in range(MAX_BYTES // 11))
    return f"{start}{keys}}}".encode()


_USER = json.dumps({"user_id": str(FIRST_USER), "total": 5})[:-1]
_LEADER = f'{{"user_id":#,"guild_id":{SERVER},"cash":1.25,"bank":999999999,"name":"~"}}'

GOOD = {
    "CSV with servers": lambda: _table("server,user,cash,bank,name", f"{SERVER},#,1.25,999999999,~"),
    "CSV in UTF-16": lambda: _table("user\tchips\tname", "#\t1250\t~", "utf-16-le"),
    "CSV in UTF-32": lambda: _table("\ufeffuser,chips", "#,1250", "utf-32-le"),
    "CSV in a code page": lambda: _table("user;chips;name", "#;1\xa0250,00 €;Zoë ~", "cp1252"),
    "Leaderboard": lambda: _rows('// saved\n{"users":[', _LEADER, "]}"),
    "Leaderboard in UTF-16": lambda: _rows("[", '{"user_id":#,"total":5,"n":"~"}', "]", "utf-16-le"),
    "Red bank": lambda: _rows(
        f'{{"1":{{"MEMBER":{{"{SERVER}":{{', '"#":{"balance":999999999999,"name":"~"}', "}}}}"
    ),
    "Wallets and banks": lambda: _rows("{", '"#":{"wallet":1.25,"bank":999999999,"name":"~"}', "}"),
}
"""These must be read."""
HOSTILE = {
    "CSV with long, wide amounts": lambda: _table(
        "user;cash;bank", f"<@#>;{WIDE}{' ' * 42}1.250;{WIDE}{' ' * 44}50"
    ),
    "CSV with long amounts": lambda: _table("user;cash;bank", f"<@#>;{'$' * 42}1.250;{'$' * 44}50"),
    "CSV of empty cells": lambda: _filled(f"{FIRST_USER},5\n", "," * 19_000 + "\n", ""),
    "CSV of many columns": lambda: _filled_rows("user,chips" + ",a" * 198 + "\n", "#,5" + ",1" * 198 + "\n"),
    "Keys with long, wide amounts": lambda: _rows("{", f'"money_#":"{WIDE}{" " * 86}50"', "}"),
    "Many keys of other servers": lambda: _filled_rows(
        f'{{"{FIRST_USER}":5', f',"{SERVER + 10**6}_#":1', "}"
    ),
    "One huge name": lambda: _filled(f'[{_USER},"name":"{WIDE}', "x\\n", '"}]'),
    "One huge number": lambda: _filled(f'[{_USER},"rank":', "1", "}]"),
    "One user with many fields": lambda: _many_keys(f"{_USER},"),
    "Too many users": lambda: _filled_rows('{"a":0', ',"#":1', "}"),
    "Too many pairs": lambda: _filled_rows("[[]", ",[#,1]", "]"),
    "Many records of nobody": lambda: _filled("[", '{"money":1,"xp":2,"n":3},', "0]"),
    "Many nested records": lambda: _filled("[", '{"a":' * 18 + "1" + "}" * 18 + " " * 400 + ",", "0]"),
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
"""These may be read or refused."""
