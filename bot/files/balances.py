"""Reading a file of balances, whichever program wrote it."""

import re
from array import array
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import compress, islice

from bot.engine.chips import CHIP, MAX_BALANCE, Chips
from bot.files import ids, numbers
from bot.files.databases import Database, read_tables
from bot.files.delimited import read_table
from bot.files.entries import Entry, Listing
from bot.files.other_bots import read_json
from bot.files.text import Text
from bot.files.types import MAX_BYTES, MAX_ROWS, SQLITE_MARK, BadFile, Balances, Example, Problem, Remark

__all__ = ["MAX_BYTES", "MAX_ROWS", "BadFile", "Balances", "read_balances", "read_database"]

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
_JSON = re.compile(r'\{|\[(?:[\[\]{"]|\Z)')
"""Not any bracket: a table's title may start with a tag such as [EU]."""


def read_balances(data: bytes, server: int) -> Balances:
    """The balances that a file gives to one server. Raises `BadFile` unless all of it is clear."""
    return _balances(_listing(data, server), server)


def read_database(database: Database, server: int) -> Balances:
    """As `read_balances`, for a database that the store has opened."""
    return _balances(read_tables(database, server), server)


def _balances(listing: Listing, server: int) -> Balances:
    if not listing.entries:
        raise BadFile(Problem.NO_ROWS)
    users = _users(listing, server)
    point, unproven = numbers.decimal_mark(compress(listing.entries, users), listing.thousands)
    if unproven:
        listing.note(Remark.THOUSANDS, value=unproven)
    rows, count, total = bytearray(), 0, 0
    for user, entry in compress(zip(users, listing.entries, strict=True), users):
        balance, remark = _balance(entry, point)
        if remark:
            listing.note(remark, Example(entry.row, user))
        if balance is not None:
            rows += b'"%d":%d,' % (user, balance)
            count, total = count + 1, total + balance
    return Balances(listing.source, f"{{{rows[:-1].decode()}}}", count, total, listing.notes)


def _listing(data: bytes, server: int) -> Listing:
    if data.startswith(SQLITE_MARK):
        raise BadFile(Problem.DATABASE)
    if len(data) > MAX_BYTES:
        raise BadFile(Problem.TOO_LARGE)
    if data.startswith(_ARCHIVES):
        raise BadFile(Problem.WORKBOOK)
    text = Text(data)
    marks = (mark[0] for chunk in text for mark in re.finditer(r"\S", chunk))
    return read_json(text, server) if _JSON.match("".join(islice(marks, 2))) else read_table(text, server)


def _users(listing: Listing, server: int) -> Sequence[int]:
    """The user of each entry, or 0 where it belongs to another server."""
    users, seen, rounding = array("q"), set(), ids.Rounding()
    own = str(server)
    # Whatever rounds users' ids rounds the server's beside them, so our own exports always pass.
    trusted = not ids.looks_cut(server)
    for entry in listing.entries:
        if entry.server not in (None, own) and not ids.is_server(entry.server or "", entry.row, server):
            listing.note(Remark.OTHER_SERVERS, Example(entry.row))
            users.append(0)
            continue
        user = ids.user_id(entry.user, entry.row)
        if user in seen:
            # Rounding makes twins of neighbouring ids, and is then the cause to name.
            twins = ids.looks_cut(user) and entry.user.isdigit()
            raise BadFile(Problem.ROUNDED_ID if twins else Problem.USER_TWICE, entry.row, str(user))
        users.append(user)
        seen.add(user)
        rounding.see(user, entry)
        trusted = trusted and entry.server == own
    if not seen:
        raise BadFile(Problem.OTHER_SERVER, value=next(iter(listing.entries)).server or "")
    if not trusted:
        rounding.refuse_if_rounded()
    for suspect in rounding.suspects:
        listing.note(Remark.SUSPECT_IDS, suspect)
    return users


def _balance(entry: Entry, point: str) -> tuple[Chips | None, Remark | None]:
    """An entry's balance, or None to skip it, and what to say about that."""
    exact = Decimal(0)
    infinite = False
    for cell in entry.parts:
        amount = numbers.read(cell, point)
        if amount is None:
            raise BadFile(Problem.BAD_AMOUNT, entry.row, cell)
        if amount.is_infinite() and amount > 0:
            infinite = True
        else:
            exact += amount * CHIP
    if infinite:
        return None, Remark.INFINITE
    if exact > MAX_BALANCE:
        return None, Remark.OVER_LIMIT
    if exact < 0:
        return 0, Remark.NEGATIVE
    balance = int(exact.to_integral_value(ROUND_HALF_UP))
    if balance != exact:
        return balance, Remark.ROUNDED
    return balance, Remark.EXPONENT if any(map(numbers.has_exponent, entry.parts)) else None
