import csv
import io
import json
import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.chips import MAX_BALANCE, decimal
from bot.files.balances import read_balances
from bot.files.decoding import decode
from bot.files.types import (
    MAX_BYTES,
    MAX_EXAMPLES,
    MAX_ROWS,
    BadFile,
    Example,
    Note,
    Problem,
    Remark,
)
from bot.screens.admin.file_problems import describe, notes
from bot.screens.language import ENGLISH

HERE, THERE = 812345678901234567, 823456789012345671
A, B, C = 305419896305419897, 1122334455667788991, 81985529216486895
CLEAN = {A: 432100, B: 700}
IDS = st.integers(10**16, 2**63 - 1)


def read(content, *named):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_balances(io.BytesIO(content.encode() if isinstance(content, str) else content), HERE, named)


def chips(content, *named):
    balances = read(content, *named)
    rows = {int(user): amount for user, amount in json.loads(balances.rows).items()}
    assert (balances.count, balances.total) == (len(rows), sum(rows.values()))
    return rows


def remarks(content):
    balances = read(content)
    assert len(notes(ENGLISH, balances)) == len(balances.notes)
    return {note.remark: note.count for note in balances.notes}


def refusal(content, *named):
    with pytest.raises(BadFile) as caught:
        read(content, *named)
    problem = caught.value
    assert problem.row is None or f" {problem.row}" in describe(ENGLISH, problem)
    assert "None" not in describe(ENGLISH, problem)
    return problem.problem, problem.row


def column(*amounts, separator="\t"):
    return "\n".join(f'{A + at}{separator}"{amount}"' for at, amount in enumerate(amounts))


def member(user, total, **more):
    return {"user_id": str(user), "total": total, **more}


def red(**scopes):
    return {"1234": scopes}


SAME = {
    "plain": f"user,chips\n{A},4321\n{B},7",
    "old Mac line ends": f"user,chips\r{A},4321\r{B},7\r",
    "Excel's hint": f"sep=;\r\nMember ID;BALANCE ($)\r\n{A};4321\r\n{B};7\r\n\x1a",
    "titles and gaps": f"[EU] Balances, May 2024\nServer,{HERE}\n,\nid,coins\n\n{A},4321\n,\n{B},7\n",
    "title with figures": f"Year,2024\nuser,chips\n{A},4321\n{B},7",
    "title and no header": f"Our balances\n{A},4321\n{B},7",
    "padding": f'user , chips\n "{A}" , 4321 \n{B} , "7" ',
    "pipes": f"| user | chips |\n|---|---|\n| {A} | 4321 |\n| {B} | 7 |",
    "typed in chat": f"```\n<@{A}> 4321\n<@!{B}>   7\n```",
    "colons": f"{A}: 4321\n{B}: 7",
    "kept as text": f'user,chips\n="{A}",4321\n\'{B},="7"',
    "formula in quotes": f'user,chips\n"=""{A}""",4321\n{B},7',
    "amount first": f"4321,{A}\n7,{B}",
    "no header, with names": f"Ann,{A},4321\nBo,{B},7",
    "no header, with servers": f"{THERE},{A},1\n{HERE},{A},4321\n{HERE},{B},7",
    "user holds names": f'user,id,chips\n"Ann\n""A"", Jr",{A},4321\nBo,{B},7',
    "id holds row numbers": f"id,discord_id,level,money\n1,{A},3,4321\n2,{B},9,7",
    "server holds its name": f"server,user,chips\nOurs,{A},4321\nOurs,{B},7",
    "other ids": f"user,invited by,chips\n{A},{C},4321\n{B},{C},7",
    "another language": f"Spieler;Saldo\n{A};4.321\n{B};7",
    "cash and bank": f"user,wallet,bank\n{A},-79,4400\n{B},,7",
    "total where given": f"user,cash,bank,total\n{A},1,1,4321\n{B},3,4,",
    "joined files": f"user,chips\n{A},4321\n\ufeffuser,chips\n{B},7",
    "sum and comment": f"user,chips\n{A},4321\n# checked in 2024\n{B},7\nTotal,4328",
    "trailing separators": f"user,chips\n{A},4321,,\n{B},7,",
    "list": [member(A, "4321"), {"user_id": B, "cash": 3, "bank": "4"}],
    "page with names": {"balances": [member(A, 4321), member(B, 7.0)], "users": [{"id": str(C)}]},
    "list of pages": [{"users": [member(A, 4321)]}, {"users": [member(B, 7)]}],
    "a user a line": f"// saved today\n{json.dumps(member(A, 4321))}\n{json.dumps(member(B, 7))}\n",
    "bank": red(MEMBER={HERE: {A: {"balance": 4321}, B: {"balance": "7"}}, THERE: {A: {"balance": 1}}}),
    "global bank": red(
        GLOBAL={"is_global": True},
        USER={A: {"balance": 4321}, B: {"balance": 7}},
        MEMBER={HERE: {C: {"balance": 1}}},
    ),
}


@pytest.mark.parametrize("case", SAME)
def test_files_that_mean_the_same(case):
    assert chips(SAME[case]) == CLEAN


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(codec):
    assert chips(f"name\tuser\tchips\r\nZoë\t{A}\t4\xa0321 €\r\nBo\t{B}\t7".encode(codec)) == CLEAN


@pytest.mark.parametrize(
    ("codec", "name"), [("cp1252", "Zoë Müller"), ("cp1251", "Анна Петрова"), ("cp932", "さくら")]
)
def test_code_pages(codec, name):
    assert chips(f"name;user;chips\r\n{name};{A};4321\r\nBo;{B};7\r\n".encode(codec)) == CLEAN


@pytest.mark.parametrize(
    ("amounts", "hundredths"),
    [
        (["1,234.5", "1,234"], [123450, 123400]),
        (["1.234", "0,5"], [123400, 50]),
        (["1.234", "0.5"], [123, 50]),
        (["1,234,567", "1,234"], [123456700, 123400]),
        (["1.250", "50"], [125000, 5000]),
        (["12,34,567", "1'234.50", "1 234"], [123456700, 123450, 123400]),
        (["$5.00", "+5", "5 chips", ".5"], [500, 500, 500, 50]),
        (["(5)", "−5", "5-", "-$5", "-Infinity"], [0] * 5),
        (["0.30000000000000004", "0.005", "1.5E+3"], [30, 1, 150000]),
    ],
)
def test_amounts(amounts, hundredths):
    assert list(chips(column(*amounts)).values()) == hundredths


@pytest.mark.parametrize(
    ("separator", "usual", "unusual"), [(",", "1,234", "1.234"), (";", "1.234", "1,234")]
)
def test_the_separator_speaks_for_one_thousands_mark(separator, usual, unusual):
    assert chips(column(usual, separator=separator)) == {A: 123400}
    assert remarks(column(usual, separator=separator)) == {Remark.THOUSANDS: 1}
    assert refusal(column(unusual, separator=separator)) == (Problem.UNCLEAR_MARK, 1)


def test_json_numbers_keep_their_point_whatever_the_strings_use():
    assert chips([member(A, 1.25), member(B, "0,5")]) == {A: 125, B: 50}


REFUSED = {
    "empty": ("", Problem.NO_ROWS, None),
    "header only": ("server,user,chips\r\n", Problem.NO_ROWS, None),
    "title and header": ("Balances\nuser;chips", Problem.NO_ROWS, None),
    "empty list": ("[]", Problem.NO_ROWS, None),
    "xlsx": (b"PK\x03\x04\x14\0", Problem.WORKBOOK, None),
    "binary": (b"\x01\x02\x03\0" + bytes(range(256)), Problem.NOT_TEXT, None),
    "names": ("user,chips\nAnn,5", Problem.NO_IDS, 2),
    "names beside a server": (f"server,user,chips\n{HERE},Ann,5", Problem.NO_IDS, 2),
    "ids alone": (f"{A}\n{B}", Problem.NO_AMOUNTS, 1),
    "two amounts": (f"{A},1,250", Problem.UNCLEAR_FIELDS, None),
    "two headings": (f"user,coins,credits\n{A},1,2", Problem.UNCLEAR_FIELDS, None),
    "half a balance": (f"user,Bargeld,Bank\n{A},1,2", Problem.UNCLEAR_FIELDS, None),
    "first row stops short": (f"{A}\n{B},7", Problem.NO_AMOUNTS, 1),
    "first row in another style": (f"{A};5\n{B},7\n{C},1", Problem.NO_AMOUNTS, 1),
    "two ids": (f"{A},{B},5", Problem.UNCLEAR_IDS, 1),
    "bad first row": (f"Ann,5\n{B},7", Problem.BAD_ID, 1),
    "short id": (f"user,chips\n\n{A},5\n12345,7", Problem.BAD_ID, 4),
    "id past 64 bits": (f"{2**63},5", Problem.BAD_ID, 1),
    "no id": (f"user,chips\n{A},5\n,7", Problem.BAD_ID, 3),
    "bad server": (f"server,user,chips\n{HERE},{A},5\n,{B},7", Problem.BAD_SERVER, 3),
    "exponent": ("user;chips\n3,05E+17;5", Problem.ROUNDED_ID, 2),
    "15 digits": ("305419896305419000,5\n1122334455667780000,7", Problem.ROUNDED_ID, 1),
    "one of few rounded": (f"{A},5\n1122334455667780000,7\n{C},1", Problem.ROUNDED_ID, 2),
    "rounded into twins": ("305419896305419000,5\n305419896305419000,7", Problem.ROUNDED_ID, 2),
    "rounded export": ("server,user,chips\n812345678901234000,305419896305419000,5", Problem.ROUNDED_ID, 2),
    "float": ([{"user_id": float(A), "total": 5}], Problem.ROUNDED_ID, 1),
    "through JavaScript": ('[{"user_id": 305419896305419900, "total": 5}]', Problem.ROUNDED_ID, 1),
    "user twice": (f"{A},5\n<@{A}>,5", Problem.USER_TWICE, 2),
    "unquoted thousands": (f"user,chips\n{A},1,250", Problem.EXTRA_CELLS, 2),
    "row cut short": (f"user,cash,bank\n{A},1,2\n{B},1", Problem.MISSING_CELLS, 3),
    "open quote": (f'user,chips\n{A},5\n{B},"1,2', Problem.BAD_QUOTES, 3),
    "swallowed row": (f'user,name,chips\n{C},x,1\n{A},"Ann,5\n{B},Bo",7', Problem.BAD_QUOTES, 3),
    "long row": (f"{A},5\n" + "x" * 50_000, Problem.LONG_ROW, 2),
    "word": (column("5", "lots"), Problem.BAD_AMOUNT, 2),
    "blank": (column("5", ""), Problem.BAD_AMOUNT, 2),
    "bad groups": (column("5", "1,23,4"), Problem.BAD_AMOUNT, 2),
    "NaN": ([member(A, float("nan"))], Problem.BAD_AMOUNT, 1),
    "true": ([member(A, True)], Problem.BAD_AMOUNT, 1),
    "lone mark": (column("1,250"), Problem.UNCLEAR_MARK, 1),
    "not grouped elsewhere": (column("5000", "1.250"), Problem.UNCLEAR_MARK, 2),
    "both marks": (column("1,250", "1.250", "5"), Problem.UNCLEAR_MARK, 2),
    "mixed marks": (column("1.5", "1,5"), Problem.MIXED_MARKS, 2),
    "elsewhere": (f"server,user,chips\n{THERE},{A},5", Problem.OTHER_SERVER, None),
    "bank of elsewhere": (red(MEMBER={THERE: {A: {"balance": 1}}}), Problem.OTHER_SERVER, None),
    "another cog": (red(MEMBER={HERE: {A: {"warnings": 1}}}), Problem.UNCLEAR_FIELDS, None),
    "other JSON": ({"name": "x"}, Problem.NO_ROWS, None),
    "JSON cut short": ('[\n{"user_id": "3054', Problem.CUT_SHORT, 2),
    "JSON damaged": ('[\n{"user_id" 1}]', Problem.BAD_JSON, 2),
    "key twice": (f'[{{"user_id": "{A}", "total": 1, "total": 2}}]', Problem.KEY_TWICE, None),
    "bottomless": ("[" * 100_000, Problem.TOO_DEEP, None),
    "deep": ('{"a":' * 21 + "1" + "}" * 21, Problem.TOO_DEEP, None),
    "endless number": (f'{{"{A}": {"1" * 5000}}}', Problem.BAD_JSON, 1),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause_and_the_row(case):
    content, *expected = REFUSED[case]
    assert refusal(content) == tuple(expected)


def test_limits():
    rows = [f"{A + at},1\n" for at in range(MAX_ROWS + 1)]
    assert read("".join(rows[1:])).count == MAX_ROWS
    assert refusal("".join(rows)) == (Problem.TOO_MANY_ROWS, None)
    assert refusal(b" " * (MAX_BYTES + 1)) == (Problem.TOO_LARGE, None)


def test_the_deepest_nesting_is_allowed():
    assert chips('{"a":' * 18 + f'{{"{B}": {{"chips": 7}}}}' + "}" * 18) == {B: 700}


def test_true_ids_may_end_in_zeros():
    round_id, luck = 305419896305419000, random.Random(3)
    assert chips(f"'{round_id},5") == chips(f"server,user,chips\n{HERE},{round_id},5") == {round_id: 500}
    crowd = [f"{luck.randrange(10**17, 10**18)},5\n" for _ in range(3000)]
    assert remarks("".join(crowd) + f"{round_id},5") == {}
    assert remarks("".join(crowd[:50]) + f"{round_id},5\n{round_id + 1000},5") == {Remark.SUSPECT_IDS: 2}


def test_what_is_skipped_or_changed_is_noted():
    content = column("-1", "Infinity", "1000000000000.01", "1000000000000", "0.125", "1E+3", "1e999")
    assert chips(content) == {A: 0, A + 3: MAX_BALANCE, A + 4: 13, A + 5: 100000}
    assert read(content).notes == (
        Note(Remark.INFINITE, 1, (Example(2, A + 1),)),
        Note(Remark.OVER_LIMIT, 2, (Example(3, A + 2), Example(7, A + 6))),
        Note(Remark.NEGATIVE, 1, (Example(1, A),)),
        Note(Remark.EXPONENT, 1, (Example(6, A + 5),)),
        Note(Remark.ROUNDED, 1, (Example(5, A + 4),)),
    )


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SAME["plain"], {}),
        (SAME["bank"], {Remark.OTHER_SERVERS: 1}),
        (SAME["global bank"], {Remark.GLOBAL_BANK: 1}),
        (SAME["sum and comment"], {Remark.NOT_BALANCES: 2}),
        ({"users": [member(A, 1)], "total_pages": 3}, {Remark.MISSING_PAGES: 2}),
        ([{"user_id": A, "cash": "Infinity", "bank": "-Infinity"}], {Remark.INFINITE: 1}),
        (red(MEMBER={HERE: {A: {"balance": 1}, B: {"name": "Bo"}}}), {Remark.NEVER_SET: 1}),
    ],
)
def test_remarks(content, expected):
    assert remarks(content) == expected


def test_notes_stay_short():
    (said,) = notes(ENGLISH, read(column(*["-1"] * 2000)))
    assert said.startswith(f"Negative balances that become 0: 2,000 (row 1, user {A}; row 2")
    assert said.endswith(f"and {2000 - MAX_EXAMPLES:,} more).")


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_crosses_processes_and_is_worded_safely(problem):
    copy = pickle.loads(pickle.dumps(BadFile(problem, 7, "\x1b[2J\n\u202e{0}" + "x" * 999)))
    assert (copy.problem, copy.row, copy.value[:4]) == (problem, 7, "\x1b[2J")
    assert describe(ENGLISH, copy).isprintable()
    assert len(describe(ENGLISH, copy)) < 300


def test_balances_cross_processes():
    balances = read(SAME["another language"])
    assert pickle.loads(pickle.dumps(balances)) == balances


@given(st.dictionaries(IDS, st.integers(0, MAX_BALANCE), min_size=1))
def test_our_own_export_comes_back_exactly(wallets):
    rows = "".join(f"{HERE},{user},{decimal(amount)}\r\n" for user, amount in wallets.items())
    assert chips("server,user,chips\r\n" + rows) == wallets


@given(
    st.lists(st.tuples(st.integers(0, MAX_BALANCE), st.text("aé ,;\t\"'|:\n")), min_size=1),
    st.sampled_from(",;\t|"),
    st.sampled_from([",.", ".,", " ,", "'.", "\xa0,"]),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_any_locale_of_spreadsheet(rows, separator, marks, quoting):
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=separator, quoting=quoting)
    writer.writerow(["Name", "User ID", "Balance"])
    for at, (amount, name) in enumerate(rows):
        written = f"{amount // 100:,}.{amount % 100:02}".translate(str.maketrans(",.", marks))
        writer.writerow([name, f"'{A + at}", written])
    assert chips(sheet.getvalue()) == {A + at: amount for at, (amount, _) in enumerate(rows)}


@given(st.sampled_from(list(SAME)), st.integers(0, 150), st.integers(0, 9), st.binary(max_size=4))
def test_damage_ends_in_a_refusal_or_in_sound_balances(case, at, cut, patch):
    data = (SAME[case] if isinstance(SAME[case], str) else json.dumps(SAME[case])).encode()
    try:
        rows = chips(data[:at] + patch + data[at + cut :])
    except BadFile as problem:
        assert describe(ENGLISH, problem).isprintable()
    else:
        assert all(0 < user < 2**63 and 0 <= amount <= MAX_BALANCE for user, amount in rows.items())


@pytest.mark.parametrize(
    "content", [f"User ID,Balance,Wins,Total\n{A},5000,10,15", f"User ID,Current Balance,Points\n{A},500,3"]
)
def test_rival_balance_columns_are_refused(content):
    assert refusal(content) == (Problem.UNCLEAR_FIELDS, None)


def test_chips_wins_over_a_total_of_something_else_and_the_preview_says_so():
    content = f"user,chips,total\n{A},5000,15"
    assert (chips(content), [field.name for field in read(content).left_out]) == ({A: 500000}, ["total"])


def test_a_bare_thousands_comma_does_not_pass_unnoticed():
    assert refusal(f"user,chips,\n{A},1,250\n{B},7,") == (Problem.EXTRA_CELLS, 2)
    assert Remark.SPILT_THOUSANDS in remarks(f"user,chips,note\n{A},1,250\n{B},500,vip")


def test_one_doubtful_id_among_a_few_is_pointed_out():
    users = [*range(A, A + 11), 412345678901234000]
    assert remarks("".join(f"{user},5\n" for user in users)) == {Remark.SUSPECT_IDS: 1}


def test_a_title_with_figures_and_an_accounting_zero():
    content = f'Server,{HERE},Season,3\nuser,chips\n{A}," $4,321.00 "\n{B}, $-   '
    assert chips(content) == {A: 432100, B: 0}


def test_a_short_utf_8_file_is_not_taken_for_a_code_page():
    assert chips(f'"Name","User ID","Balance"\r\n"éé","\'{A}","1\xa0000,00"\r\n') == {A: 1000_00}


@given(st.text(st.characters(min_codepoint=0xA0, exclude_categories=["C"]), min_size=1))
def test_utf_8_is_always_read_as_such(name):
    assert decode(f"name,chips\n{name},5\n".encode()) == f"name,chips\n{name},5\n"


def test_a_euro_sign_in_a_code_page_is_a_currency():
    assert chips(f"user;chips\n{A};4321 €\n{B};7 €\n".encode("cp1252")) == CLEAN
