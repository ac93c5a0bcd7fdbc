"""The commands, flags, settings, exit statuses and output formats that have been released.

A later release may add to the lists in tests/fixtures, and may not take anything from them.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer

from bot.cli.main import app
from bot.config import KINDS
from tests.support.in_process import command

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = json.loads((FIXTURES / "schema-1.json").read_text())["rounds"][0]


def released(part):
    """What each release offered, by name."""
    files = sorted(FIXTURES.glob("interfaces-*.json"))
    return [
        pytest.param(name, then, id=f"{path.stem} {name}")
        for path in files
        for name, then in json.loads(path.read_text())[part].items()
    ]


def slash_commands(server):
    tree = server.env.bot.tree
    return {
        f"/{group.name} {each['name']}": [
            {key: value for key, value in option.items() if not key.startswith("description")}
            | {"choices": [choice["value"] for choice in option.get("choices", [])]}
            for option in each["options"]
        ]
        for group in tree.get_commands()
        for each in group.to_dict(tree)["options"]
    }


def host_commands(node=None, path="blackjack-bot"):
    node = node or typer.main.get_command(app)
    found = {path: {}}
    for each in node.params:
        for flag in (*each.opts, *each.secondary_opts):
            found[path][flag] = {"required": each.required, "default": str(each.default)}
    for name, inner in getattr(node, "commands", {}).items():
        found |= host_commands(inner, f"{path} {name}")
    return found


@pytest.mark.parametrize(("name", "then"), released("slash"))
def test_a_slash_command_takes_what_it_took(server, name, then):
    now = slash_commands(server)[name]
    assert [option["name"] for option in now[: len(then)]] == [option["name"] for option in then]
    assert not any(option["required"] for option in now[len(then) :])
    for old, new in zip(then, now, strict=False):
        assert new["required"] <= old["required"]
        for widening in ("choices", "channel_types"):
            assert set(old.get(widening, ())) <= set(new.get(widening, ()))
        for fixed in ("type", "min_value", "max_value", "min_length", "max_length"):
            assert new.get(fixed) == old.get(fixed)


@pytest.mark.parametrize(("name", "then"), released("host"))
def test_a_host_command_takes_what_it_took(name, then):
    now = host_commands()[name]
    assert {flag: now.get(flag) for flag in then} == then
    assert not any(now[flag]["required"] for flag in now.keys() - then.keys())


def test_the_settings_keep_their_names():
    for path in FIXTURES.glob("interfaces-*.json"):
        assert set(json.loads(path.read_text())["settings"]) <= KINDS.keys()


@pytest.mark.parametrize(
    ("words", "typed", "variables", "status"),
    [
        ("--version", "", {}, 0),
        ("verify -", json.dumps(RECORD), {}, 0),
        ("verify -", json.dumps(RECORD | {"commitment": "0" * 64}), {}, 1),
        ("verify -", "no record", {}, 2),
        ("edge --decks 3", "", {}, 2),
        ("edge --fly", "", {}, 2),
        ("audit", "", {}, 2),
        ("restore missing.db.gz", "", {}, 2),
        ("import missing.csv --server 1", "", {}, 2),
        ("audit", "", {"BLACKJACK_DECKS": "3"}, 78),
        ("run", "", {}, 78),
        ("check", "", {}, 78),
    ],
)
def test_exit_statuses(tmp_path, words, typed, variables, status):
    assert command(tmp_path, *words.split(), typed=typed, **variables).returncode == status


def test_the_json_of_odds_and_edge(tmp_path):
    rules = ["--decks", "2", "--soft17", "HIT", "--no-das", "--surrender", "--pays", "6:5", "--json"]
    odds = json.loads(command(tmp_path, "odds", "8 8", "--upcard", "K", *rules).stdout)
    assert (odds["hand"], odds["upcard"], odds["best"]) == ("8 8", "T", "split")
    assert odds["ev"].keys() == {"stand", "hit", "double", "split", "surrender"}
    edge = json.loads(command(tmp_path, "edge", *rules).stdout)
    assert edge["house_edge_percent"] == pytest.approx(1.84, abs=0.1)


def test_the_exports_are_byte_for_byte_what_they_were(tmp_path):
    then, database = json.loads((FIXTURES / "schema-1.json").read_text()), tmp_path / "data" / "blackjack.db"
    database.parent.mkdir()
    database.write_bytes((FIXTURES / "schema-1.db").read_bytes())
    assert command(tmp_path, "export", "balances").stdout == then["balances"]
    lines = [json.dumps(record, separators=(",", ":")) for record in then["rounds"]]
    assert command(tmp_path, "export", "rounds").stdout.splitlines() == lines
    assert command(tmp_path, "audit").returncode == 0


def test_the_audit_finds_damage_in_an_older_file_and_leaves_no_copy(tmp_path):
    database = tmp_path / "data" / "blackjack.db"
    database.parent.mkdir()
    data = bytearray((FIXTURES / "schema-1.db").read_bytes())
    with closing(sqlite3.connect(f"{(FIXTURES / 'schema-1.db').as_uri()}?immutable=1", uri=True)) as db:
        sql = "SELECT rootpage * page_size FROM sqlite_schema, pragma_page_size WHERE name = ?"
        data[db.execute(sql, ("wallets_by_balance",)).fetchone()[0] - 2] ^= 1
    database.write_bytes(data)

    done = command(tmp_path, "audit")

    assert (done.returncode, "wallets_by_balance" in done.stdout) == (1, True)
    assert database.read_bytes() == data
    assert not [path for path in database.parent.iterdir() if path.is_dir()]
