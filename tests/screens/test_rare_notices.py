"""Answers that no ordinary visit meets."""

from bot.screens import notices
from bot.screens.admin import import_preview
from bot.screens.contests import tournament_board
from bot.screens.language import ENGLISH
from bot.screens.players import personal


def test_a_file_that_is_too_large_names_the_hosts_command():
    assert "`blackjack-bot export balances`" in import_preview.too_large(ENGLISH).text
    assert "export data --user 7 --server 5`" in personal.too_large(ENGLISH, 5, 7).text


def test_a_file_that_discord_withholds_changes_nothing():
    assert "nothing was changed" in import_preview.not_fetched(ENGLISH).text


def test_a_withdrawal_names_the_buy_in_that_came_back():
    assert "100 chips" in tournament_board.withdrawn(ENGLISH, 100_00).text


def test_a_player_who_is_too_quick_is_told_how_long_to_wait():
    assert "in 12 seconds" in notices.slow_down(ENGLISH, 12).text
