import pytest

from bot.model.settings import Settings
from bot.screens.language import ENGLISH
from bot.screens.play import guide


def helped(command_ids=None, **changes):
    screen = guide.how_to_play(ENGLISH, Settings().changed(changes), command_ids or {})
    return "\n".join([screen.text, screen.footer, *(button.label for button in screen.rows[0])])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"soft17": "hit"}, "stands on any 17"),
        ({"hints": False}, "Hint"),
        ({"surrender": False}, "Surrender"),
        ({"daily_chips": 0}, "Daily chips"),
    ],
)
def test_help_leaves_out_what_is_switched_off(change, words):
    assert (words in helped(), words in helped(**change)) == (True, False)


def test_help_gives_this_servers_figures_and_channels():
    text = helped(min_bet=25_00, channels=[5, 6])
    assert "deals you in, from 25 chips.\nI deal in <#5>, <#6>." in text
    assert "I deal in" not in helped()


def test_help_is_short_and_mentions_tournaments_duels_and_private_hands():
    assert len(helped()) < 1000
    assert "`/blackjack duel`" in helped() and "private hands" in helped()
    assert "tournaments with `/casino tournament`" in helped({"casino": 7})


def test_a_moderator_can_tap_their_commands():
    text = guide.how_to_play(ENGLISH, Settings(), {"casino": 7}, moderates=True).text
    assert "tournaments with </casino tournament:7>" in text and "</casino calendar:7>" in text


def test_help_says_that_counting_wins_no_chips():
    assert "Counting gains nothing here" in helped()


def test_a_command_with_no_known_id_is_plain_code():
    text = helped({"blackjack": 42})
    assert ("</blackjack bet:42>" in text, "`/chips break`" in text) == (True, True)


@pytest.mark.parametrize(
    ("edge", "words"),
    [(0.0033, "you lose about 3.3"), (-0.002, "you win about 2.0"), (None, "cannot work out")],
)
def test_the_rules_explain_the_edge(edge, words):
    assert words in guide.rules(ENGLISH, Settings(), edge).text
