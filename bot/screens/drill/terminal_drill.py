"""The terminal drill's own words. Like the host's other commands, it speaks only English."""

from collections.abc import Sequence

from bot.engine.rules import Move, Rules
from bot.screens import options, terminal
from bot.screens.drill import drill_set, topic_list
from bot.screens.language import ENGLISH
from bot.screens.screen import Screen, lines
from bot.store.drills import Topic, Trend

COUNT = "Count: "
NEXT_SET = "Press Enter for the next set, or q to leave: "


def welcome(rules: Rules) -> str:
    return lines(
        f"-# {options.rules_in_brief(ENGLISH, rules)}", "Type **help** at any time, and **q** to leave."
    )


def with_small_print(screen: Screen) -> str:
    return f"{screen.text}\n{screen.small_print}"


def how_to_answer(topic: Topic, moves: Sequence[Move], *, teach: bool) -> str:
    answers = terminal.move_prompt(moves).removesuffix(": ") or "a whole number such as 3, 0 or -2"
    return lines(*drill_set.LESSONS.get(topic, ()) * teach, f"Answer with {answers}, or type q to leave.")


def goodbye(trends: Sequence[Trend]) -> str:
    return lines(*topic_list.latest_scores(ENGLISH, trends), "Goodbye!")
