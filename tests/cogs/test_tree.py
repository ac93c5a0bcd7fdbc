import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages.pofile import read_po

from bot.model.languages import LANGUAGES
from bot.screens.language import CATALOGUES, ENGLISH
from bot.screens.screen import Action


@pytest.fixture
def tree(server):
    """As it was registered."""
    (registered,) = (each.json for each in server.env.http_requests if each.method == "PUT")
    return registered


def in_every_language(node, field):
    return [node[field], *node.get(f"{field}_localizations", {}).values()]


def walk(node):
    yield node
    for option in node.get("options", []):
        yield from walk(option)


def test_the_tree_keeps_to_discords_limits(tree):
    for command in tree:
        size = 0
        for node in walk(command):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            texts = [in_every_language(node, "description"), *(in_every_language(c, "name") for c in choices)]
            assert [text for each in texts for text in each if not 0 < len(text) <= 100] == []
            assert max(len(options), len(choices)) <= 25
            assert abs(node.get("max_value", 0)) < 2**53
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            # Discord counts each field at its longest translation.
            size += sum(max(map(len, each)) for each in texts)
            size += len(node["name"]) + sum(len(str(choice["value"])) for choice in choices)
        assert size <= 8000


def test_descriptions_and_choices_are_translated_and_names_are_not(tree):
    with (CATALOGUES / "de/LC_MESSAGES/messages.po").open("rb") as file:
        known = {entry.id for entry in read_po(file)}
    for node in (node for command in tree for node in walk(command)):
        assert not node.get("name_localizations")
        assert node["description"] in known
        assert node["description_localizations"].keys() == LANGUAGES.keys() - {"en"}
        for choice in node.get("choices", []):
            wordless = choice["name"] in LANGUAGES.values() or not re.search("[a-z]", choice["name"])
            assert wordless or len(set(in_every_language(choice, "name"))) > 2, choice


def test_commands_are_for_servers_and_casino_for_managers(tree):
    assert {c["name"]: (c["contexts"], c["default_member_permissions"]) for c in tree} == {
        "blackjack": ([0], None),
        "chips": ([0], None),
        "casino": ([0], 0x20),
    }


def test_the_manual_lists_the_real_tree(tree):
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    real = [
        " ".join(
            [f"/{group['name']}", command["name"]]
            + [each["name"] if each["required"] else f"[{each['name']}]" for each in command["options"]]
        )
        for group in tree
        for command in group["options"]
    ]
    assert sorted(re.findall(r"^\| `(/[^`]+)`", manual, re.MULTILINE)) == sorted(real)


def test_every_button_has_a_handler(server):
    assert set(server.env.bot.router.routes) == set(Action)


@pytest.mark.parametrize(
    "custom_id",
    ["", "bj1", "bj2:hint:1", "bj1:hint", "bj1:hint:x", "bj1:move:1:0:fly", "bj1:hint:" + "9" * 30],
)
def test_an_id_that_is_not_ours_gets_a_plain_answer(server, custom_id):
    call, find = SimpleNamespace(language=ENGLISH, tell=print), server.env.bot.router.find
    assert find(call, "bj1:hint:1").func is not call.tell
    found = find(call, custom_id)
    assert found.func is call.tell and "nothing was changed" in found.args[0].text
