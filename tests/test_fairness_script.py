"""docs/fairness.md, run as a player would."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine.check import discrepancies
from bot.engine.shuffle import ShuffledShoe
from bot.files.record_stream import read_records
from tests.files.rounds import random_record

PAGE = (Path(__file__).parents[1] / "docs" / "fairness.md").read_text(encoding="utf-8")


def block(language):
    (found,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return found


def run_script(folder, record):
    (folder / "check.py").write_text(block("python"))
    (folder / "round.json").write_text(record)
    # With no site packages, only the standard library can be imported.
    command = [sys.executable, "-I", "-S", "check.py", "round.json"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("seed", range(8))
def test_the_script_prints_the_cards_that_were_dealt(tmp_path, seed):
    record = random_record(seed)
    verdict, cards = run_script(tmp_path, json.dumps(record.as_json())).stdout.splitlines()
    dealt = [*record.dealer, *(card for seat in record.seats for hand in seat.hands for card in hand)]
    shoe = ShuffledShoe(record.secret, [seat.seed for seat in record.seats], record.rules.decks)
    assert record.commitment in verdict
    assert cards.split() == [shoe[at] for at in range(len(dealt))]
    assert sorted(cards.split()) == sorted(dealt)


def test_the_script_refuses_another_secret(tmp_path):
    done = run_script(tmp_path, json.dumps(random_record(1).as_json() | {"secret": "00" * 32}))
    assert (done.returncode, done.stdout) == (1, "")
    assert "does not match" in done.stderr


def test_the_example_of_format_2_is_true():
    (line,) = re.findall(r'^{"format": 2.*?}$', PAGE, re.DOTALL | re.MULTILINE)
    (record,) = read_records(io.BytesIO(line.encode()))
    assert (record.rules.format, discrepancies(record)) == (2, [])


def test_the_example_record_is_true(tmp_path):
    (record,) = read_records(io.BytesIO(block("json").encode()))
    assert discrepancies(record) == []
    assert "5H AS TD 8C 8H" in run_script(tmp_path, block("json")).stdout
