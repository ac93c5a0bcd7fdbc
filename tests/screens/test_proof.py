import json
from dataclasses import replace

import pytest

from bot.casino.play import proofs
from bot.engine.check import WrongNet
from bot.model.settings import CardStyle
from bot.screens.language import ENGLISH
from bot.screens.play.proof import proof
from bot.screens.screen import LONGEST_TEXT, Tone
from tests.support.club import ANN


@pytest.fixture
def shown(club):
    club.play(ANN, 10, "A 9 K 7")
    return club.do(ANN, proofs.prove)


def test_the_verdict_comes_first_and_the_evidence_follows(shown):
    screen = proof(ENGLISH, shown, attach=True)
    verdict, *rest = screen.text.splitlines()
    assert (verdict, screen.tone) == ("## ✅ Fair deal", Tone.GOOD)
    for fact in (shown.record.commitment, shown.record.secret.hex(), shown.next_commitment, "only if"):
        assert sum(fact in line for line in rest) == 1
    assert json.loads(screen.file.data) == shown.record.as_json()


def test_a_false_round_says_what_is_false(shown):
    screen = proof(ENGLISH, shown._replace(wrong=[WrongNet(0, 10_00, 15_00)]), attach=False)
    assert screen.text.startswith("## ❌ This round does not check out")
    assert "Seat 1's net payout is recorded as 10, but the rules give 15." in screen.text
    assert ("Fair" in screen.text, screen.tone, screen.file) == (False, Tone.BAD, None)


def test_a_huge_table_in_words_keeps_its_evidence(shown):
    seat = replace(shown.record.seats[0], hands=(("QD",) * 6,) * 4, seed="`" * 64)
    record = replace(shown.record, seats=(seat,) * 7)
    huge = shown._replace(record=record, names=("*" * 32,) * 7, shoe=("QD",) * 170, cards=CardStyle.WORDS)
    text = proof(ENGLISH, huge, attach=True).text
    assert len(text) <= LONGEST_TEXT
    assert (text.count("Seed of"), shown.next_commitment in text) == (7, True)
