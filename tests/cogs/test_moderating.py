"""A moderator's jobs, through the real commands."""

import asyncio

import discord
import pytest
import simcord

from bot.model.request import DAY
from bot.model.settings import SETTINGS
from bot.screens.admin.setting_text import SECTIONS
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import button_ids, live_labels, said, text


def requests(server, method, part):
    return sum(each.method == method and part in each.path for each in server.env.http_requests)


async def delete(server, channel):
    server.env.backend.delete_channel(channel.id)
    await server.env.settle()


async def grant(server, member, amount="5", **options):
    return await server.slash(server.mod, "casino grant", member=member, amount=amount, **options)


async def import_chips(server, chips, **options):
    rows = "user,chips\n" + "".join(f"{member.id},{amount}\n" for member, amount in chips.items())
    asked = await server.slash(server.mod, "casino import", file=("old.csv", rows.encode()), **options)
    await server.press(server.mod, asked.response, "Import")


@pytest.fixture
async def log(server):
    channel = server.guild.create_text_channel("log")
    await server.slash(server.mod, "casino settings", log_channel=channel)
    await server.painted()
    return channel


async def test_the_log_names_people_and_calls_nobody(server, log):
    await grant(server, server.ann, reason="Quiz")
    await server.painted()
    post = text(log.history()[-1])
    assert post.startswith("**Mod** granted 5 chips to **Ann**.\n“Quiz”")
    assert f"<@{server.mod.id}> → <@{server.ann.id}>" in post
    assert server.env.http_requests[-1].json["allowed_mentions"] == {"parse": []}


async def test_a_resets_reason_reaches_the_log(server, log):
    asked = (await server.slash(server.mod, "casino reset", reason="New season")).response
    await server.press(server.mod, asked, "Reset")
    await server.painted()
    assert "“New season”" in text(log.history()[-1])


async def test_an_imports_reason_reaches_the_log(server, log):
    await import_chips(server, {server.ann: 7}, reason="Moving in")
    await server.painted()
    assert "“Moving in”" in text(log.history()[-1])


async def test_a_log_channel_that_the_bot_cannot_post_in_is_refused(server):
    shut = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = server.guild.create_text_channel("log", overwrites=shut)
    answer = said(await server.slash(server.mod, "casino settings", log_channel=channel, gifts=False))
    assert "I need these permissions there: Send Messages." in answer
    assert "Gifts: **on**" in said(await server.slash(server.mod, "casino settings"))


async def test_discords_word_on_a_log_channel_wins_over_the_cache(server, monkeypatch):
    usual = simcord.interactions.resolve_handle

    def with_app_permissions(actor, channel, resolved, **where):
        usual(actor, channel, resolved, **where)
        granted = discord.Permissions(view_channel=True)
        resolved["channels"][str(channel.id)]["app_permissions"] = str(granted.value)

    monkeypatch.setattr(simcord.interactions, "resolve_handle", with_app_permissions)
    answer = said(await server.slash(server.mod, "casino settings", log_channel=server.channel))
    assert "I need these permissions there: Send Messages." in answer


async def test_a_tournaments_reason_reaches_the_log(server, log):
    await server.slash(server.mod, "casino tournament", reason="Friday night")
    assert "already open" in said(await server.slash(server.mod, "casino tournament", reason="Another"))
    await server.painted()
    assert text(log.history()[-1]).startswith("**Mod** opened a tournament.\n“Friday night”")


async def test_a_forbidden_log_catches_up_in_order(server, log):
    path = f"/channels/{log.id}/messages"
    server.env.inject_error("POST", path, status=403, code=50013, times=None)
    for amount in "12":
        assert "Granted" in said(await grant(server, server.ann, amount))
    await server.wait(40)
    assert "2 posts are overdue" in said(await server.slash(server.mod, "casino settings"))

    server.env.backend.faults.clear()
    await server.slash(server.mod, "casino settings", log_channel=log)
    await server.painted()
    assert [text(post).split()[2] for post in log.history()[1:]] == ["1", "2"]


async def test_a_post_whose_reason_is_blocked_goes_without_it(server, log):
    server.env.inject_error("POST", f"/channels/{log.id}/messages", status=400, code=200000)
    await grant(server, server.ann, reason="Rude")
    await server.painted()
    assert "granted" in text(log.history()[-1]) and "Rude" not in text(log.history()[-1])


async def test_a_log_channel_that_is_found_gone_is_not_tried_again(server, log):
    server.env.inject_error("POST", f"/channels/{log.id}/messages", status=404, code=10003)
    await grant(server, server.ann)
    await server.painted()
    assert "Log channel: **none**" in said(await server.slash(server.mod, "casino settings"))


async def test_a_deleted_channel_leaves_the_list(server, log):
    first, second = (server.guild.create_text_channel(name) for name in "ab")
    for channel in (first, second):
        await server.slash(server.mod, "casino channels", add=channel)
    await delete(server, first)
    assert f"Go to {second.mention}." in said(await server.slash(server.ann, "blackjack bet", amount="5"))
    await delete(server, second)
    assert "`/casino channels`" in said(await server.slash(server.ann, "blackjack bet", amount="5"))
    await server.painted()
    assert "Rounds can't start anywhere" in text(log.history()[-1])


async def test_a_channel_that_was_deleted_unseen_leaves_the_list_at_the_next_start(server):
    gone = server.guild.create_text_channel("gone")
    for channel in (gone, server.channel):
        await server.slash(server.mod, "casino channels", add=channel)
    await server.env.bot.remove_cog("ChannelChanges")
    await delete(server, gone)
    assert gone.mention in said(await server.slash(server.mod, "casino channels"))
    await server.restart()
    bot = server.env.bot
    with server.env.time_context():  # simcord's restart leaves this event out
        await asyncio.gather(
            *(hear(bot.get_guild(server.guild.id)) for hear in bot.extra_events["on_guild_available"])
        )
    listed = said(await server.slash(server.mod, "casino channels"))
    assert gone.mention not in listed and server.channel.mention in listed


async def test_a_category_and_a_stage_can_be_listed(server):
    games, stage = server.guild.create_category("Games"), server.guild.create_stage_channel("Stage")
    for place in (games, stage):
        await server.slash(server.mod, "casino channels", add=place)
    inside = server.guild.create_text_channel("cards", category=games)
    for who, channel in [(server.ann, inside), (server.bob, stage)]:
        server.stack(WINS_ON_STAND)
        assert "Stand" in live_labels(
            (await who.slash(channel, "blackjack bet", amount="5")).response.message
        )
    assert "can't start here" in said(await server.slash(server.mod, "blackjack bet", amount="5"))


async def test_a_server_that_added_only_the_commands_can_list_a_channel(server):
    bot = server.env.bot
    bot._connection._remove_guild(bot.get_guild(server.guild.id))
    assert server.channel.mention in said(
        await server.slash(server.mod, "casino channels", add=server.channel)
    )
    assert "any channel" in said(await server.slash(server.mod, "casino channels", remove=server.channel))


@pytest.mark.parametrize(("typed", "bet"), [("1.500", 1500), ("max", 2000), ("hälfte", 1500)])
async def test_a_rooms_bet_is_read_in_the_players_language(server, typed, bet):
    await grant(server, server.ann, "2000")
    await server.slash(server.mod, "casino channels", add=server.channel, min_bet=1000, max_bet=2000)
    server.locales[server.ann.id] = "de"
    await server.bet(server.ann, typed, WINS_ON_STAND)
    assert f"**−{bet:,}**" in said(await server.slash(server.mod, "casino ledger", member=server.ann))


@pytest.mark.parametrize("timed_out", [False, True])
async def test_a_high_rollers_result_offers_that_rooms_bets(server, timed_out):
    ann, games = server.ann, server.guild.create_category("Games")
    server.channel = server.guild.create_text_channel("room", category=games)
    await server.slash(server.mod, "casino settings", max_bet=50)
    await server.slash(server.mod, "casino channels", add=games, min_bet=500, max_bet=5000)
    assert "from 500 to 5,000" in said(await server.slash(ann, "blackjack rules"))
    hand = await server.bet(ann, 500, WINS_ON_STAND)
    await (server.wait(120) if timed_out else server.press(ann, hand, "Stand"))
    assert live_labels(hand.message) == ["Again", "×2", "Bet…", "Verify"]

    await server.press(ann, hand := await server.bet(ann, 1100, LOSES_ON_STAND), "Stand")
    assert "out of chips" not in text(hand.message).lower() and live_labels(hand.message) == ["Verify"]


async def test_a_prize_is_announced_without_the_balance(server):
    answer = await grant(server, server.ann, "250", reason="Quiz night", announce=True)
    assert not answer.response.message.flags.ephemeral
    assert said(answer).strip() == "### 🏆 **Ann** wins 250 chips!\n“Quiz night”"
    for private in (await grant(server, server.ann), await grant(server, server.ann, "x", announce=True)):
        assert private.response.message.flags.ephemeral


async def test_a_barred_member_is_told_when_it_ends_and_is_promised_no_daily(server):
    await server.slash(server.mod, "casino bar", member=server.ann, length="week", reason="Alt")
    assert "until <t:" in said(await server.slash(server.ann, "chips daily"))
    assert live_labels((await server.slash(server.ann, "chips balance")).response.message) == []
    assert f"Barred by {server.mod.mention}\n“Alt”" in said(
        await server.slash(server.mod, "casino ledger", member=server.ann)
    )


async def test_a_newcomers_days_count_from_joining(server):
    await server.slash(server.mod, "casino settings", newcomer_days=2)
    server.skip(2 * DAY)
    new = server.member("New")
    assert "New members" in said(await server.slash(new, "chips give", member=server.bob, amount="5"))
    server.skip(2 * DAY + 1)
    assert "gives" in said(await server.slash(new, "chips give", member=server.bob, amount="5"))


async def test_the_servers_ledger_keeps_its_filter_from_page_to_page(server):
    await server.slash(server.ann, "chips give", member=server.bob, amount="7")
    for amount in range(1, 10):
        await grant(server, server.ann, str(amount))
    for options, gift_shown in [({}, True), ({"kind": "grant"}, False)]:
        page = (await server.slash(server.mod, "casino ledger", **options)).response
        await server.press(server.mod, page, "Next")
        assert (
            f"{server.ann.mention} +1 · Granted by" in text(page)
            and ("Gift from" in text(page)) == gift_shown
        )
    assert button_ids(page.message)[0] == "bj1:ledgerof:0:grant:0"
    assert f"{server.bob.mention} +1,000" in said(
        await server.slash(server.mod, "casino ledger", kind="start")
    )


async def test_those_who_have_left_drop_off_the_board_after_it_is_shown(server):
    others = [server.member(f"Gone{number}") for number in range(12)]
    for member in (*others, server.bob):
        await grant(server, member, "1" if member is server.bob else "9")
    for member in others:
        server.guild.remove_member(member)
    first = len(server.env.http_requests)
    board = (await server.slash(server.ann, "chips top")).response
    assert "Gone0" in str(server.env.http_requests[first].json)
    assert "Gone" not in text(board.message) and "🥇 **Bob**" in text(board.message)

    asked = requests(server, "GET", "/members/")
    await server.restart()
    assert "Gone" not in said(await server.slash(server.ann, "chips top"))
    assert requests(server, "GET", "/members/") == asked == 13

    back = [server.guild.add_member(member.user) for member in others[:2]]
    await server.slash(back[0], "chips balance")
    shown = said(await server.slash(server.ann, "chips top"))
    assert "**Gone0** · 1,009" in shown and "Gone1" not in shown
    server.skip(DAY + 1)
    assert "**Gone1** · 1,009" in text((await server.slash(server.ann, "chips top")).response.message)


async def test_a_board_does_not_wait_for_the_names_of_imported_wallets(server):
    gone = server.member("Gone")
    await import_chips(server, {gone: 9, server.bob: 7})
    server.guild.remove_member(gone)
    first = len(server.env.http_requests)
    board = text((await server.slash(server.ann, "chips top")).response.message)
    assert server.env.http_requests[first].path.endswith("/callback")
    assert "🥇 **Bob** · 7 chips" in board and "Gone" not in board and "Someone" not in board


async def test_a_champion_who_has_left_drops_off(server):
    for who, bet in [(server.bob, 20), (server.ann, 10)]:
        await server.press(who, await server.bet(who, bet, WINS_ON_STAND), "Stand")
    server.skip(32 * DAY)
    server.guild.remove_member(server.bob)
    shown = text((await server.slash(server.ann, "blackjack champions")).response.message)
    assert "🥇 **Ann**" in shown and "Bob" not in shown


async def test_a_look_up_that_fails_hides_nobody_and_is_not_repeated_at_once(server):
    await grant(server, server.bob)
    server.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=9)
    for _ in range(2):
        assert "Bob" in text((await server.slash(server.ann, "chips top")).response.message)
    assert requests(server, "GET", "/members/") == 1


async def test_names_that_discord_refuses_are_not_asked_for_at_each_view(server):
    await import_chips(server, {server.bob: 7})
    server.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=9)
    for _ in range(3):
        await server.slash(server.ann, "chips top")
    assert requests(server, "GET", "/members/") == 2  # one for the name, and one for whether he has left


async def test_the_symbol_and_the_language_are_set_and_cleared(server):
    async def settings(**options):
        return said(await server.slash(server.mod, "casino settings", **options))

    assert "A symbol is one emoji" in await settings(symbol="@here")
    assert "none → **🪙**" in await settings(symbol="🪙")
    assert "1,000\u00a0🪙" in said(await server.slash(server.ann, "chips balance"))
    too_much = await server.slash(server.mod, "casino take", member=server.ann, amount="9k")
    assert "They have 1,000\u00a0🪙. Take at least 1\u00a0🪙," in said(too_much)
    assert "not both" in await settings(symbol="$", no_symbol=True)
    assert "automatic → **English**" in await settings(language="en")
    cleared = await settings(no_symbol=True, language="auto")
    assert "🪙 → **none**" in cleared and "English → **automatic**" in cleared


async def test_an_imports_preview_draws_a_servers_own_emoji(server):
    await server.slash(server.mod, "casino settings", symbol=(coin := "<:gold_coin:123456789012345678>"))
    file = ("old.csv", f"user,chips\n{server.bob.id},7\n".encode())
    assert f"to 7\u00a0{coin}." in said(await server.slash(server.mod, "casino import", file=file))


async def test_a_rule_wins_over_a_preset(server):
    await server.slash(server.mod, "casino rules", preset="european", decks=2)
    rules = await server.env.bot.runner.read(lambda tx: tx.settings(server.guild.id).rules)
    assert (rules.decks, rules.hole_card, rules.double) == (2, "none", "9-11")


def test_every_setting_has_one_place_on_the_page():
    assert sorted(name for section in SECTIONS.values() for name in section) == sorted(SETTINGS)
