"""Reading a file of balances, whichever program wrote it. Both functions raise `BadFile` unless all is clear.

`named` are the fields that a person has chosen as the balance, if any.
"""

from collections.abc import Sequence
from typing import BinaryIO

from bot.files import choice, json_text
from bot.files.accounts import BalanceFields, KnownFile, Notes
from bot.files.decoding import decode
from bot.files.sources import (
    csv_rows,
    database,
    nadeko,
    other_json,
    quick_db,
    red,
    spreadsheet,
    unbelievaboat,
)
from bot.files.tally import tally
from bot.files.types import MAX_BYTES, SQLITE_MARK, BadFile, Balances, FileField, Problem

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!")
_MAY_BE_THE_WRONG_FIELD = (Problem.BAD_AMOUNT, Problem.USER_TWICE, Problem.OTHER_SERVER)


def read_balances(file: BinaryIO, server: int, named: Sequence[str] = ()) -> Balances:
    source = _source(file, server)
    fields = choice.find_fields(source.accounts(Notes()), server)
    return _read(source, fields, choice.choose(fields, named, source.balance), server)


def read_database(tables: database.Tables, server: int, named: Sequence[str] = ()) -> Balances:
    fields = choice.find_fields(database.samples(tables, server), server)
    balance = choice.choose(fields, named, nadeko.balance(fields))
    return _read(database.read(tables, balance, server), fields, balance, server)


def _text(file: BinaryIO) -> str:
    with file:  # an upload is held in memory until it is closed
        data = file.read(MAX_BYTES + 1)
    if data.startswith(SQLITE_MARK):
        raise BadFile(Problem.DATABASE)
    if len(data) > MAX_BYTES:
        raise BadFile(Problem.TOO_LARGE)
    if data.startswith(_ARCHIVES):
        raise BadFile(Problem.WORKBOOK)
    text = decode(data)
    if text is None or "\0" in text:
        raise BadFile(Problem.NOT_TEXT)
    return text


def _source(file: BinaryIO, server: int) -> KnownFile:
    text = _text(file)
    if not json_text.is_json(text):
        lines = csv_rows.split_lines(text)
        return quick_db.read_csv(lines, server) or spreadsheet.read(lines, server)
    text = json_text.narrowed(text)
    documents = json_text.documents(text)
    return red.read(documents) or unbelievaboat.read(documents) or other_json.read(documents, server)


def _read(source: KnownFile, fields: Sequence[FileField], balance: BalanceFields, server: int) -> Balances:
    counted = choice.called(fields, [balance.total] if balance.total else balance.parts)
    offered = choice.listed([*counted, *(each for each in fields if each.of_users and each not in counted)])
    in_balance = choice.called(fields, balance.names)
    left_out = choice.listed([each for each in fields if each not in in_balance])
    notes, rows, count, total = Notes(), bytearray(), 0, 0
    try:
        for user, chips in tally(source, balance, server, notes):
            rows += b'"%d":%d,' % (user, chips)
            count, total = count + 1, total + chips
    except BadFile as bad:
        if bad.problem in _MAY_BE_THE_WRONG_FIELD and len(offered) > 1:
            raise BadFile(bad.problem, bad.row, bad.value, offered) from None
        raise
    return Balances(
        f"{{{rows[:-1].decode()}}}", count, total, counted, left_out, offered, notes.gravest_first()
    )
