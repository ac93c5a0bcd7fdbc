import json
import re

import discord
import pytest

from tests.support.club import WINS_ON_STAND
from tests.support.server import live_labels, said, text

PNG = b"\x89PNG"


@pytest.mark.parametrize(
    ("command", "public", "words"),
    [
        ("blackjack help", False, "How to play"),
        ("blackjack rules", False, "House edge: 0.330%"),
        ("blackjack stats", True, "/blackjack bet"),
        ("blackjack history", False, "/blackjack bet"),
        ("blackjack verify", False, "commitment"),
        ("blackjack drill", False, "What's your move?"),
        ("chips balance", False, "## 1,000 chips"),
        ("chips daily", False, "**1,500 chips**"),
        ("chips top", True, "Nobody is ranked yet"),
        ("chips data", False, "download"),
    ],
)
async def test_a_newcomer_gets_a_useful_answer(server, command, public, words):
    result = await server.slash(server.ann, command)
    assert (not result.ephemeral, words in said(result)) == (public, True)


async def test_the_worker_draws_the_chart_and_the_stats(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    stats = await server.slash(server.bob, "blackjack stats", member=server.ann)
    assert "1 win · 0 losses · 0 pushes" in said(stats)
    assert (await server.file(stats.response)).startswith(PNG)
    assert (await server.file((await server.slash(server.ann, "blackjack chart")).response)).startswith(PNG)


async def test_the_figures_come_when_discord_refuses_the_picture(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    stats = await server.slash(server.ann, "blackjack stats")
    assert ("Up 15 chips" in said(stats), stats.response.attachments) == (True, [])


async def test_help_names_only_real_commands_by_their_registered_ids(server):
    registered = {
        (f"{group.name} {command.name}", str(group.id))
        for group in await server.env.bot.tree.fetch_commands()
        for command in group.options
    }
    await server.restart()
    named = set(re.findall(r"</([a-z ]+):(\d+)>", said(await server.slash(server.ann, "blackjack help"))))
    assert {"blackjack bet", "blackjack me", "chips break"} <= {name for name, _ in named}
    assert named <= registered


async def test_the_leaderboard_changes_its_ranking_in_place(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    top = (await server.slash(server.ann, "chips top")).response
    await server.press(server.ann, top, "Won")
    assert "Biggest winnings\n🥇 **Ann** · +15" in text(top)
    copy = await server.press(server.bob, top, "Rounds")
    assert (copy.ephemeral, "**Bob** is not ranked yet" in said(copy)) == (True, True)
    assert "Biggest winnings" in text(top)


@pytest.mark.parametrize("command", ["chips give", "casino grant"])
async def test_naming_someone_who_is_not_a_member_says_so(server, command):
    result = await server.slash(server.mod, command, member=server.env.create_user("stranger"), amount="5")
    assert (result.ephemeral, "not a member of this server" in said(result)) == (True, True)


@pytest.mark.parametrize("command", ["blackjack verify", "casino export"])
async def test_a_file_is_tried_even_without_the_permission(server, command):
    await server.bet(server.mod, 10, "A 9 K 7")
    shut = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    server.channel = server.guild.create_text_channel("plain", overwrites=shut)
    assert len((await server.slash(server.mod, command)).response.attachments) == 1


@pytest.mark.parametrize(
    ("command", "words"), [("blackjack verify", "Fair deal"), ("casino export", "may not attach files")]
)
async def test_a_file_that_discord_refuses_names_the_permission(server, command, words):
    await server.bet(server.mod, 10, "A 9 K 7")
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013)
    result = await server.slash(server.mod, command)
    assert (words in said(result), "Attach Files" in said(result)) == (True, True)
    assert (result.ephemeral, result.response.attachments) == (True, [])


async def test_pages_and_drills_outlast_a_restart(server):
    for bet in range(1, 8):
        await server.bet(server.ann, bet, "A 9 K 7")
    history = (await server.slash(server.ann, "blackjack history")).response
    drill = (await server.slash(server.ann, "blackjack drill")).response
    await server.restart()
    await server.press(server.ann, history, "Next")
    assert ("on a bet of 1\n" in text(history), live_labels(history.message)) == (
        True,
        ["Previous", "Review"],
    )
    await server.press(server.ann, drill, "Stand")
    assert "of 1 right" in text(drill)


async def test_outside_the_listed_channels_everything_is_private(server):
    elsewhere = server.guild.create_text_channel("tables")
    await server.slash(server.mod, "casino channels", add=elsewhere)
    assert elsewhere.mention in said(await server.slash(server.ann, "blackjack bet", amount="5"))
    assert (await server.slash(server.ann, "chips top")).ephemeral
    assert (await server.slash(server.ann, "blackjack stats")).ephemeral
    assert (await server.slash(server.ann, "chips give", member=server.bob, amount="1")).ephemeral
    thread = await server.env.bot.get_channel(elsewhere.id).create_thread(
        name="t", type=discord.ChannelType.public_thread
    )
    await server.env.settle()
    server.channel = next(each for each in elsewhere.threads if each.id == thread.id)
    assert not (await server.bet(server.ann, 5, WINS_ON_STAND)).ephemeral


async def test_a_break_takes_a_confirmation_and_stops_old_buttons(server):
    result = await server.bet(server.ann, 10, "A 9 K 7")
    await server.press(
        server.ann, (await server.slash(server.ann, "chips break", length="day")).response, "Cancel"
    )
    server.stack("A 9 K 7")
    assert not (await server.press(server.ann, result, "Again")).ephemeral
    await server.press(
        server.ann, (await server.slash(server.ann, "chips break", length="week")).response, "Start"
    )
    assert "on a break" in said(await server.press(server.ann, result, "Again"))


async def test_data_is_downloaded_then_deleted(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    menu = (await server.slash(server.ann, "chips data")).response
    download = await server.press(server.ann, menu, "Download")
    assert (download.ephemeral, json.loads(await server.file(download.response))["chips"]) == (True, "1015")
    question = (await server.press(server.ann, menu, "Delete")).response
    assert "you start at 0 chips" in text(question)
    await server.press(server.ann, question, "Delete my data")
    assert "## 0 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_rules_show_how_a_change_moves_the_edge(server):
    result = await server.slash(server.mod, "casino rules", blackjack_pays="6:5", soft17="hit", decks=6)
    assert "House edge: 1.887%\nBefore this change it was 0.330%." in said(result)


async def test_settings_grants_bars_and_the_ledger(server):
    assert "Suits as letters: off → **on**" in said(
        await server.slash(server.mod, "casino settings", suit_letters=True, max_bet=20)
    )
    assert "above the largest" in said(await server.slash(server.mod, "casino settings", min_bet=21))
    assert "\n  S  " in text(await server.bet(server.ann, "max", "A 9 K 7"))
    await server.slash(server.mod, "casino grant", member=server.ann, amount="1k", reason="**prize**")
    ledger = said(await server.slash(server.mod, "casino ledger", member=server.ann))
    assert f"**+1,000** · Granted by {server.mod.mention}\n“\\*\\*prize\\*\\*”\n<t:" in ledger
    await server.slash(server.mod, "casino bar", member=server.ann)
    assert "barred" in said(await server.slash(server.ann, "blackjack bet", amount="1"))
    await server.slash(server.mod, "casino bar", member=server.ann, lift=True)
    assert not (await server.bet(server.ann, 1, WINS_ON_STAND)).ephemeral


async def test_the_moderator_role_grants_but_does_not_reset(server):
    role = server.guild.create_role("Croupiers")
    croupier = server.member("Cat", roles=[role])
    (command,) = [each for each in await server.env.bot.tree.fetch_commands() if each.name == "casino"]
    server.guild.set_command_permissions(command, {server.guild.default_role: True})
    await server.slash(server.mod, "casino settings", moderator_role=role)
    assert "Granted" in said(await server.slash(croupier, "casino grant", member=server.bob, amount="1"))
    assert "not enough" in said(await server.slash(croupier, "casino reset"))
    assert "not enough" in said(await server.slash(croupier, "casino settings", no_moderator_role=True))
    assert "Manage Server" in said(await server.slash(server.bob, "casino export"))


async def test_an_import_is_previewed_applied_ranked_and_undone(server):
    members = [server.member(f"Player{n}") for n in range(12)]
    rows = "".join(f"{member.id};{n}\r\n" for n, member in enumerate(members))
    preview = (
        await server.slash(server.mod, "casino import", file=("old.csv", f"ID;Cash\r\n{rows}".encode()))
    ).response
    assert "12 wallets to set, 12 of them new.\n- Their total goes from 0 to 66 chips." in text(preview)
    await server.press(server.mod, preview, "Import")

    top = (await server.slash(members[0], "chips top")).response
    assert "🥇 **Player11** · 11 chips" in text(top)
    assert "**Player0** is #12 of 12" in text(top)
    assert sum("/members/" in request.path for request in server.env.http_requests) == 10
    assert (await server.press(server.bob, top, "Next")).ephemeral
    await server.press(members[0], top, "Next")
    assert "`11` **Player1**" in text(top)

    undo = (
        await server.slash(server.mod, "casino import", file=("undo.csv", await server.file(preview)))
    ).response
    await server.press(server.mod, undo, "Import")
    exported = await server.file((await server.slash(server.mod, "casino export")).response)
    assert exported.count(b",1000\n") == 12


async def test_a_bad_file_is_refused_with_its_row(server):
    result = await server.slash(server.mod, "casino import", file=("x.csv", b"user,chips\n3.1E+17,5\n"))
    assert ("ow 2" in said(result), "Nothing was changed" in said(result)) == (True, True)


async def test_old_balances_that_discord_will_not_take_stay_on_the_host(server, tmp_path):
    await server.slash(server.ann, "chips daily")
    question = (await server.slash(server.mod, "casino reset")).response
    server.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    await server.press(server.mod, question, "Reset")
    (saved,) = tmp_path.glob("replaced-*.csv")
    assert saved.read_text().endswith(f"{server.ann.id},1500\n")
    assert saved.name in text(question)


@pytest.mark.parametrize(
    ("command", "options"), [("casino take", {"amount": "5"}), ("casino ledger", {}), ("blackjack stats", {})]
)
async def test_a_stranger_is_turned_away_but_not_someone_who_left(server, command, options):
    stranger = server.env.create_user("stranger")
    result = await server.slash(server.mod, command, member=stranger, **options)
    assert (result.ephemeral, "not a member of this server" in said(result)) == (True, True)
    assert not await server.database.read(lambda db: db.execute("SELECT 1 FROM wallets").fetchall())
    await server.slash(server.bob, "chips balance")
    server.guild.remove_member(server.bob)
    for known in (server.bob.user, server.ann):
        assert "not a member" not in said(await server.slash(server.mod, command, member=known, **options))


async def test_empty_stats_name_no_bet(server):
    assert "`/blackjack bet` deals" in said(await server.slash(server.ann, "blackjack stats"))


async def test_a_second_tap_does_not_answer_the_drills_next_hand(server):
    drill = (await server.slash(server.ann, "blackjack drill")).response
    for answered in (1, 2):
        await server.press(server.ann, drill, "Stand")
        await server.press(server.ann, drill, "Stand", after=0)
        assert f"of {answered} right" in text(drill) and "Next hand" in text(drill)


async def test_a_habit_says_when_the_charts_move_was_not_open(server):
    await server.slash(server.ann, "blackjack rules")  # waits for the coach
    for _ in range(3):
        posted = await server.bet(server.ann, 10, "2 6 3 T 6 2")
        for label in ("Hit", "Stand"):
            await server.press(server.ann, posted, label)
    stats = said(await server.slash(server.ann, "blackjack stats"))
    assert "Stood on hard 11 against a dealer 6. **Can't double? Hit instead.**" in stats
