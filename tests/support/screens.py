"""Watching every screen that is drawn, so that it can be drawn again in other languages."""

import inspect
import re
import sys
from contextlib import contextmanager
from functools import cache, wraps

from babel.messages.pofile import read_po

import cogs  # noqa: F401 - it imports every screen
from bot.model.languages import LOCALES
from bot.screens.language import CATALOGUES, Language, language
from bot.screens.screen import Form, Screen
from tests.support.limits import broken_limits, is_too_wide

LONGEST_SYMBOL = f"<a:{'x' * 32}:{'9' * 19}>"
PLAYED_ON = ("solo_hand", "shared_table", "tournament_rounds", "duel_table", "puzzle_hand", "drill_set")
"""Here a button is pressed without looking, so it must keep its place. A list of choices may flow."""
checked = set()
"""The screens that `check_in_every_language` has met."""


@cache
def all_screens():
    modules = [module for name, module in sys.modules.items() if name.startswith("bot.screens.")]
    return {inspect.unwrap(each) for module in modules for each in vars(module).values() if _is_screen(each)}


def _is_screen(value):
    if not inspect.isfunction(value) or value.__name__.startswith("_"):
        return False
    hints = value.__annotations__
    return hints.get("lang") is Language and hints.get("return") in (Screen, Form)


@contextmanager
def watching(watch):
    """Call `watch(screen, draw)` for each screen that is drawn, where `draw(lang)` draws it again."""
    busy = False

    def watched(screen):
        @wraps(screen)
        def draw(lang, *arguments, **options):
            nonlocal busy
            if busy:  # part of another screen, which is watched whole
                checked.add(screen)
                return screen(lang, *arguments, **options)
            busy = True
            try:
                watch(screen, lambda other: screen(other, *arguments, **options))
                return screen(lang, *arguments, **options)
            finally:
                busy = False

        return draw

    places = list(_references())
    for table, key, screen in places:
        table[key] = watched(screen)
    try:
        yield
    finally:
        for table, key, screen in places:
            table[key] = screen


def _references():
    """Each module's own names for screens, and the painter's table of them."""
    ours = [module for name, module in sys.modules.items() if name.startswith(("bot.", "cogs.", "tests."))]
    for module in ours:
        yield from ((vars(module), name, vars(module)[name]) for name in _names_of_screens(module))
    painted = sys.modules["bot.chat.round_messages"]._SCREENS
    yield from ((painted, key, painted[key]) for key in _keys_of_screens(painted))


@cache
def _names_of_screens(module):
    return _keys_of_screens(vars(module))


def _keys_of_screens(table):
    functions = {key: value for key, value in table.items() if inspect.isfunction(value)}
    return [key for key, function in functions.items() if inspect.unwrap(function) in all_screens()]


@contextmanager
def check_in_every_language():
    """Whatever a test draws must be translated, and keep to the limits in each language with any symbol."""
    faults = set()

    def check(screen, draw):
        checked.add(screen)
        for lang in [*map(language, LOCALES), language("ru", LONGEST_SYMBOL)]:
            shown = draw(lang)
            broken = broken_limits(shown)
            if lang.symbol and isinstance(shown, Screen) and lang.symbol in _code(shown.text):
                broken.append("a symbol in code")
            if screen.__module__.endswith(PLAYED_ON) and any(map(is_too_wide, getattr(shown, "rows", ()))):
                broken.append("a row of buttons that wraps")
            if lang.code == "ja":
                broken += [f"English: {each}" for each in english_in(shown)]
            faults.update(f"{screen.__module__}.{screen.__name__} in {lang.code}: {each}" for each in broken)

    with watching(check):
        yield
    assert not faults, sorted(faults)


def english_in(shown):
    """The phrases of the English texts that are on a Japanese screen, where no other Latin words belong."""
    return _phrases(repr(shown).replace("\\n", "\n")) & _english_phrases()


@cache
def _english_phrases():
    with (CATALOGUES / "ja/LC_MESSAGES/messages.po").open("rb") as file:
        entries = [each for each in read_po(file) if each.id]
    return _phrases(*(each.id for each in entries)) - _phrases(*(each.string for each in entries))


def _phrases(*texts):
    forms = (form for text in texts for form in ([text] if isinstance(text, str) else text))
    return {phrase for form in forms for phrase in re.findall(r"[A-Za-z]+(?: [A-Za-z]+)+", form)}


def _code(text):
    return "".join(text.replace("\\`", "").split("`")[1::2])
