import json
import subprocess
import sys
from collections import Counter
from functools import cache

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli import indices, odds
from bot.coach import solver

app = typer.Typer()
app.command()(odds.odds)
app.command()(odds.edge)
app.command()(indices.indices)


@pytest.fixture(autouse=True, scope="module")
def solve_each_variant_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "solve", cache(solver.solve))
        yield


def run(*words):
    return CliRunner().invoke(app, words)


def leaving(ranks):
    """The flags for one deck of which only these cards are left."""
    seen = Counter("A23456789TTTT" * 4) - Counter(ranks)
    return ["--decks", "1", "--seen", " ".join(seen.elements())]


def lines(*words):
    result = run(*words, "--json")
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_hand_gets_a_line_of_json():
    """The figures are the output of Eric Farmer's Blackjack 7.6."""
    aces, twelve = lines("odds", "A A", "A A T", "--upcard", "2")
    ev = {"stand": -0.289870, "hit": 0.083842, "double": -0.063039, "split": 0.485870, "surrender": -0.5}
    assert aces == {"hand": "A A", "upcard": "2", "best": "split", "ev": pytest.approx(ev, abs=1e-6)}
    assert twelve["ev"] == pytest.approx({"stand": -0.292907, "hit": -0.250193}, abs=1e-6)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a,7", "A 7"),
        ("K 10", "T T"),
        ("AS 7h", "A 7"),
        (" q♠, 10♥\ufe0f ", "T T"),
        ("88", "8 8"),
        ("22", "2 2"),
        ("102", "T 2"),
        ("16", "hard 16"),
        ("Hard 9", "hard 9"),
        ("soft 18", "soft 18"),
        ("j-2+3", "T 2 3"),
    ],
)
def test_cards_are_read_as_people_type_them(typed, read):
    [line] = lines("odds", typed, "--upcard", "kd")
    assert (line["hand"], line["upcard"]) == (read, "T")


def test_a_total_is_valued_as_on_the_chart():
    twelve, exact, soft, cards = lines("odds", "12", "10 2", "soft 18", "A 7", "--upcard", "4")
    assert (twelve["best"], exact["best"]) == ("stand", "hit")
    assert twelve["ev"] == pytest.approx(exact["ev"], abs=0.02)
    assert soft["ev"] == pytest.approx(cards["ev"])


@pytest.mark.parametrize("upcard", "23456789TA")
def test_every_total_is_answered_even_with_one_deck(upcard):
    totals = [*(f"hard {n}" for n in range(5, 22)), *(f"soft {n}" for n in range(13, 22))]
    shown = run("odds", *totals, "--upcard", upcard, "--decks", "1").stdout
    assert [total for total in totals if total not in shown] == []


def test_surrender_is_offered_only_under_its_rule():
    assert lines("odds", "10 6", "--upcard", "10")[0]["best"] == "surrender"
    assert set(lines("odds", "10 6", "--upcard", "10", "--no-surrender")[0]["ev"]) == {
        "stand",
        "hit",
        "double",
    }


def test_21_only_stands_and_a_blackjack_is_paid_by_the_rules():
    sevens, blackjack = lines("odds", "7 7 7", "K A", "--upcard", "A", "--pays", "6:5")
    assert list(sevens["ev"]) == ["stand"]
    assert blackjack["ev"] == {"stand": 1.2}


def test_the_table_names_the_rules_the_best_move_and_insurance():
    shown = run("odds", "8 8", "2 4 10", "--upcard", "A").stdout
    rows = [" ".join(line.split()) for line in shown.splitlines()]
    assert shown.startswith(
        "6 decks, dealer stands on soft 17, blackjack pays 3:2,\ndouble after split, late surrender\n"
    )
    assert "Hand Best Stand Hit Double Split Surrender" in rows
    assert any(row.startswith("8 8 split -0.66") and row.endswith("-0.5000") for row in rows)
    assert [row for row in rows if row.startswith("Insuring")] == ["Insuring 8 8 before the peek: -0.0340"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["8", "8", "--upcard", "6"], "Quote each hand"),
        (["8 8", "K Q 2", "--upcard", "6"], "bust at 22"),
        (["8 X", "--upcard", "6"], "Cannot read '8 X'"),
        (["31", "--upcard", "6"], "Cannot read '31'"),
        (["9", "--upcard", "6"], '"hard 8" for a total'),
        (["soft 12", "--upcard", "6"], "from 13 to 21, not 12"),
        (["hard 22", "--upcard", "6"], "from 5 to 21, not 22"),
        (["8 8", "--upcard", "6 6"], "one card"),
        (["8 8", "--upcard", ""], "one card"),
        (["2 2 2 2", "--upcard", "2", "--decks", "1"], "5 cards of rank 2, and the shoe holds 4"),
        (["8 8", "--upcard", "6", "--decks", "3"], "1, 2, 4, 6 or 8"),
        (["8 8", "--upcard", "6", "--preset", "monaco"], "--preset must be standard, european"),
        (["8 8", "--upcard", "6", "--max-hands", "5"], "2, 3 or 4"),
        (["8 8", "--upcard", "6", "--seen", "2 X"], "Cannot read '2 X'"),
        (
            ["8 8", "--upcard", "6", *leaving("AAAA"), "--seen", "5"],
            "5 cards of rank 5, and the shoe holds 4",
        ),
        (["8 8", "--upcard", "6", *leaving("86TTTTTT")], "2 cards of rank 8, and the shoe holds 1"),
        (["16", "--upcard", "5", *leaving("5TTTTTT")], "the shoe lacks the cards"),
        (["2 3", "--upcard", "4", *leaving("AA223344")], "leaves 8 of 52 cards, so the shoe could run out"),
        (["8 8", "--upcard", "6", *leaving("88886TTTTTT")], "could run out during '8 8' against 6"),
        (["9 8", "--upcard", "A", *leaving("98ATTTTTT")], "every card left gives the dealer blackjack"),
        (["8 8", "--upcard", "6", "--pays", "2:1"], "2:1"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_no_values(words, cause):
    result = run("odds", *words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@given(st.text("aAkT0123789 ,sh♠ß-", max_size=12))
def test_any_typing_is_answered_or_refused(typed):
    assert run("odds", "--upcard", "2", "--decks", "1", "--json", "--", typed).exit_code in (0, 2)


def test_edge_follows_every_rule():
    assert lines("edge") == [{"house_edge_percent": 0.330268}]
    rules = ["--decks", "1", "--soft17", "hit", "--no-das", "--no-surrender", "--pays", "6:5"]
    assert lines("edge", *rules) == [{"house_edge_percent": 1.546912}]


def test_a_flag_wins_over_a_preset_wherever_it_stands():
    assert lines("edge", "--preset", "European") == [{"house_edge_percent": 0.610141}]
    assert lines("edge", "--double", "any", "--preset", "european") == [{"house_edge_percent": 0.514056}]


def test_with_no_hole_card_values_count_the_dealers_blackjack():
    eleven, blackjack = lines("odds", "5 6", "A K", "--upcard", "T", "--hole-card", "none", "--surrender")
    assert (eleven["best"], list(eleven["ev"])) == ("hit", ["stand", "hit", "double"])
    assert blackjack["ev"] == {"stand": pytest.approx(1.5 * (1 - 23 / 309))}


def test_a_part_dealt_shoe_matches_the_calculator():
    [line] = lines("odds", "8 8", "--upcard", "A", "--decks", "1", "--seen", "A 6 7", "--seen", "K,q,10")
    ev = {"stand": -0.652349, "hit": -0.449551, "double": -0.899103, "split": -0.398643, "surrender": -0.5}
    assert (line["ev"], line["insurance"]) == (
        pytest.approx(ev, abs=1e-6),
        pytest.approx(-0.046512, abs=1e-6),
    )


def test_the_edge_of_a_part_dealt_shoe_includes_insurance():
    """One ace among 16 tens. As the upcard it is a sure blackjack, so insuring saves a bet in 17."""
    flags = [*leaving("A" + "T" * 16), "--max-hands", "2"]
    # Two of its places give the player blackjack, and one is the hole card. In two, a split ten draws it.
    assert lines("edge", *flags) == [{"house_edge_percent": round(-100 * (2 * 1.5 - 1 + 2) / 17, 6)}]
    assert "58.82 gained by insuring" in run("edge", *flags).stdout


@settings(max_examples=25)
@given(st.permutations("A23456789TTTT" * 4), st.integers(0, 25), st.sampled_from(["peek", "none"]))
def test_any_end_of_a_shoe_is_valued_or_refused(deck, left, hole_card):
    flags = [*leaving(deck[:left]), "--hole-card", hole_card, "--json"]
    for result in (run("odds", " ".join(deck[:2]), "14", "--upcard", deck[2], *flags), run("edge", *flags)):
        assert result.exit_code in (0, 2) and "NaN" not in result.stdout


def test_indices_prints_a_line_for_each_play():
    insurance, sixteen, _, tens, *_ = lines("indices")
    assert sixteen == {
        "hand": "hard 16",
        "upcard": "T",
        "at_or_above": "stand",
        "below": "hit",
        "index": -0.1,
    }
    assert (insurance["hand"], insurance["upcard"], tens["hand"]) == ("any", "A", "T T")


def test_indices_lists_a_play_that_is_allowed_and_never_pays():
    european = lines("indices", "--preset", "european")
    never = [(each["hand"], each["upcard"]) for each in european if each["index"] is None]
    assert (len(european), never) == (18, [("hard 10", "T"), ("hard 11", "A"), ("hard 10", "A")])
    assert "hard 11 A never double hit" in " ".join(run("indices", "--preset", "european").stdout.split())


def test_edge_says_who_gains():
    assert "House edge: 0.330%\nPerfect play loses 3.30" in run("edge").stdout
    assert "House edge: -0.204%\nPerfect play wins 2.04" in run("edge", "--decks", "1").stdout


@pytest.mark.parametrize(
    ("name", "unwanted"), [("run", "numpy"), ("edge", "sqlite3"), ("edge", "rich"), ("edge", "pydantic")]
)
def test_a_command_loads_only_what_it_needs(name, unwanted):
    words = [name, "--help"] if name == "run" else [name]
    script = (
        "import sys; from bot.cli.main import app;"
        f"app({words!r}, standalone_mode=False); print({unwanted!r} in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("\nFalse\n")
