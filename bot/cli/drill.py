"""`drill`: the same practice as in Discord, at a terminal."""

import re
from typing import Annotated, Any

import typer

from bot.casino.drill import lessons as drilling
from bot.casino.drill.lessons import Course, Lesson
from bot.casino.players import standings
from bot.cli.rule_flags import rule_change_flags
from bot.cli.sitting import PLAYER, Leaving, Sitting
from bot.coach.solver import break_even
from bot.engine.rules import Move
from bot.screens import terminal
from bot.screens.drill import drill_set, terminal_drill
from bot.screens.language import ENGLISH
from bot.store.drills import Topic

_TOPICS = ENGLISH.listed(list(Topic))


@rule_change_flags
def drill(
    changes: dict[str, Any],
    topic: Annotated[
        Topic | None,
        typer.Argument(
            metavar="TOPIC",
            case_sensitive=False,
            help=f"One of {_TOPICS}. Without one, you carry on where you were.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Ask the same questions every time, and save nothing.")
    ] = None,
) -> None:
    """Practise strategy or counting in this terminal. It needs no token."""
    with TerminalDrill.opened(changes, seed) as sitting:
        sitting.practise(Course(topic) if topic else None)


class TerminalDrill(Sitting):
    def practise(self, chosen: Course | None) -> None:
        try:
            self._say(terminal_drill.welcome(self._house.defaults.rules))
            self.quiz(chosen)
        except (Leaving, EOFError, KeyboardInterrupt):
            print()
        self._say(terminal_drill.goodbye(self.run(standings.standing, PLAYER).trends))

    def quiz(self, chosen: Course | None) -> None:
        """Ask until the player leaves, or has put right the mistakes from a review."""
        course, rules = chosen or self.run(drilling.course), self._house.defaults.rules
        self._table(rules)
        indices = break_even.indices(rules) if course.topic is Topic.DEVIATIONS else []
        lesson = self.run(drilling.resume, course, indices)
        while True:
            screen = drill_set.drill(ENGLISH, lesson)
            self._show(terminal_drill.with_small_print(screen), screen.tone)
            if lesson.put_right:
                return
            if lesson.score:
                self._ask(terminal_drill.NEXT_SET)
                lesson = self.run(drilling.resume, course, indices)
            else:
                lesson = self.run(drilling.answer, lesson.drill.number, self._answer(lesson), indices)

    def _answer(self, lesson: Lesson) -> Move | int:
        moves = lesson.spot.moves if lesson.spot else ()
        while True:
            typed = self._ask(terminal.move_prompt(moves) if moves else terminal_drill.COUNT)
            if move := terminal.read_move(typed, moves):
                return move
            if not moves and (count := re.fullmatch(r"[-+]?[0-9]{1,3}", typed.replace("−", "-"))):
                return int(count[0])
            self._say(terminal_drill.how_to_answer(lesson.drill.topic, moves, teach=typed in ("help", "?")))
