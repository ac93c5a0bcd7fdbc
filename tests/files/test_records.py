import io
import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.check import discrepancies
from bot.files.record_stream import read_records
from bot.files.types import MAX_RECORD, BadFile, Problem
from bot.screens.admin.file_problems import describe
from bot.screens.language import ENGLISH
from tests.files.rounds import random_record

RECORD = random_record(5)
LINE = json.dumps(RECORD.as_json())
PRETTY = json.dumps(RECORD.as_json(), indent=2)


def read(content):
    return list(read_records(io.BytesIO(content.encode() if isinstance(content, str) else content)))


def refusal(content):
    with pytest.raises(BadFile) as caught:
        read(content)
    return caught.value.problem, caught.value.row


def changed(**members):
    return json.dumps(RECORD.as_json() | members)


@given(st.lists(st.integers(0, 999).map(random_record), min_size=1, max_size=3), st.sampled_from([None, 1]))
def test_records_come_back_as_written(records, indent):
    assert read("\n".join(json.dumps(each.as_json(), indent=indent) for each in records)) == records


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{PRETTY}\n```",
        f"`{LINE}`",
        f"Sam said: it's \"rigged! [see below\n```{LINE}```\nis it?",
        f"[{LINE}]",
        PRETTY.replace("  ", "\xa0\xa0"),
        changed(server="1", more={"a": [1.5, None]}),
        changed(secret=RECORD.secret.hex().upper(), commitment=RECORD.commitment.upper()),
    ],
    ids=["fence", "inline", "chat", "list", "web page", "further keys", "upper case"],
)
def test_as_people_pass_it_on(text):
    assert read(text) == [RECORD]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_as_windows_saves_it(codec):
    assert read((f"Zoë:\n{PRETTY}\n" * 40).replace("\n", "\r\n").encode(codec)) == [RECORD] * 40


def test_a_deleted_user():
    (record,) = read(LINE.replace('"user": "0"', '"user": null'))
    assert record.seats[0].user is None


def test_a_long_export_is_not_held_whole():
    export = io.BytesIO(f"{LINE}\n".encode() * 10_000)
    assert list(islice(read_records(export), 3)) == [RECORD] * 3
    assert export.tell() < len(export.getvalue()) / 2


@pytest.mark.parametrize(("record", "codec"), [(LINE, "ascii"), (LINE, "utf-16"), (PRETTY, "ascii")])
def test_a_file_is_cut_only_between_records(monkeypatch, record, codec):
    monkeypatch.setattr("bot.files.record_stream._PART", 1000)
    text = f"{record}\n" * 10
    assert read(text.encode(codec)) == [RECORD] * 10
    assert refusal(f"{text}{{".encode(codec)) == (Problem.CUT_SHORT, text.count("\n") + 1)


REFUSED = {
    "empty": ("", Problem.NO_RECORD, None),
    "chat": ("hello\n[1, 2]", Problem.NO_RECORD, None),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), Problem.NOT_TEXT, None),
    "other JSON": ('{"a": 1}', Problem.MISSING_FIELD, 1),
    "newer": ('\n\n{"format": 3}', Problem.NEWER_FORMAT, 3),
    "format true": (changed(format=True), Problem.BAD_FIELD, 1),
    "decks true": (changed(rules=RECORD.as_json()["rules"] | {"decks": True}), Problem.BAD_FIELD, 1),
    "no such card": (changed(dealer=["1S"]), Problem.BAD_FIELD, 1),
    "card and line end": (changed(dealer=["AS\n"]), Problem.BAD_FIELD, 1),
    "cut short": (f"{LINE}\n{LINE[:90]}", Problem.CUT_SHORT, 2),
    "first brace lost": (f"{LINE}\n{LINE[1:]}", Problem.MISSING_FIELD, 2),
    "damaged": (PRETTY.replace('"id":', '"id"'), Problem.BAD_JSON, 3),
    "key twice": (LINE.replace('"net":', '"net": "5", "net":'), Problem.KEY_TWICE, None),
    "large": (changed(more="x" * MAX_RECORD), Problem.RECORD_TOO_LARGE, 1),
    "long gap": (LINE + " " * 2 * MAX_RECORD + LINE, Problem.RECORD_TOO_LARGE, 1),
    "bottomless": ('{"a":' * 100_000, Problem.TOO_DEEP, None),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    content, *expected = REFUSED[case]
    assert refusal(content) == tuple(expected)


def test_a_record_of_exactly_the_limit():
    assert read("\n" + changed(more="x" * (MAX_RECORD - len(changed(more="")))) + "\n") == [RECORD]


@given(st.integers(0, len(LINE)), st.integers(0, 5), st.binary(max_size=3) | st.text().map(str.encode))
def test_damage_is_refused_or_found_unless_it_spares_the_play(at, cut, patch):
    try:
        (record,) = read(LINE.encode()[:at] + patch + LINE.encode()[at + cut :])
    except BadFile as problem:
        assert describe(ENGLISH, problem).isprintable()
    else:
        play = [(seat.hands, seat.moves, seat.net) for seat in record.seats]
        assert discrepancies(record) or play == [(seat.hands, seat.moves, seat.net) for seat in RECORD.seats]
