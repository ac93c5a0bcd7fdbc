"""JSON of any shape that files balances under ids, and tables that were dumped as CSV."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.types import BadFile, Problem, Remark
from bot.screens.admin.file_problems import describe
from bot.screens.language import ENGLISH
from tests.files.test_balances import CLEAN, HERE, THERE, A, B, C, chips, member, read, refusal, remarks

QUICK = {f"money_{A}": 321, f"daily_{A}": "1700000000000", f"money_{B}": 7, f"bank_{A}": 4000}
SAME = {
    "bare": {A: 4321, B: "7"},
    "wallet and bank": {A: {"wallet": 321, "bank": 4000, "bag": [{"amount": 3}]}, B: {"wallet": 7}},
    "any case": {A: {"BALANCE": 4321, "USER": "Ann"}, B: {"Balance": 7, "XP": 90}},
    "by server": {THERE: {A: {"balance": 1}}, HERE: {A: {"balance": 4321}, B: {"balance": 7}}},
    "by user, then server": {A: {HERE: 4321, THERE: 1}, B: {HERE: 7}},
    "wrapped": {"version": 2, "users": {A: {"coins": 4321}, B: {"coins": 7}}},
    "under the word bank": {"bank": {A: {"wallet": 321, "bank": 4000}, B: {"wallet": 7, "bank": 0}}},
    "a map for each": {"money": {A: 321, B: 7}, "bank": {A: 4000}, "xp": {C: 3}},
    "nested": {A: {"eco": {"cash": 321, "bank": {"balance": 4000, "limit": 9}}}, B: {"eco": {"cash": 7}}},
    "money beside belongings": {A: {"money": 4321, "stats": {"total": 2, "gold": 3}}, B: {"money": 7}},
    "a total": {A: {"cash": 1, "bank": 1, "total": 4321}, B: {"cash": 3, "bank": 4}},
    "its own id again": {A: {"id": A, "guildId": HERE, "bal": 4321}, B: {"id": str(B), "bal": 7}},
    "records": [{"Id": 1, "UserId": A, "CurrencyAmount": 4321}, {"Id": 2, "UserId": B, "CurrencyAmount": 7}],
    "records with user_id": [{"user_id": A, "balance": 4321}, {"user_id": B, "balance": 7}],
    "records with user_id and bank": [
        {"user_id": B, "bank": 7},
        {"user_id": A, "wallet": 321, "bank": 4000},
    ],
    "records with user_id and cash": [{"user_id": A, "cash": 321, "Bank": 4000}, {"user_id": B, "cash": 7}],
    "banks alone": [{"user_id": A, "bank": 4321}, {"user_id": B, "bank": 7}],
    "MongoDB's export": [
        {"_id": {"$numberLong": str(A)}, "coins": {"$numberLong": "4321"}},
        {"_id": {"$oid": "5f1"}, "userID": str(B), "coins": 7},
    ],
    "TinyDB": {"_default": {"1": {"id": A, "balance": 4321}, "2": {"id": B, "balance": 7}}},
    "pairs": [[str(A), 4321], [B, 7]],
    "pairs with objects": {"users": [[A, {"wallet": 321, "bank": 4000}], [B, {"wallet": 7}]]},
    "renamed to chips": {"users": {A: {"chips": 4321}, B: {"chips": 7}}, "loans": {A: {"balance": 2}}},
    "renamed to chips, deeper": {A: {"points": 1, "eco": {"chips": 4321}}, B: {"eco": {"chips": 7}}},
    "records in a server": {HERE: [{"id": A, "money": 4321}, {"id": B, "money": 7}]},
    "keys": QUICK,
    "keys with servers": {f"money_{HERE}_{A}": 4321, f"money_{THERE}_{A}": 1, f"{B}-{HERE}.money": 7},
    "rows of keys": [{"ID": key, "data": value} for key, value in QUICK.items()],
    "rows of JSON": [{"ID": str(A), "json": '{"money": 4321}'}, {"ID": f"money_{B}", "json": "7"}],
    "Nadeko's CSV": f"Id,UserId,Username,TotalXp,CurrencyAmount\n1,{A},a,40,4321\n2,{B},b,0,7",
    "quick.db's CSV": f'ID,json\nprefix_{HERE},"""!"""\nmoney_{A},321\nbank_{A},"""4000"""\nmoney_{B},7',
    "quick.db's CSV of objects": f'ID;json\n{A};"{{""money"":4321,""xp"":2}}"\n{B};"{{""money"":7}}"',
    "quick.db's CSV, rearranged": f"Our bank\nrowid,json,ID\n1,4321,money_{A}\n2,7,money_{B}",
    "sqlite3's own output": f'money_{A}|4321\nafk_{A}|"at lunch"\nmoney_{B}|7',
}


@pytest.mark.parametrize("case", SAME)
def test_shapes_that_mean_the_same(case):
    assert chips(SAME[case]) == CLEAN


@pytest.mark.parametrize(
    ("content", "problem", "row"),
    [
        ({A: {"name": "Ann", "partner": B}}, Problem.NO_ROWS, None),
        ({"Ann": {"wallet": 5}}, Problem.NO_ROWS, None),
        ({THERE: {A: 5}}, Problem.OTHER_SERVER, None),
        ({A: {"money": 5}, B: {"money": "lots"}}, Problem.BAD_AMOUNT, 2),
        ({A: 5, 2**63: 1}, Problem.BAD_ID, 2),
        ([{"id": A, "money": 5}, {"id": A, "money": 6}], Problem.USER_TWICE, 2),
        ([{"id": float(A), "money": 5}], Problem.ROUNDED_ID, 1),
        (f"ID,json\nmoney_{A},1\nmoney_{B},1,250", Problem.EXTRA_CELLS, 3),
        (b"SQLite format 3\0", Problem.DATABASE, None),
    ],
)
def test_refusals(content, problem, row):
    assert refusal(content) == (problem, row)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SAME["bare"], {}),
        (SAME["wallet and bank"], {}),
        (SAME["by server"], {Remark.OTHER_SERVERS: 1}),
        ({A: {"money": 5}, B: {"money": None}}, {Remark.NEVER_SET: 1}),
        ([{"id": A, "money": 5}, {"id": "undefined", "money": 2}, {"money": 1}], {Remark.NO_USER: 2}),
        ({"users": [member(A, 1)], "totalPages": 3}, {Remark.MISSING_PAGES: 2}),
        ({"users": [{"userId": A, "money": 1}], "total_pages": 2}, {Remark.MISSING_PAGES: 1}),
        ({"data": {"users": [member(A, 1)], "totalPages": 3}}, {Remark.MISSING_PAGES: 2}),
        ({"data": [member(A, 1)], "total_pages": 3}, {Remark.MISSING_PAGES: 2}),
        ({"data": [member(A, 1)], "meta": {"total_pages": 3}}, {Remark.MISSING_PAGES: 2}),
        ([{"data": [member(user, 1)], "meta": {"total_pages": 2}} for user in (A, B)], {}),
        ([member(A + at, 1) for at in range(1000)], {Remark.ONE_PAGE: 1000}),
        ([member(A + at, 1) for at in range(1001)], {}),
        ({"users": [member(A + at, 1) for at in range(1000)], "totalPages": 1}, {}),
        ({A + at: 1 for at in range(1000)}, {}),
    ],
)
def test_remarks(content, expected):
    assert remarks(content) == expected


@pytest.mark.parametrize(
    "content",
    [
        {A: {"balance": 9}, HERE: {A: {"balance": 4321}, B: {"balance": 7}}},
        {HERE: {A: {"balance": 4321}, B: {"balance": 7}}, A: {"balance": 9}},
        {A: {"cash": 9, "bank": 5000}, HERE: {A: {"cash": 4321}, B: {"cash": 3, "bank": 4}}},
        {f"money_{A}": 9, f"money_{HERE}_{A}": 4321, f"money_{HERE}_{B}": 7},
    ],
)
def test_this_servers_balances_win_over_the_same_users_of_no_server(content):
    assert (chips(content), remarks(content)) == (CLEAN, {Remark.NO_SERVER: 1})


@pytest.mark.parametrize(
    ("row", "lacking"), [(f"{HERE},,5", "user id"), (f",{B},5", "server id"), (f"{HERE},{B},", "amount")]
)
def test_an_empty_cell_is_named(row, lacking):
    with pytest.raises(BadFile) as caught:
        read(f"server,user,chips\n{HERE},{A},1\n{row}")
    assert describe(ENGLISH, caught.value).startswith(f"Row 3 has no {lacking}. ")


def test_too_many_users(monkeypatch):
    monkeypatch.setattr("bot.files.tally.MAX_ROWS", 2)
    assert refusal({A: 1, B: 1, C: 1}) == (Problem.TOO_MANY_ROWS, None)


KEYS = st.sampled_from([str(A), str(HERE), f"money_{B}", "id", "json", "user_id", "bank", "money", "\ud800"])
LEAVES = st.sampled_from([None, True, 5, -1.5, A, "", "\t", "{", "\ud800", float("inf"), float("nan")])


@given(st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=12))
def test_any_json_ends_in_a_refusal_or_in_sound_balances(value):
    try:
        assert set(chips(json.dumps([value]))) <= {A, B, HERE}
    except BadFile as problem:
        assert describe(ENGLISH, problem).isprintable()
