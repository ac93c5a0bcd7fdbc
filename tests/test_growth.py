"""The places that later features build on: a new rule, and a setting that is not known."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from bot.casino.admin import moderation
from bot.engine.rules import RULES, Rules
from bot.model.settings import SETTINGS
from bot.screens.admin.setting_text import SETTING_TEXT
from bot.screens.options import RULE_TEXT
from bot.store import meta
from tests.support.club import MOD, SERVER

ROOT = Path(__file__).parents[1]
USES_A_NEW_RULE = """
import io, json, sys
from bot import config
from bot.cli.main import app
from bot.engine.check import discrepancies
from bot.engine.record import Record
from bot.files.record_stream import read_records
from bot.store import encoding
from cogs.casino_commands import CasinoCommands

rules = config.load({"BLACKJACK_TIPPING": "on"}).defaults.rules
(old,) = read_records(io.BytesIO(sys.argv[1].encode()))
new = Record(old.id, rules, old.secret, old.commitment, old.seats, old.dealer, rules.format)
print(json.dumps({
    "stored": [encoding.rules_text(each) for each in (old.rules, rules)],
    "read": [encoding.read_rules(text).tipping for text in ("6 stand 1 1 3:2", encoding.rules_text(rules))],
    "old": [old.as_json(), discrepancies(old)],
    "new": [new.as_json()["format"], new.as_json()["rules"]["tipping"]],
    "round trip": list(read_records(io.BytesIO(json.dumps(new.as_json()).encode()))) == [new],
    "option": "tipping" in [each.name for each in CasinoCommands.rules.parameters],
}))
app(["edge", "--help"])
"""


def test_a_rule_is_added_by_declaring_it_and_giving_its_words(tmp_path):
    for package in ("bot", "cogs"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for file, after, addition in [
        (
            "engine/rules.py",
            'hit_split_aces: bool = field(default=False, metadata={"format": 2})\n',
            '    tipping: bool = field(default=False, metadata={"format": 3})\n',
        ),
        ("screens/options.py", "RULE_TEXT = {\n", '"tipping": RuleText("Allow tips", str, str),\n'),
    ]:
        path = tmp_path / "bot" / file
        path.write_text(path.read_text().replace(after, after + addition, 1))
    record = json.loads((ROOT / "tests/fixtures/schema-1.json").read_text())["rounds"][0]

    script = [sys.executable, "-c", USES_A_NEW_RULE, json.dumps(record)]
    found, usage = subprocess.check_output(script, cwd=tmp_path, text=True).split("\n", 1)

    assert json.loads(found) == {
        "stored": ["6 stand 1 1 3:2", "6 stand 1 1 3:2 peek any 4 0 0 1"],
        "read": [False, True],
        "old": [record, []],
        "new": [3, True],
        "round trip": True,
        "option": True,
    }
    assert "--tipping / --no-tipping" in usage


def test_every_rule_and_setting_has_its_words():
    assert RULE_TEXT.keys() == {rule.name for rule in RULES}
    assert SETTINGS.keys() <= SETTING_TEXT.keys()


def test_a_stored_setting_that_is_not_known_is_kept_and_ignored(club):
    later = {"confetti": "lots", "rules": 1, "decks": 3, "soft17": "hit"}
    meta.save_server_settings(club.db, SERVER, json.dumps(later))
    assert club.do(MOD, moderation.configure, {"gifts": False}).after.rules == Rules(soft17="hit")
    assert json.loads(meta.server_settings(club.db, SERVER)) == later | {"gifts": False}


def test_every_insert_names_its_columns():
    source = "".join(path.read_text() for path in (ROOT / "bot").rglob("*.py"))
    following = re.findall(r"INSERT (?:OR \w+ )?INTO \w+\s*(.)", source)
    assert len(following) > 10 and set(following) == {"("}


def test_no_class_name_is_used_twice():
    paths = [path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py")]
    names = Counter(
        re.findall(r"^\s*class (\w+)", "\n".join(path.read_text() for path in paths), re.MULTILINE)
    )
    assert names["Round"] == 1 and [name for name, uses in names.items() if uses > 1] == []
