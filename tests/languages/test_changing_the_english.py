"""`make messages`, on a project of one file and one language."""

import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from bot.screens import language

MAKEFILE = Path(__file__).parents[2] / "Makefile"
GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "The table is full."
msgstr "Der Tisch ist voll."

msgid "You win."
msgstr "Du gewinnst."
"""


@pytest.fixture
def catalogue(tmp_path):
    path = tmp_path / "bot/locales/de/LC_MESSAGES/messages.po"
    path.parent.mkdir(parents=True)
    path.write_text(GERMAN)
    (tmp_path / "cogs").mkdir()
    return path


def make_messages(root, source, *sentences):
    (root / source).write_text("".join(f"say({each!r})\n" for each in sentences))
    command = [
        "make",
        "-s",
        "-f",
        MAKEFILE,
        "-o",
        ".venv/installed-dev",
        f"BIN={Path(sys.executable).parent}",
    ]
    subprocess.run([*command, "messages"], cwd=root, check=True)
    (root / source).unlink()


def test_a_reworded_sentence_keeps_a_translation_that_players_do_not_see(catalogue, tmp_path, monkeypatch):
    make_messages(tmp_path, "bot/game.py", "This table is full.", "Congratulations!")

    with catalogue.open("rb") as file:
        entries = read_po(file)
    draft = entries["This table is full."]
    assert (draft.string, draft.fuzzy) == ("Der Tisch ist voll.", True)
    assert [each.string for each in entries.obsolete.values()] == ["Du gewinnst."]
    monkeypatch.setattr(language, "CATALOGUES", tmp_path / "bot/locales")
    spoken = language.read_catalogue("de")
    assert [spoken.gettext(each) for each in (draft.id, "Congratulations!")] == [draft.id, "Congratulations!"]


def test_moving_sentences_changes_no_catalogue(catalogue, tmp_path):
    make_messages(tmp_path, "bot/game.py", "The table is full.", "You win.")
    before = catalogue.read_text()
    make_messages(tmp_path, "cogs/tables.py", "You win.", "The table is full.")
    assert catalogue.read_text() == before
