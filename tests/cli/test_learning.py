import re

import pytest
from rich.console import Console

from bot.casino.drill import lessons
from bot.casino.drill.lessons import Course
from bot.cli.drill import TerminalDrill
from bot.engine.rules import Rules
from bot.store.drills import Topic
from tests.support import shell
from tests.support.in_process import command
from tests.support.student import answer_to, indices_of


@pytest.mark.parametrize("topic", ["soft", "count", "deviations"])
def test_a_whole_set_with_slips_of_the_finger(club, values, monkeypatch, capsys, topic):
    club.house.values[values.variant] = values
    sitting = TerminalDrill(club.house, club.db, Console(soft_wrap=True))
    script = iter(["", "1e9", "9" * 5000, "HELP", False, *[True] * 19, "", "q"])

    def typed():
        if isinstance(step := next(script), str):
            return step
        return f" {answer_to(sitting.run(lessons.resume, None, indices_of(Rules())), right=step)} ".upper()

    monkeypatch.setattr("builtins.input", typed)
    sitting.practise(Course(Topic(topic)))
    out = capsys.readouterr().out
    assert (out.count("Answer with "), out.count("Not quite"), out.count("You scored 19 of 20")) == (4, 1, 1)
    assert out.endswith(" | 19 of 20\nGoodbye!\n")
    assert not re.search(r"[`*#\\\x1b]", out)


def test_the_drill_carries_on_in_the_next_sitting_and_the_chart_marks_its_mistakes(tmp_path):
    command(tmp_path, "drill", "HARD", typed="s\n" * 9 + "h\n" * 9)
    resumed = command(tmp_path, "drill").stdout
    assert re.search(r"Hard hands \| \d+ of 18 right \| 2 to go", resumed)
    assert re.search(r"[HSDR]\*", command(tmp_path, "chart", "--mistakes").stdout)


def test_a_seeded_drill_takes_rules_and_saves_nothing(tmp_path):
    first, second = (command(tmp_path, "drill", "count", "--seed", 1, "--decks", 2).stdout for _ in range(2))
    assert (first, "A fresh shoe of 2 decks" in first, list(tmp_path.iterdir())) == (second, True, [])


def test_the_chart_takes_a_preset_and_saves_nothing(tmp_path):
    shown = shell.command(tmp_path, "chart", "--preset", "european", PYTHONIOENCODING="ascii").stdout
    rows = [" ".join(line.split()) for line in shown.splitlines()]
    assert {"10-11 D D D D D D D D H H", "8+8 P P P P P P P P H H", "18 S S S S S S S H H H"} <= set(rows)
    assert ("Surrender" in shown, "?" in shown, list(tmp_path.iterdir())) == (False, False, [])


def test_an_unknown_topic_is_refused_by_name(tmp_path):
    done = command(tmp_path, "drill", "poker")
    assert (done.returncode, "'poker' is not one of" in done.stderr, "deviations" in done.stderr) == (
        2,
        True,
        True,
    )
