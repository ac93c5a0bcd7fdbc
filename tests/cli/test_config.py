import re
from pathlib import Path

import pytest

from bot.config import KINDS, Config, load
from bot.config.sources import BadSettings
from bot.engine.rules import Rules
from bot.model.bucket import Bucket

EXAMPLE = (Path(__file__).parents[2] / "config.example.toml").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_example_loads_as_the_defaults_however_it_is_saved(encoding):
    Path("config.toml").write_text(f"# Zoë's\n{EXAMPLE}", encoding=encoding, newline="\r\n")
    Path(".env").write_text("DISCORD_TOKEN = 'a.b.c'\n", encoding=encoding, newline="\r\n")
    assert load({}) == Config(discord_token="a.b.c")


def test_the_example_explains_every_setting():
    assert set(re.findall(r"^(?:# )?(\w+) = ", EXAMPLE, re.MULTILINE)) == set(KINDS) - {"discord_token"}


def test_a_preset_yields_to_a_rule_beside_it_and_replaces_those_of_a_weaker_source():
    Path("config.toml").write_text('decks = 8\npreset = "European"')
    assert load({}).defaults.rules == Rules(decks=8, hole_card="none", double="9-11")
    assert load({"BLACKJACK_PRESET": "standard", "BLACKJACK_MAX_HANDS": "2"}).defaults.rules == Rules(
        max_hands=2
    )
    with pytest.raises(BadSettings, match="must be one of standard, european"):
        load({"BLACKJACK_PRESET": "monaco"})


@pytest.mark.parametrize(
    ("file", "text", "encoding", "symbol"),
    [
        ("config.toml", 'symbol = "{}"', "cp1251", "руб"),
        ("config.toml", '# Настройки бота\nmin_bet = 5\nsymbol = "{}"', "cp1251", "фишек"),
        ("config.toml", '# Einsätze für Anfänger\nmin_bet = 5\nsymbol = "{}"', "cp1252", "€"),
        ("config.toml", 'symbol = "{}"', "cp1252", "Münze"),
        ("config.toml", EXAMPLE.replace('symbol = ""', 'symbol = "{}"'), "cp1252", "£"),
        ("config.toml", EXAMPLE.replace('symbol = ""', 'symbol = "{}"'), "cp1251", "руб"),
        (".env", "DISCORD_TOKEN=a.b.c\nBLACKJACK_SYMBOL={}", "cp1251", "р"),
        ("config.toml", 'symbol = "{}"', "cp1252", "€"),
        ("config.toml", '# My settings for the bot\nsymbol = "{}"', "cp1252", "ação"),
        ("config.toml", 'symbol = "{}"', "utf-8", "€"),
        ("config.toml", 'symbol = "{}"', "utf-8", "руб"),
        ("config.toml", '# coding: latin-1\nsymbol = "{}"', "utf-8", "🪙"),
        (".env", "BLACKJACK_SYMBOL={}", "utf-16", "円"),
    ],
    ids=lambda value: value[:12],
)
def test_a_short_file_is_read_in_the_encoding_that_it_was_saved_in(file, text, encoding, symbol):
    Path(file).write_text(text.format(symbol) + "\n", encoding=encoding, newline="\r\n")
    assert load({}).defaults.symbol == symbol


@pytest.mark.parametrize("name", ["LANGUAGE", "DATABASE", "IDLE_SECONDS"])
def test_another_programs_variable_is_left_alone_though_a_setting_has_its_name(name):
    Path(".env").write_text(f"{name}=postgres://db\nDISCORD_TOKEN=a\nDISCORD_TOKEN_2=b\nKEY='x\ny'\n")
    assert load({}) == Config(discord_token="a")
    assert f"The bot's own is BLACKJACK_{name}." in load({}).warning


@pytest.mark.parametrize("line", ['BLACKJACK_DATABASE="chips.db', "BLACKJACK_DECKS 2", "BLACKJACK_DECKS: 2"])
def test_a_line_of_ours_that_cannot_be_read_is_not_skipped(line):
    Path(".env").write_text(f"PORT=80\n{line}\n")
    with pytest.raises(BadSettings, match="line 2: expected NAME=value"):
        load({})


@pytest.mark.parametrize("key", ["DATABASE", "BACKUP_FOLDER"])
@pytest.mark.parametrize(
    "text",
    [
        *("s3://bucket/x", "sqlite:///b.db", "C:\\chips", "drive:backups", "me@nas:/chips", ":memory:"),
        *("$DATA/b.db", "${DATA}/b.db", "$EMPTY/b.db", "~nobody-here/b"),
    ],
)
def test_what_only_looks_like_a_path_is_refused(monkeypatch, key, text):
    monkeypatch.delenv("DATA", raising=False)
    monkeypatch.setenv("EMPTY", "")
    Path(".env").write_text(f"BLACKJACK_{key}={text}")
    with pytest.raises(BadSettings, match=f"{key} in .env must be a path on this machine"):
        load({})


def test_a_variable_in_a_path_is_filled_in(monkeypatch):
    monkeypatch.setenv("DATA", "/srv")
    assert load({"BLACKJACK_DATABASE": "$DATA/b.db"}).database == Path("/srv/b.db")


@pytest.mark.parametrize(("typed", "code"), [("es", "es-ES"), ("PT", "pt-BR"), ("de_DE", "de"), ("", "")])
def test_a_language_needs_no_region(typed, code):
    Path("config.toml").write_text(f'language = "{typed}"')
    assert load({}).defaults.language == code


def test_the_environment_beats_dotenv_which_beats_the_file():
    Path("other.toml").write_text("idle_seconds = 1\nbackups_kept = 1\ndecks = 1\nmax_bet = 40")
    Path(".env").write_text("BLACKJACK_CONFIG=other.toml\nBLACKJACK_IDLE_SECONDS=2\nBLACKJACK_DECKS=2")
    config = load({"BLACKJACK_IDLE_SECONDS": "3", "BLACKJACK_DECKS": "", "BLACKJACK_DAS": "No"})
    assert (config.idle_seconds, config.backups_kept, config.defaults.max_bet) == (3, 1, 40_00)
    assert (config.defaults.rules.decks, config.defaults.rules.das) == (2, False)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("idle_secs = 5", "'idle_secs' in config.toml is not a setting. Did you mean idle_seconds?"),
        ("[rules]\ndecks = 2", "'rules'"),
        ("idle_seconds = 0", "idle_seconds in config.toml must be a number of seconds above 0"),
        ("idle_seconds = true", "idle_seconds"),
        ("starting_chips = 1.5", "starting_chips"),
        ("starting_chips = 1.000", "starting_chips"),
        ("decks = 3", "decks in config.toml must be one of 1, 2, 4, 6, 8"),
        ("gifts = 'maybe'", "gifts"),
        ("symbol = '@here'", "symbol in config.toml must be one emoji"),
        ("language = 'nl'", "language in config.toml must be empty, or one of en, de"),
        ("privacy_url = 'example.com/privacy'", "privacy_url in config.toml must be a web address"),
        ("privacy_url = 'https://example.com/a b'", "privacy_url"),
        (f"privacy_url = 'https://example.com/{'x' * 500}'", "up to 512 characters"),
        ("backup_url = 'https://example.com/bucket'", "backup_url in config.toml must be an address such as"),
        ("database = [1]", "database"),
        ('database = "C:\\temp"', "database"),
        ("min_bet = 9\nmax_bet = 8", "min_bet is above max_bet"),
        ("\nsoft17 = hit", "line 2"),
    ],
)
def test_a_bad_file_is_refused_by_name(text, named):
    Path("config.toml").write_text(text)
    with pytest.raises(BadSettings, match=re.escape(named)):
        load({})


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"BLACKJACK_DATABSE": "x"}, "Did you mean BLACKJACK_DATABASE?"),
        ({"BLACKJACK_ACTIONS_PER_MINUTE": "-1"}, "BLACKJACK_ACTIONS_PER_MINUTE in the environment"),
        ({"BLACKJACK_CONFIG": "missing.toml"}, "missing.toml cannot be read"),
        ({"DISCORD_TOKEN": "hunter2 oops"}, "DISCORD_TOKEN"),
    ],
)
def test_a_bad_variable_is_refused_by_name(variables, named):
    with pytest.raises(BadSettings, match=re.escape(named)) as refused:
        load(variables)
    assert "hunter2" not in str(refused.value)


def test_the_host_gives_a_default_symbol_and_language():
    defaults = load({"BLACKJACK_SYMBOL": "🪙", "BLACKJACK_LANGUAGE": "pt-br"}).defaults
    assert (defaults.symbol, defaults.language) == ("🪙", "pt-BR")


def test_the_policys_address_cannot_end_its_link():
    config = load({"BLACKJACK_PRIVACY_URL": "https://example.com/rules_(bot)?a=%20#é"})
    assert config.house().privacy_url == "https://example.com/rules_%28bot%29?a=%20#%C3%A9"


def test_a_token_pasted_alone_into_dotenv_is_not_repeated():
    Path(".env").write_text("hunter2\n")
    with pytest.raises(BadSettings, match=r"^\.env, line 1: expected NAME=value\.$"):
        load({})


@pytest.mark.parametrize("name", ["BLACKJAK_DATABASE", "BLACKJACK-DECKS", "DISCORD_TOKN"])
def test_a_near_miss_in_dotenv_is_refused_and_a_strangers_key_is_not(name):
    Path(".env").write_text("PORT=80\nDISCORD_GUILD=1\n")
    assert load({}) == Config()
    Path(".env").write_text(f"{name}=2\n")
    with pytest.raises(BadSettings, match=f"{name}.*Did you mean"):
        load({})


def test_dotenv_can_be_set_aside():
    Path(".env").write_text("BLACKJACK_DATABASE=dev.db")
    assert load({"BLACKJACK_ENV_FILE": "/dev/null"}) == Config()


@pytest.mark.parametrize(("file", "line"), [(".env", "{}={}"), ("config.toml", '{} = "{}"')])
def test_the_buckets_keys_go_wherever_the_other_settings_are(file, line):
    given = {
        "ACCESS_KEY_ID": "id",
        "SECRET_ACCESS_KEY": "hush",
        "DEFAULT_REGION": "auto",
        "ENDPOINT": "s3.example",
    }
    Path(file).write_text("\n".join(line.format(f"AWS_{name}", value) for name, value in given.items()))
    config = load({"BLACKJACK_BACKUP_URL": "S3://bucket/a/b/"})
    assert config.bucket(config.backup_url) == Bucket(
        "bucket", "a/b", "https://s3.example", "auto", "id", "hush", ""
    )
    assert "hush" not in repr(config) + repr(config.bucket(config.backup_url))


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"AWS_SECRET_ACCESS_KEY": ""}, "needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"),
        ({"AWS_ACCESS_KEY_ID": "<your key>"}, "as your provider gave it"),
        ({"AWS_REGION": "US East"}, "AWS_REGION must be"),
        ({"AWS_ENDPOINT_URL": "https://<account>.example"}, "AWS_ENDPOINT_URL must be"),
    ],
)
def test_aws_variables_are_judged_only_when_there_is_a_bucket(variables, named):
    Path(".env").write_text("AWS_REGIONS=all")
    variables = {"AWS_ACCESS_KEY_ID": "id", "AWS_SECRET_ACCESS_KEY": "hush"} | variables
    assert load(variables).backup_url == ""
    with pytest.raises(BadSettings, match=named):
        load(variables | {"BLACKJACK_BACKUP_URL": "s3://bucket"})
