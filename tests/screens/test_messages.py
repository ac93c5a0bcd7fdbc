"""The texts that a translator gets."""

import ast
import subprocess
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
TEXT_ARGUMENTS = {"say": slice(1), "say_as": slice(1, 2), "plural": slice(2), "later": slice(1)}


def catalogue(path):
    with path.open("rb") as file:
        return {(message.context, message.id) for message in read_po(file) if message.id}


def calls():
    for path in sorted((ROOT / "bot").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
                if name in TEXT_ARGUMENTS:
                    yield f"{path.name}:{node.lineno}", name, node


@pytest.fixture(scope="module")
def template():
    return catalogue(ROOT / "bot/locales/messages.pot")


def test_the_template_is_up_to_date(template, tmp_path):
    fresh = tmp_path / "fresh.pot"
    subprocess.run(
        ["make", "-s", "-o", ".venv/installed-dev", "template", f"TEMPLATE={fresh}"], cwd=ROOT, check=True
    )
    assert catalogue(fresh) == template, "run `make messages`"


def test_every_text_is_extracted_whole_and_its_blanks_are_filled(template):
    known = {text for _, texts in template for text in (texts if isinstance(texts, tuple) else [texts])}
    for place, name, call in calls():
        for text in call.args[TEXT_ARGUMENTS[name]]:
            assert not isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp), place
            if isinstance(text, ast.Constant):
                assert text.value in known, place
                given = {each.arg for each in call.keywords} | ({"count"} if name == "plural" else set())
                blanks = {blank for _, blank, _, _ in Formatter().parse(text.value) if blank is not None}
                assert name == "later" or None in given or blanks <= given, place
