import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.verify import verify
from tests.files.rounds import random_record


def run(file="-", given=None):
    app = typer.Typer()
    app.command()(verify)
    return CliRunner().invoke(app, [str(file)], input=given, catch_exceptions=False)


def line(seed, **changes):
    return json.dumps(random_record(seed).as_json() | changes) + "\n"


def test_a_true_round_in_a_file_shows_its_commitment(tmp_path):
    file = tmp_path / "round.json"
    file.write_text(line(1), encoding="utf-16")
    result, record = run(file), random_record(1)
    assert result.exit_code == 0
    assert f"Round {record.id} is true" in result.stdout
    assert record.commitment in result.stdout


def test_many_rounds_on_standard_input():
    result = run(given="".join(map(line, range(50))))
    assert result.exit_code == 0
    assert "All 50 rounds are true" in result.stdout


def test_each_false_round_is_named_with_what_is_false():
    result = run(given=line(1, id="one", commitment="0" * 64) + line(2) + line(3, id="three", dealer=[]))
    assert result.exit_code == 1
    assert "Round one is false.\n  The commitment" in result.stdout
    assert "Round three is false.\n  The first cards" in result.stdout
    assert "2 of 3" in result.stderr


@pytest.mark.parametrize(
    ("given", "cause"),
    [("", "no round record"), (line(1, format=3), "Upgrade"), (line(1) + "{", "cut short at line 2")],
    ids=["empty", "newer", "damaged"],
)
def test_bad_input_exits_2_with_the_cause(given, cause):
    result = run(given=given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_later_damage_does_not_hide_a_false_round():
    result = run(given=line(1, dealer=[]) + "{")
    assert result.exit_code == 1
    assert "cut short" in result.stderr


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_an_unreadable_file(tmp_path, name):
    result = run(tmp_path / name)
    assert result.exit_code == 2
    assert "Cannot read" in result.stderr


CONTROLS = "\x1b[2J\x9b\r\u202e\x07"


@pytest.mark.parametrize(
    "given",
    [line(1, id=CONTROLS), line(1, id=CONTROLS, dealer=[]), line(1, dealer=[CONTROLS]), f"{{{CONTROLS}}}"],
    ids=["true", "false", "bad field", "bad JSON"],
)
def test_no_control_code_reaches_the_terminal(given):
    said = run(given=given).output
    assert said
    assert said.replace("\n", "").isprintable()
