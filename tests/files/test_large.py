"""Large files are read a window at a time, and must mean what they would if read whole."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files import large_json
from bot.files.json_cursor import WINDOW
from bot.files.large_json import LargeArray, LargeObject
from bot.files.text import CHUNK
from bot.files.types import MAX_DEPTH, Problem, Remark
from tests.files.largest import GOOD, REFUSED, import_on_host
from tests.files.test_balances import CLEAN, HERE, SAME, THERE, A, B, chips, member, red, refusal, remarks

GAP = " " * (WINDOW + 2 * CHUNK)
"""More than is ever held, so a container with this in it is taken apart."""
LONG = "x" * len(GAP)
VALUES = st.recursive(
    st.none() | st.booleans() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


def spread(value):
    return json.dumps(value, separators=(f",{GAP}", f":{GAP}"))


def whole(value):
    if isinstance(value, LargeObject | dict):
        return {key: whole(inner) for key, inner in value.items()}
    return list(map(whole, value)) if isinstance(value, LargeArray | list) else value


@pytest.mark.parametrize(
    "name", ["Leaderboard", "Wallets and banks", "One huge name", "JSON of something else", "One huge row"]
)
def test_the_importer_stays_under_200_mib(name, tmp_path):
    (file := tmp_path / "balances").write_bytes((GOOD | REFUSED)[name]())

    status, output, peak = import_on_host(file)

    assert status == (0 if name in GOOD else 2), output
    assert peak < 200 * 2**20


@given(VALUES, st.integers(1000, CHUNK))
def test_json_is_the_same_wherever_its_chunks_end(value, size):
    text = spread([value, None])
    found = large_json.documents(text[at : at + size] for at in range(0, len(text), size))
    assert whole(found) == [[value, None]]


@pytest.mark.parametrize("case", [case for case in SAME if not isinstance(SAME[case], str)])
def test_spread_out_files_mean_the_same(case):
    assert chips(spread(SAME[case])) == CLEAN


def test_keys_count_wherever_they_come():
    page = {"users": [{"id": "1"}], "balances": [member(A, 4321), member(B, 7)], "total_pages": 3}
    bank = red(MEMBER={HERE: {A: {"balance": 1}}}, USER={B: {"balance": 7}}, GLOBAL={"is_global": True})
    assert (chips(spread(page)), remarks(spread(page))) == (CLEAN, {Remark.MISSING_PAGES: 2})
    assert chips(spread(bank)) == {B: 700}
    assert refusal(spread(red(MEMBER={HERE: {}, THERE: {A: {}}}))) == (Problem.OTHER_SERVER, None)


def test_long_text_that_is_not_read_is_passed_over():
    assert chips([member(A, 4321, name=f'\\"🪙{LONG}'), member(B, 7, **{LONG: 1})]) == CLEAN
    assert chips(f'[{{"rank": {"1" * len(GAP)}.5, "user_id": "{B}", "total": 7}}]') == {B: 700}


def test_a_comment_is_a_whole_line_wherever_a_chunk_ends():
    user = json.dumps(member(B, 7, name="// Bo"))
    before_the_slashes = " " * (2 * CHUNK - user.index("//"))
    assert chips(f"{before_the_slashes}{user}\n// saved") == {B: 700}


DAMAGED = {
    "key twice": (f'{{"a": 1,{GAP}"b": 2, "\\u0061": 3}}', Problem.KEY_TWICE, None),
    "deep": (f"[{GAP}" * (MAX_DEPTH + 1), Problem.TOO_DEEP, None),
    "deep in the end": (f"[{GAP}" * (MAX_DEPTH - 1) + "[[]]" + "]" * (MAX_DEPTH - 1), Problem.TOO_DEEP, None),
    "comma too many": ("[{}," + "\n" * len(GAP) + "]", Problem.BAD_JSON, len(GAP) + 1),
    "comma missing": (f'[{{}}\n"{LONG}"]', Problem.BAD_JSON, 2),
    "bad escape": (f'[\n"{LONG}\\x{LONG}"]', Problem.BAD_JSON, 2),
    "cut in a string": (f'[\n"{LONG}', Problem.CUT_SHORT, 2),
    "long amount": (json.dumps([member(A, f"5{GAP}7")]), Problem.BAD_AMOUNT, 1),
}


@pytest.mark.parametrize("case", DAMAGED)
def test_damage_far_into_a_file_is_named(case):
    content, *expected = DAMAGED[case]
    assert refusal(content) == tuple(expected)


def test_the_deepest_nesting_is_allowed():
    inner = f"[{GAP}" * (MAX_DEPTH - 2) + "[]" + "]" * (MAX_DEPTH - 2)
    assert chips(f'{{"user_id": "{B}", "total": 7, "more": {inner}}}') == {B: 700}
