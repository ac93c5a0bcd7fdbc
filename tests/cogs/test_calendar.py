import discord
import pytest

from bot.casino import agenda
from bot.chat import painter
from bot.model.refusals import RoleFault
from bot.model.request import DAY
from bot.store import crowns
from bot.store.crowns import Crown, RoleStep
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import live_labels, said, text

ROLE_ROUTE = "/guilds/*/members/*/roles/*"


async def calendar(server, who=None, **options):
    answer = await server.slash(who or server.mod, "casino calendar", **options)
    await server.painted()
    return answer.response


def posts(channel):
    return [each for each in channel.history() if "at the tables" in text(each)]


async def next_morning(server):
    server.skip(DAY - server.clock.now % DAY + 9 * 3600)
    await server.wait(1)


async def win(server, who, chips=10):
    await server.press(who, await server.bet(who, chips, WINS_ON_STAND), "Stand")


async def restart(server):
    await server.restart()
    with server.env.time_context():
        await server.env.bot.runner.run(agenda.reopen)
    await server.painted()


async def test_a_member_does_the_whole_day_from_an_old_post_in_private(server):
    await calendar(server, channel=server.channel)
    post = server.newest("Puzzle")
    before = text(post)
    assert live_labels(post.message) == ["Daily chips", "Puzzle", "Bet…"]
    await server.press(server.ann, post, "Daily")
    server.skip(DAY)
    daily, puzzle = [await server.press(server.ann, post, label) for label in ("Daily", "Puzzle")]
    assert daily.ephemeral and puzzle.ephemeral and "2,000 chips" in said(daily)
    for who, under in [(server.ann, daily.response), (server.bob, post)]:
        server.stack(WINS_ON_STAND)
        dealt = await who.submit_modal(await server.press(who, under, "Bet…"), {"amount": "5"})
        assert dealt.ephemeral and "bets 5" in said(dealt)
    assert text(post) == before


async def test_a_post_offers_only_what_works_there(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(server.mod, "casino channels", add=elsewhere)
    await server.slash(server.mod, "casino settings", daily_chips=0)
    await calendar(server, channel=server.channel)
    (post,) = posts(server.channel)
    assert live_labels(post) == ["Puzzle"] and f"I deal in <#{elsewhere.id}>" in text(post)


async def test_a_post_pings_nobody_and_names_nobody_who_has_left(server):
    await calendar(server, channel=server.channel)
    await win(server, server.member("@everyone"), 20)
    await win(server, server.bob, 30)
    server.guild.remove_member(server.bob)
    await next_morning(server)
    assert "**@\u200beveryone** won **20 chips**" in text(posts(server.channel)[-1])
    assert "Bob" not in text(posts(server.channel)[-1])
    sent = [each.json for each in server.env.http_requests if each.path.endswith("/messages")]
    assert [each["allowed_mentions"] for each in sent] == [{"parse": []}] * 2


async def test_a_refused_post_is_explained_and_made_when_the_channel_is_chosen_again(server):
    await calendar(server, channel=server.channel)
    await win(server, server.ann)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await next_morning(server)
    await restart(server)
    assert len(posts(server.channel)) == 1 and "I can't post in that channel" in text(await calendar(server))
    assert "⚠️" not in text(await calendar(server, channel=server.channel))
    assert len(posts(server.channel)) == 2


async def test_a_deleted_channel_is_explained_before_and_after_its_post_fails(server):
    news = server.guild.create_text_channel("news")
    await calendar(server, channel=news)
    await win(server, server.ann)
    await server.env.bot.get_channel(news.id).delete()
    for _ in range(2):
        assert "That channel has been deleted" in text(await calendar(server))
        await next_morning(server)
    assert not server.env.bot.painter.tasks


async def test_bad_choices_change_nothing(server):
    shut = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    quiet = server.guild.create_text_channel("quiet", overwrites=shut)
    assert "there: Send Messages." in text(await calendar(server, channel=quiet, time_zone="Tokyo"))
    assert "no time zone “Mars”" in text(await calendar(server, channel=server.channel, time_zone="Mars"))
    for options, words in [
        ({"at": "Friday"}, "20:00`, `8pm`"),
        ({"at": "2020-01-01 20:00", "repeat": "daily"}, "is past in UTC"),
        ({"at": "8pm", "starts_in": 5}, "not both"),
        ({"repeat": "weekly"}, "needs a time"),
    ]:
        assert words in said(await server.slash(server.mod, "casino tournament", **options))
    page = await calendar(server)
    assert "**UTC**\nMorning post: **none**" in text(page) and live_labels(page.message) == []


async def test_a_city_is_suggested_and_each_choice_is_logged_and_can_be_cleared(server, role):
    offered = await server.mod.autocomplete(server.channel, "casino calendar", "time_zone", "new yo")
    assert [each["value"] for each in offered] == ["America/New_York"]
    await calendar(server, channel=server.channel, time_zone=offered[0]["name"], reason="Evenings")
    begun = await server.slash(server.mod, "casino tournament", at="Friday 20:00", repeat="weekly")
    assert "every week, from <t:" in said(begun) and "America/New\\_York" in said(begun)
    page = await calendar(server)
    assert text(page).count(":F>") == 3
    for label in ("Stop posts", "Stop series", "Clear role", "Use UTC"):
        await server.press(server.mod, page, label)
    assert live_labels(page.message) == []
    for line in ("Time zone: UTC → **America/New", "Evenings", "set a series", "stopped the series"):
        assert line in await logged(server)


async def test_the_reminder_pings_the_entrants_and_a_missed_start_says_why(server):
    await server.slash(server.mod, "casino tournament", at="tomorrow 23:00")
    await server.press(server.ann, board := await server.board(), "Enter")
    server.skip(2 * DAY - server.clock.now % DAY - 3600 - 300)
    await server.wait(1)
    reminder = server.newest("Play")
    assert "The heats start at <t:" in text(reminder) and f"<@{server.ann.id}>" in text(reminder)
    assert "Press Play then" in said(await server.press(server.ann, reminder, "Play"))
    assert "You are in!" in said(await server.press(server.bob, reminder, "Enter"))
    server.skip(3600)
    await restart(server)
    assert "I was away when it should have started" in text(board)


async def test_a_series_says_when_it_pauses_and_can_be_resumed(server):
    await server.slash(server.mod, "casino tournament", at="20:00", repeat="daily")
    for _ in range(3):
        server.skip((20 * 3600 - server.clock.now) % DAY)
        for seconds in (1, 900, 1):
            await server.wait(seconds)
    assert "the series is paused" in text(server.channel.last_message)
    await server.press(server.mod, page := await calendar(server), "Resume series")
    await server.painted()
    assert "paused" not in text(page) and "Be the first to enter" in text(server.channel.last_message)


@pytest.fixture
async def role(server):
    """The champion's, in a server with a log and a moderator who could give it."""
    may = discord.Permissions(manage_guild=True, manage_roles=True)
    server.mod = server.member("Boss", roles=[server.guild.create_role("Bosses", permissions=may)])
    server.log, made = server.guild.create_text_channel("log"), server.guild.create_role("Champion")
    await server.slash(server.mod, "casino settings", log_channel=server.log)
    assert f"role: **<@&{made.id}>**" in text(await calendar(server, champion_role=made))
    return made


async def logged(server):
    await server.painted()
    return "\n".join(map(text, server.log.history()))


def holders(server, role):
    members = server.env.backend.get_guild(server.guild.id).members
    return [who for who in (server.ann, server.bob) if role.id in members[who.id].role_ids]


async def hold_tournament(server, winner, loser):
    await server.slash(server.mod, "casino tournament", hands=1)
    await server.painted()
    for who in (winner, loser):
        await server.press(who, server.newest("Enter"), "Enter")
    await server.next_stage()
    for who, shoe in [(winner, WINS_ON_STAND), (loser, LOSES_ON_STAND)]:
        heat = (await server.press(who, server.newest("Play"), "Play")).response
        server.stack(shoe)
        for label in ("Bet 100", "Stand"):
            await server.press(who, heat, label)
    for _ in range(2):
        await server.next_stage()


async def test_the_role_passes_from_winner_to_winner_and_stays_off_if_removed_by_hand(server, role):
    await hold_tournament(server, server.ann, server.bob)
    assert holders(server, role) == [server.ann]
    await hold_tournament(server, server.bob, server.ann)
    assert holders(server, role) == [server.bob]
    await calendar(server, channel=server.channel)
    assert "**Bob** holds the crown" in text(posts(server.channel)[0])

    other = server.guild.create_role("Crown")
    await calendar(server, champion_role=other)
    assert (holders(server, role), holders(server, other)) == ([], [server.bob])
    server.env.backend.remove_member_role(server.guild.id, server.bob.id, other.id)
    await restart(server)
    await calendar(server, champion_role=other)
    assert holders(server, other) == []


async def test_a_champion_who_deletes_their_data_loses_the_role(server, role):
    await hold_tournament(server, server.ann, server.bob)
    data = (await server.slash(server.ann, "chips data")).response
    await server.press(server.ann, (await server.press(server.ann, data, "Delete")).response, "Delete")
    await server.painted()
    assert holders(server, role) == []
    assert await server.database.read(lambda db: db.execute("SELECT * FROM crowns").fetchall()) == []


async def test_a_failure_is_logged_with_its_cure_and_holds_up_no_prize(server, role):
    server.env.inject_error("PUT", ROLE_ROUTE, status=403, code=50013)
    await hold_tournament(server, server.ann, server.bob)
    assert "1,100 chips" in said(await server.slash(server.ann, "chips balance"))
    await restart(server)
    assert holders(server, role) == [] and (await logged(server)).count("give my role Manage Roles") == 1
    assert "I could not give" in text(await calendar(server))
    await calendar(server, champion_role=role)
    assert holders(server, role) == [server.ann]


async def test_a_role_that_discord_did_not_confirm_is_given_after_a_restart(server, role, monkeypatch):
    monkeypatch.setattr(painter, "PAUSE_AFTER_FAULT", (3600, 3600))  # simcord would wait out shorter ones
    server.env.inject_error("PUT", ROLE_ROUTE, status=503, times=None)
    await hold_tournament(server, server.ann, server.bob)
    assert holders(server, role) == []
    server.env.backend.faults.clear()
    await restart(server)
    assert holders(server, role) == [server.ann]


async def test_the_role_is_checked_again_when_it_is_given(server, role):
    powers = {"permissions": discord.Permissions(ban_members=True).value}
    server.env.backend.edit_role(server.guild.id, role.id, powers)
    await hold_tournament(server, server.ann, server.bob)
    assert holders(server, role) == [] and "any moderating permission" in await logged(server)


async def test_an_unfit_role_is_refused(server, role):
    guild = server.guild
    moderators, in_one_channel = guild.create_role("Croupiers"), guild.create_role("Helpers")
    guild.create_text_channel(
        "help", overwrites={in_one_channel: discord.PermissionOverwrite(manage_messages=True)}
    )
    await server.slash(server.mod, "casino settings", moderator_role=moderators)
    for unfit, words in [
        (guild.default_role, "Discord decides"),
        (guild.create_role("Kickers", permissions=discord.Permissions(kick_members=True)), "moderating"),
        (in_one_channel, "moderating"),
        (moderators, "moderating"),
        (guild.create_role("High", position=50), "give my role Manage Roles"),
    ]:
        assert words in text(await calendar(server, champion_role=unfit))
    junior = server.member(
        "Junior",
        roles=[
            guild.create_role(
                "Juniors", permissions=discord.Permissions(manage_guild=True, manage_roles=True)
            )
        ],
    )
    for who in (junior, server.member("Senior", roles=[guild.roles["Managers"]])):
        assert "could give yourself" in text(await calendar(server, who, champion_role=role))
    assert "moderating" in said(await server.slash(server.mod, "casino settings", moderator_role=role))
    assert f"role: **<@&{role.id}>**" in text(await calendar(server))


async def test_a_series_whose_channel_is_deleted_says_so(server):
    arena = server.guild.create_text_channel("arena")
    await server.mod.slash(arena, "casino tournament", at="2pm", repeat="weekly")
    assert "⚠️" not in text(await calendar(server))
    await server.env.bot.get_channel(arena.id).delete()
    assert "I can't find that channel" in text(await calendar(server))


async def test_steps_that_fail_alike_are_logged_and_shown_once(server, role):
    earlier = [Crown(server.guild.id, who.id, role.id, RoleStep.TAKE) for who in (server.ann, server.bob)]
    for who in (server.ann, server.bob):
        await server.slash(who, "chips balance")
    server.env.inject_error("DELETE", ROLE_ROUTE, status=403, code=50013, times=None)
    with server.env.time_context():
        await server.env.bot.runner.run(lambda tx: [crowns.save(tx.db, each) for each in earlier])
    await restart(server)
    failed = await server.database.read(lambda db: crowns.of_server(db, server.guild.id))
    assert [each.fault for each in failed] == [RoleFault.OUT_OF_REACH] * 2
    assert (await logged(server)).count("could not take") == 1
    assert text(await calendar(server)).count("could not take") == 1
