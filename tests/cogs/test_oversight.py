"""Bars listed, prizes for a group, undoing and the economy, through the real commands."""

import discord
import pytest

from bot.model.request import DAY
from tests.cogs.test_moderating import grant
from tests.released.test_buttons import press
from tests.support.club import WINS_ON_STAND
from tests.support.server import button_ids, live_labels, menu, said, text


async def casino(server, command, **options):
    return (await server.slash(server.mod, f"casino {command}", **options)).response


async def pick(server, asked, *members):
    return await server.mod.select(asked.message, members, custom_id=menu(asked.message).custom_id)


async def balances(server):
    sql = "SELECT name, balance / 100 FROM wallets WHERE user NOT NULL"
    return await server.database.read(lambda db: dict(db.execute(sql)))


@pytest.fixture
async def logged(server):
    """Gives the log's newest post."""
    channel = server.guild.create_text_channel("log")
    await casino(server, "settings", log_channel=channel)

    async def newest():
        await server.painted()
        return channel.history()[-1]

    return newest


async def test_the_bars_are_listed_with_ends_and_reasons_and_no_break(server):
    assert "Nobody is barred" in text(await casino(server, "bar"))
    lapsed, lifted, gone = map(server.member, ("Lapsed", "Lifted", "Gone"))
    await casino(server, "bar", member=lapsed, length="day")
    server.skip(DAY + 1)
    await server.press(
        server.bob, (await server.slash(server.bob, "chips break", length="week")).response, "Start"
    )
    await grant(server, gone)
    for member in (lifted, gone):
        await casino(server, "bar", member=member, reason="Secret")
    await casino(server, "bar", member=lifted, lift=True)
    asked = await server.press(gone, data := (await server.slash(gone, "chips data")).response, "Delete")
    await server.press(gone, asked.response or data, "Delete")
    await casino(server, "bar", member=server.ann, length="week", reason="*Alt*")

    title, who, why, end, nameless = text(await casino(server, "bar")).splitlines()
    assert (title, who) == (
        "### 2 members are barred",
        f"{server.ann.mention} · Barred by {server.mod.mention}",
    )
    assert why == "“\\*Alt\\*”" and end.startswith("The bar ends on <t:")
    assert nameless.startswith("1 of them has deleted their data")
    assert "Choose the `member`" in text(await casino(server, "bar", lift=True))


async def test_the_list_of_bars_turns_its_pages(server):
    members = [server.member(f"Alt{number}") for number in range(9)]
    for member in members:
        await casino(server, "bar", member=member, reason="*" * 120)
    page = await casino(server, "bar")
    assert members[0].mention not in text(page)
    await server.press(server.mod, page, "Next")
    assert members[0].mention in text(page) and members[1].mention not in text(page)


async def test_a_group_is_paid_once_with_one_announcement_and_one_post(server, logged):
    winners = [server.member(f"Winner{number}") for number in range(24)] + [server.member("X", nick="*Nick*")]
    asked = await casino(server, "prize", amount="1.5k", reason="Quiz night")
    offered = menu(asked.message)
    assert (offered.type, offered.max_values) == (discord.ComponentType.user_select, 25)
    await pick(server, asked, server.ann)
    await pick(server, asked, *winners)
    assert await balances(server) == {} and live_labels(asked.message) == ["Pay 25 members", "Cancel"]
    pay = button_ids(asked.message)[0]
    await server.press(server.mod, asked, "Pay")
    assert "already been answered" in said(await press(server, server.mod, pay))

    assert list((await balances(server)).values()) == [2500] * 25
    (news,) = (text(each) for each in server.channel.history() if "🏆" in text(each))
    assert "1,500 chips for each" in news and "**Winner23** and **\\*Nick\\***\n“Quiz night”" in news
    post = text(await logged())
    assert "granted 1,500 chips to each" in post and all(each.mention in post for each in winners)


async def test_nobody_is_paid_unless_all_can_be(server):
    await grant(server, server.bob, str(10**12 - 1000))
    asked, before = await casino(server, "prize", amount="5"), await balances(server)
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    for other, why in [(server.bob, "pass the limit"), (robot, "Bots don't play")]:
        await pick(server, asked, server.ann, other)
        assert why in said(await server.press(server.mod, asked, "Pay"))
        assert await balances(server) == before
    await pick(server, asked, server.ann)
    assert "**Ann** wins 5 chips!" in said(await server.press(server.mod, asked, "Pay"))


async def test_a_prize_needs_an_amount_and_lapses_with_a_restart(server):
    for amount in ("half", "lots", "9999999999999"):
        assert not button_ids((refused := await casino(server, "prize", amount=amount)).message)
        assert "Who wins" not in text(refused)
    await pick(server, asked := await casino(server, "prize", amount="5"), server.ann)
    await server.restart()
    assert "lapsed" in said(await server.press(server.mod, asked, "Pay"))


async def test_a_member_is_reset_and_that_is_undone_after_a_restart(server, logged):
    await grant(server, server.ann, "9k")
    await grant(server, server.bob, "5")
    asked = await casino(server, "reset", member=server.ann, reason="Typo")
    assert "from 10,000 to 1,000 chips" in text(asked)
    await server.press(server.mod, asked, "Reset")
    assert await balances(server) == {"Ann": 1000, "Bob": 1005}
    assert text(await logged()).startswith("**Mod** reset the chips and stats of **Ann**.\n“Typo”")

    await server.restart()
    preview = (await server.press(server.mod, asked, "Undo")).response
    assert f"<@{server.ann.id}> · Their balance goes from 1,000 to 10,000 chips" in text(preview)
    assert "do not return" in text(preview)
    await server.press(server.mod, preview, "Undo")
    assert await balances(server) == {"Ann": 10_000, "Bob": 1005} and not live_labels(preview.message)
    assert text(await logged()).startswith("**Mod** undid")
    assert "nothing left to undo" in said(await server.press(server.mod, asked, "Undo"))
    assert "+9,000 · Put back by" in text(await casino(server, "ledger"))


async def test_only_a_manager_can_undo_an_import_from_the_log(server, logged):
    asked = await casino(server, "import", file=("old.csv", f"user,chips\n{server.bob.id},7\n".encode()))
    await server.press(server.mod, asked, "Import")
    (undo,) = button_ids(post := await logged())
    assert "Manage Server" in said(await server.ann.click(post, custom_id=undo))
    preview = (await server.mod.click(post, custom_id=undo)).response
    assert preview.message.flags.ephemeral and "1 wallet that the import made" in text(preview)
    await server.press(server.mod, preview, "Undo")
    assert await balances(server) == {}


async def test_the_economy_says_what_deleted_members_left_in_its_total(server):
    await server.slash(server.bob, "chips give", member=server.ann, amount="100")
    data = (await server.slash(server.bob, "chips data")).response
    await server.press(server.bob, (await server.press(server.bob, data, "Delete")).response, "Delete")
    shown = text(await casino(server, "economy"))
    assert "Members hold 2,000 chips\nThe richest ten hold **55%**" in shown
    assert "The total counts 900 chips left by members who deleted their data." in shown


async def test_the_economy_is_plotted_and_put_in_words(server):
    assert "Members hold 0 chips" in text(await casino(server, "economy"))
    await grant(server, server.bob, "1k")
    server.skip(30 * DAY)
    await server.press(server.ann, await server.bet(server.ann, 100, WINS_ON_STAND), "Stand")
    await server.bet(server.ann, 10, WINS_ON_STAND)
    shown = await casino(server, "economy")
    assert text(shown).splitlines() == [
        "### Members hold 3,100 chips",
        "The richest ten hold **100%** of that.",
        "### In the last four weeks",
        "**1** member played.",
        "Change in chips: **+1,100 (+55.0%)**",
        "1. Starting chips · **+1,000**",
        "2. Against the house · **+100**",
        "The total includes 10 chips in play.",
    ]
    assert shown.message.flags.ephemeral and (await server.file(shown)).startswith(b"\x89PNG")


async def test_help_tells_only_moderators_of_the_calendar(server):
    for who, told in [(server.mod, True), (server.ann, False)]:
        assert ("casino calendar" in said(await server.slash(who, "blackjack help"))) == told
