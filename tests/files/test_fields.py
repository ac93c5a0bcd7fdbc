"""Which fields make up the balance: those with well-known names, or those that a person names."""

import pytest

from bot.files.types import BadFile, Problem
from tests.files.test_balances import CLEAN, HERE, THERE, A, B, C, chips, member, read, refusal
from tests.files.test_other_json import QUICK

PORTUGUESE = {
    A: {"placar": {"partidas": 9}, "carteira": 0.0, "banco": 4321},
    B: {"Carteira": 7},
    "caixa": 88.5,
}


def named(fields):
    return " ".join(field.name for field in fields)


def refused(content, *names):
    with pytest.raises(BadFile) as caught:
        read(content, *names)
    return caught.value


@pytest.mark.parametrize(
    ("content", "offered"),
    [
        ({A: {"lastDaily": 1700000000}}, "lastDaily"),
        (f"user,xp\n{A},5", "xp"),
        ({f"xp_{A}": 5}, "xp"),
        ({A: {"emeralds": 50, "sword": {"amount": 2}}}, "emeralds sword.amount"),
        ({A: {"emeralds": 50, "games": {"total": 2}}}, "emeralds games.total"),
        ({A: {"dinero": 900, "inventory": {"gold": 2}}}, "dinero inventory.gold"),
        ({A: {"xp": {"points": 4}}}, "xp.points"),
        ({A: {"xp": 3, "Coins": 1, "credits": 2}}, "Coins credits xp"),
        ({A: {"Bargeld": 1, "bank": 2}}, "bank Bargeld"),
        ([{"user_id": A, "pocket": 1, "bank": 2}], "bank pocket"),
        ({A: {"money": 1, "total": 2}}, "money total"),
        ({"users": {A: {"coins": 1}}, "loans": {A: {"balance": 2}}}, "users.coins loans.balance"),
        ({THERE: {"bank": 5}, HERE: {"members": {C: {"money": 1}}}}, "bank members.money"),
        (f"user,Max. chips,gems\n{A},1,2", "Max. chips gems"),
        (f"user,chips,Chips\n{A},1,2", "chips Chips (3)"),
        (f"{A},40,1250", "column_2 column_3"),
    ],
)
def test_an_unclear_balance_is_asked_for(content, offered):
    problem = refused(content)
    assert (problem.problem, named(problem.fields)) == (Problem.UNCLEAR_FIELDS, offered)


def test_each_field_has_a_sample_that_is_not_zero_if_any_is():
    samples = {field.name.lower(): field.sample for field in refused(PORTUGUESE).fields}
    assert samples == {"carteira": "7", "banco": "4321", "placar.partidas": "9"}


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (PORTUGUESE, ["carteira", "BANCO"]),
        (PORTUGUESE, ["carteira", "banco", "Banco"]),
        ({"data": {A: {"eco": {"gems": 4321}}, B: {"eco": {"gems": 7}}}}, ["eco.gems"]),
        ({A: {"gems": 4321, "old": {"gems": 1}}, B: {"gems": 7}}, ["gems"]),
        (f"Spieler;Bargeld;Bank\n{A};321;4.000\n{B};7;", ["Bargeld", "Bank"]),
        (f"1,{A},4321\n2,{B},7", ["column_3"]),
        (f"user,cash,bank,total\n{A},4321,1,4322\n{B},7,1,8", ["cash"]),
        ([member(A, 9, bank=4321), member(B, 9, bank=7)], ["bank"]),
    ],
)
def test_the_balance_is_the_sum_of_the_named_fields_and_of_no_others(content, names):
    assert chips(content, *names) == CLEAN


@pytest.mark.parametrize("name", ["cart", "caixa", ""])
def test_a_name_that_is_no_users_field_is_refused_with_those_that_are(name):
    problem = refused(PORTUGUESE, "banco", name)
    assert (problem.problem, problem.value, len(problem.fields)) == (Problem.UNKNOWN_FIELD, name, 3)


def test_a_row_that_lacks_the_named_field_is_not_passed_over():
    assert refusal(f"user,gems\n{A},5\n{B}", "gems") == (Problem.BAD_AMOUNT, 3)


@pytest.mark.parametrize(
    ("content", "counted", "left_out"),
    [
        (QUICK, "money bank", "daily"),
        ([{"user_id": A, "cash": 1, "bank": 2, "tokens": 3}], "cash bank", "tokens"),
        ([member(A, 3, cash=1, bank=2, balance=9)], "total", "balance"),
        ({A: {"money": 5}, "undefined": {"money": 2}}, "money", "undefined.money"),
        (f"user,name,chips,wins\n{A},Ann,5,\n{B},Bo,7,2", "chips", "wins"),
    ],
)
def test_every_number_is_counted_or_listed(content, counted, left_out):
    balances = read(content)
    assert (named(balances.counted), named(balances.left_out)) == (counted, left_out)
