import os
import pty
import re
import select
import signal
import subprocess
import termios
import time
from contextlib import ExitStack

import pytest
from rich.console import Console

from bot.cli.play import TerminalGame
from tests.support import shell
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.in_process import command
from tests.support.shell import PROGRAM, clean_environment


@pytest.fixture
def sit(club, values, monkeypatch, capsys):
    club.house.values[values.variant] = values

    def sit(*typed):
        answers = [*typed, "q", "n"]
        monkeypatch.setattr("builtins.input", lambda: print() or answers.pop(0))
        TerminalGame(club.house, club.db, Console(soft_wrap=True)).play()
        return capsys.readouterr().out

    return sit


def test_moves_in_any_case_hints_tips_and_the_sittings_stats(club, sit):
    club.stack("2 9 3 8 4 T")
    out = sit("lots", " 50 ", "?", "", "split", " H ", "HIT", "Stand ")
    assert 'I can\'t read "lots"' in out
    assert "\nHit\nThat's the chart's move for hard 5" in out
    assert out.count("Type h, s, d, r, ? for a hint, help, or q to leave.") == 2
    assert "\nYou win! +50\n" in out
    assert out.endswith(
        "This sitting: 1 round, chips +50\nWon 1 | lost 0 | pushed 0 | blackjacks 0\n"
        "Best moves: 2 of 2\nYou leave with 1,050 chips. Goodbye!\n"
    )
    assert not re.search(r"[`*#\\\x1b]", out)


def test_a_sitting_ends_with_its_mistakes_and_a_drill_of_them(club, sit):
    club.stack("T 7 6 T")
    out = sit("100", "s", "q", "", "y", "h", "h")
    assert "Review your mistake? [Y/n]" in out
    assert "You had 16, and chose Stand." in out and "Hit hard 16 against a dealer 7." in out
    assert "You have put them all right." in out and out.endswith("Goodbye!\n")


def test_enter_repeats_the_last_bet_while_it_can_be_covered(club, sit):
    for shoe in (WINS_ON_STAND, LOSES_ON_STAND, LOSES_ON_STAND):
        club.stack(shoe)
    assert "You have 1,600 chips. Bet (Enter for 600): " in sit("600", "s")
    out = sit("", "s", "", "s", "")
    assert out.count("Player bets 600") == 2
    assert "You have 400 chips. Bet: \nGet closer to 21" in out


def test_help_helps_at_both_prompts_and_costs_nothing(club, sit):
    club.stack(WINS_ON_STAND)
    out = sit("HELP", "10", "help", "s")
    assert "Type an amount such as 50, 1.5k" in out
    assert "d  Double doubles your bet for one last card." in out
    assert "Insure" not in out
    assert "Best moves: 1 of 1\nYou leave with 1,010 chips." in out


def test_a_hand_left_open_comes_back(club, sit):
    club.stack("T 6 T T 9")
    assert "A hand is still open, with 10 chips on it." in sit("10")
    assert "💡" in sit("h")


def test_the_daily_comes_to_the_rescue_once(club, sit):
    club.stack(LOSES_ON_STAND)
    club.stack(LOSES_ON_STAND)
    out = sit("all", "s", "all", "s")
    assert "Out of chips, so here is your daily." in out
    assert "You now have 500 chips." in out
    assert "due on 2027-01-16" in out


def test_a_seed_gives_the_same_game_and_saves_nothing(tmp_path):
    games = [command(tmp_path, "play", "--seed", seed, typed="5\nn\ns\n" * 3) for seed in (1, 1, 2)]
    assert games[0].stdout == games[1].stdout != games[2].stdout
    assert "\x1b" not in games[0].stdout
    assert (games[0].returncode, list(tmp_path.iterdir())) == (0, [])


def test_flags_change_the_configs_rules_and_a_seed_starts_from_the_defaults(tmp_path):
    (tmp_path / "config.toml").write_text("decks = 2")
    configured = command(tmp_path, "play", "--max-hands", "3").stdout
    assert "2 decks" in configured and "split to 3 hands" in configured
    seeded = command(tmp_path, "play", "--seed", 1, "--hole-card", "none", typed="5\n").stdout
    assert "6 decks" in seeded and "no hole card" in seeded and "///" not in seeded


def test_chips_last_in_a_file_of_their_own(tmp_path):
    first = shell.command(tmp_path, "play", typed="7\nn\ns\n" * 3, PYTHONIOENCODING="ascii").stdout
    left = re.search(r"You leave with (.*)\. Goodbye", first)[1]
    assert f"You have {left}." in command(tmp_path, "play").stdout
    assert "?" not in first.replace("Type ?", "").replace("? for", "").replace("Insurance?", "")
    assert [path.name for path in tmp_path.glob("data/*.db")] == ["blackjack-terminal.db"]


def read_until(terminal, text):
    seen = b""
    while text.encode() not in seen:
        assert select.select([terminal], [], [], 60)[0], f"{text!r} never came after {seen!r}"
        seen += os.read(terminal, 4096)
    return seen.decode()


@pytest.mark.parametrize(
    ("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_a_terminal_gets_colour_unless_it_declines(tmp_path, variables, coloured):
    ours, theirs = pty.openpty()
    environment = clean_environment(TERM="xterm", NO_COLOR="") | variables
    with ExitStack() as cleanup:
        cleanup.callback(os.close, ours)
        cleanup.callback(os.close, theirs)
        os.write(ours, b"5\nn\ns\nq\nn\n")
        game = [PROGRAM, "play", "--seed", "1"]
        subprocess.run(
            game, cwd=tmp_path, env=environment, stdin=theirs, stdout=theirs, timeout=60, check=True
        )
        assert bool(re.search(r"\x1b\[[\d;]*3\dm", read_until(ours, "Goodbye!"))) == coloured


def test_with_no_token_enter_offers_the_game_and_ctrl_c_says_goodbye(tmp_path):
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with ExitStack() as cleanup:
        # A background job ignores Ctrl+C, and its children would inherit that.
        cleanup.callback(
            signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler)
        )
        process = subprocess.Popen(
            [PROGRAM, "run"], cwd=tmp_path, env=clean_environment(), start_new_session=True, **streams
        )
        cleanup.callback(process.kill)
        cleanup.callback(os.close, ours)
        os.close(theirs)
        assert "discord.com/developers" in read_until(ours, "press Enter: ")
        while termios.tcgetattr(ours)[3] & termios.ECHO:  # hiding the input drops what was typed before
            time.sleep(0.01)
        for prompt in ("instead?", "Bet: "):
            os.write(ours, b"\n")
            read_until(ours, prompt)
        process.send_signal(signal.SIGINT)
        # A signal that lands between the prompt and the read is noticed only when the read returns.
        os.write(ours, b"\n")
        read_until(ours, "Goodbye!")
        assert process.wait(60) == 0


def test_with_no_token_and_no_terminal_run_exits_78(tmp_path):
    done = command(tmp_path, "run")
    assert (done.returncode, "DISCORD_TOKEN" in done.stderr, list(tmp_path.iterdir())) == (78, True, [])
