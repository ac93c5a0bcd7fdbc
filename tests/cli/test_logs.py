import logging
import os
import re

from bot.cli.output import Formatter

RECORD = logging.makeLogRecord(
    {"msg": "sent a.b.c\nand failed", "levelno": logging.ERROR, "levelname": "ERROR"}
)


def test_a_terminal_gets_the_time_and_never_the_token(monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "0:0")
    assert re.fullmatch(r"[\d: -]{20}ERROR sent \[token\]\nand failed", Formatter("a.b.c").format(RECORD))


def test_the_journal_gets_a_priority_on_each_line(monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", f"{os.fstat(2).st_dev}:{os.fstat(2).st_ino}")
    assert Formatter("a.b.c").format(RECORD) == "<3>sent [token]\n<3>and failed"
