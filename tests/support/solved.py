"""The coach's tables, each solved once for all the tests of a process."""

from functools import cache

from bot.coach.solver import solve

solved = cache(solve)
