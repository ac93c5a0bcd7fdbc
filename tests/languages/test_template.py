"""The texts that a translator gets."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[2]
TEXT_ARGUMENTS = {"say": slice(1), "say_as": slice(1, 2), "plural": slice(2), "later": slice(1)}
FOR_THE_HOST = {"audit_report.py", "console.py", "terminal.py", "terminal_drill.py"}
SHOWING = {
    "notify",
    "tell",
    "reply",
    "reply_with_file",
    "edit",
    "ask",
    "notice",
    "Screen",
    "Button",
    "Choice",
}
WORDS = re.compile(r"\b[A-Z][a-z]{2}|[a-z]{2} | [a-z]{2}")
NO_SENTENCE = re.compile(
    r": (/?(blackjack|chips|casino) \w+|`blackjack-bot .*| --server |Language"
    r"|outside upper center|offset points)$"
)


def calls():
    for path in sorted([*(ROOT / "bot").rglob("*.py"), *(ROOT / "cogs").rglob("*.py")]):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = name_of(node)
                if name in TEXT_ARGUMENTS:
                    yield f"{path.name}:{node.lineno}", name, node


def test_every_text_is_extracted_whole_and_its_blanks_are_filled(template):
    known = {text for each in template for text in (each.id if each.pluralizable else [each.id])}
    for place, name, call in calls():
        for text in call.args[TEXT_ARGUMENTS[name]]:
            assert not isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp), place
            if isinstance(text, ast.Constant):
                assert text.value in known, place
                given = {each.arg for each in call.keywords} | ({"count"} if name == "plural" else set())
                blanks = {blank for _, blank, _, _ in Formatter().parse(text.value) if blank is not None}
                assert name == "later" or None in given or blanks <= given, place


def test_no_sentence_skips_the_catalogue():
    found = []
    for path in sorted((ROOT / "bot/screens").rglob("*.py")):
        if path.name in FOR_THE_HOST:
            continue
        tree = ast.parse(path.read_text(encoding="utf-8"))
        found += [f"{path.name}: {text}" for text in unmarked(tree) if WORDS.search(text)]
    assert [each for each in found if not NO_SENTENCE.search(each)] == []


def test_no_cog_words_a_message_itself():
    found = []
    for path in [*(ROOT / "cogs").glob("*.py"), *(ROOT / "bot/chat").glob("*.py"), ROOT / "bot/client.py"]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and name_of(node) in SHOWING:
                found += [f"{path.name}: {text}" for text in unmarked(node) if WORDS.search(text)]
    assert found == []


@pytest.mark.parametrize("source", ['Button("Deal", id)', 'f"{name} wins"', 'lang.say("Hit") + "or not"'])
def test_a_sentence_that_skips_the_catalogue_is_found(source):
    assert sum(bool(WORDS.search(text)) for text in unmarked(ast.parse(source))) == 1


def unmarked(tree):
    """The strings that are neither docstrings nor on their way to a catalogue."""
    marked = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            marked.add(node.value)
        elif isinstance(node, ast.Assert):
            marked.add(node.msg)
        elif isinstance(node, ast.Call) and name_of(node) in TEXT_ARGUMENTS:
            marked.update(node.args)
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in marked)
    return [node.value for node in constants if isinstance(node.value, str)]


def name_of(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", None)
