"""What the moderators' log says, and where each post is bound."""

import pytest

from bot.casino import agenda, mod_log, receipts
from bot.casino.admin import deleted_channels, imports, moderation, statements
from bot.casino.contests import stages
from bot.casino.economy import bank, gifts
from bot.casino.players import privacy
from bot.casino.players.breaks import Length
from bot.model import refusals as no
from bot.model.request import DAY, HOST
from bot.screens.admin import ledger_page, log_post
from bot.screens.language import ENGLISH
from bot.store import log_posts
from bot.store.log_posts import LogChannel
from bot.store.tournaments import Stage
from tests.support.club import ANN, BOB, CHANNEL, MOD, NOON, SERVER, WINS_ON_STAND

LOG, NEW_LOG = 41, 42
TICKET = receipts.Ticket(1, 2**40)


def posts(club, channel=LOG):
    """Take what waits for a channel, without each post's mentions and time."""
    found = []
    while (due := club.work(mod_log.next_post, SERVER)) and due.post.channel == channel:
        names = {each.user: each.name for each in (ANN, MOD)}
        found.append(log_post.post(ENGLISH, due.post, names).text.split("\n\n")[0])
        club.work(mod_log.sent, SERVER, due.post)
    return found


@pytest.fixture
def logged(club):
    club.do(MOD, moderation.configure, {"log_channel": LOG})
    assert posts(club) == [f"**Mod** changed the settings.\nLog channel: none → **<#{LOG}>**"]
    return club


@pytest.mark.parametrize(
    ("action", "said"),
    [
        (
            (moderation.grant, MOD, "5m", "@everyone"),
            "**Mod** granted 5,000,000 chips to **Mod**.\n“@\u200beveryone”\nThey now have 5,001,000 chips.",
        ),
        ((moderation.take, ANN, "half"), "**Mod** took 500 chips from **Ann**.\nThey now have 500 chips."),
        (
            (moderation.bar, ANN, True, Length.DAY, "Alt"),
            f"**Mod** barred **Ann**.\n“Alt”\nThe bar ends on <t:{NOON + DAY}:f>.",
        ),
        (
            (moderation.configure, {"gifts": False, "min_bet": 5_00, "hints": True}, "Raid"),
            "**Mod** changed the settings.\n“Raid”\nSmallest bet: 1 → **5**\nGifts: on → **off**",
        ),
        (
            (moderation.configure, {"decks": 2}),
            "**Mod** changed the rules.\nBefore: 6 decks\nNow: **2 decks**",
        ),
        (
            (moderation.set_channels, 5, None, False, 100_00, 900_00),
            "where rounds may start.\nOn the list: <#5>, with bets from 100 to 900 chips",
        ),
        ((moderation.set_channels, 5, None, False), "On the list: <#5>, with no bet limits of its own"),
        (
            (imports.apply_import, TICKET, f'{{"{ANN.user}":700,"{BOB.user}":50}}', "Moving"),
            "**Mod** imported balances.\n“Moving”\n2 wallets were set, to 7.50 chips in all.",
        ),
        ((imports.reset, TICKET), "**Mod** reset everyone's chips."),
        (
            (stages.open_or_show, {"prize": 9000_00}),
            f"It is in <#{CHANNEL}>. The buy-in is 100 chips, and the house adds 9,000 chips.",
        ),
    ],
)
def test_each_change_is_posted_once_with_who_and_why(logged, action, said):
    request = logged.request(MOD)
    logged.do(request, *action)
    if TICKET not in action:  # a spent ticket is refused
        logged.do(request, *action)
    (post,) = posts(logged)
    assert said in post


def test_a_tournament_is_followed_to_its_end(logged):
    board, _ = logged.do(MOD, stages.open_or_show, {})
    logged.do(MOD, stages.next_stage, board.id, Stage.ENTRY)
    logged.do(MOD, stages.confirm_call_off, TICKET, board.id)
    assert posts(logged)[1:] == [
        "**Mod** ended a stage of the tournament early.\nThe heats have begun.",
        "**Mod** called off the tournament.",
    ]


def test_the_hosts_import_is_posted(logged):
    logged.do(logged.request(HOST, manager=True), imports.apply_import, TICKET, f'{{"{ANN.user}":100}}')
    (post,) = posts(logged)
    assert post.startswith("The bot's host imported balances.\n1 wallet was set, to 1 chip in all.")


def test_an_import_that_raises_one_balance_among_many_cannot_hide_it(logged):
    for person in (ANN, MOD):
        logged.do(person, bank.balance)
    logged.do(MOD, imports.apply_import, TICKET, f'{{"{ANN.user}":100000,"{MOD.user}":500000000}}')
    ledger = ledger_page.of_server(ENGLISH, logged.do(MOD, statements.of_server)).text
    assert "5,001,000 chips in all.\nBefore that, the total was 2,000 chips." in posts(logged)[0]
    assert f"<@{MOD.user}> +4,999,000 · Imported by <@{MOD.user}>" in ledger


def test_a_moderator_can_delete_their_data_only_once_their_changes_are_posted(logged):
    logged.do(MOD, moderation.grant, ANN, "5m")
    with pytest.raises(no.NotYetLogged):
        logged.do(MOD, privacy.delete, TICKET)
    assert posts(logged)[0].startswith("**Mod** granted")
    logged.do(MOD, privacy.delete, TICKET)
    assert logged.db.execute("SELECT actor FROM memos").fetchall() == [(None,)]


def test_play_refusals_and_changes_that_change_nothing_are_not_posted(logged):
    logged.play(ANN, 5, WINS_ON_STAND, "stand")
    logged.do(ANN, gifts.give, BOB, "5")
    logged.do(MOD, moderation.configure, {"gifts": True})
    logged.do(MOD, moderation.set_channels, None, None, True)
    logged.do(MOD, moderation.bar, ANN, False)
    with pytest.raises(no.TakesTooMuch):
        logged.do(MOD, moderation.take, ANN, "1m")
    assert posts(logged) == []


def test_a_sent_post_leaves_behind_only_what_the_ledger_or_a_bar_needs(logged):
    logged.do(MOD, moderation.configure, {"gifts": False}, "Raid")
    logged.do(MOD, moderation.grant, ANN, "5", "Quiz")
    logged.do(MOD, moderation.bar, ANN, True, None, "Alt")
    assert len(posts(logged)) == 3
    assert logged.db.execute("SELECT reason FROM memos").fetchall() == [("Quiz",), ("Alt",)]


def test_nothing_waits_where_there_is_no_log(club):
    club.do(MOD, moderation.grant, ANN, "5")
    club.do(MOD, moderation.configure, {"gifts": False})
    assert log_posts.servers(club.db) == []


def test_moving_or_stopping_the_log_is_posted_where_it_was(logged):
    logged.do(MOD, moderation.grant, ANN, "5")
    logged.do(MOD, moderation.configure, {"log_channel": NEW_LOG})
    logged.do(MOD, moderation.configure, {"log_channel": 0})
    grant, moved = posts(logged)
    assert "granted" in grant and moved.endswith(f"<#{LOG}> → **<#{NEW_LOG}>**")
    here, stopped = posts(logged, NEW_LOG)
    assert "moved the log to this channel" in here and stopped.endswith("→ **none**")


def test_a_refusing_channels_posts_go_to_the_next_log_unless_they_are_a_week_old(logged):
    logged.do(MOD, moderation.grant, ANN, "1")
    logged.clock.now += mod_log.KEPT_DAYS * DAY + 1
    logged.do(MOD, moderation.grant, ANN, "2")
    assert logged.do(MOD, moderation.configure, {}).overdue_posts == 1
    logged.do(MOD, moderation.configure, {"log_channel": NEW_LOG})
    assert logged.work(mod_log.refused, LogChannel(SERVER, LOG)) == 1
    assert posts(logged) == []
    assert [post.split()[1] for post in posts(logged, NEW_LOG)] == ["granted", "changed", "moved"]


def test_a_deleted_log_channel_is_cleared_with_its_posts(logged):
    logged.do(MOD, moderation.grant, ANN, "1")
    logged.work(deleted_channels.forget, SERVER, [LOG])
    assert logged.do(MOD, moderation.configure, {}).after.log_channel == 0
    assert log_posts.servers(logged.db) == []


def test_deleting_ones_data_erases_one_from_a_waiting_post(logged):
    logged.do(ANN, bank.balance)
    logged.do(MOD, moderation.bar, ANN, True, None, "Rude")
    logged.do(ANN, privacy.delete, TICKET)
    stored = "\n".join(logged.db.iterdump())
    assert str(ANN.user) not in stored and "Rude" not in stored
    assert posts(logged) == ["**Mod** barred **Someone**.\nThe bar holds until a moderator lifts it."]


def test_a_resets_reason_is_stored_until_it_is_confirmed_and_swept_if_it_never_is(logged):
    asking = logged.request(MOD)
    logged.do(asking, receipts.keep_reason, "New year")
    logged.do(MOD, receipts.keep_reason, "Never confirmed")
    logged.do(MOD, imports.reset, logged.do(asking, imports.preview_reset).ticket)
    assert "“New year”" in posts(logged)[0]
    logged.clock.now += 2 * DAY
    logged.do(ANN, bank.claim_daily)
    logged.work(agenda.sweep)
    assert "Never confirmed" not in "".join(logged.db.iterdump())


def test_the_log_tells_of_the_surrender_that_a_hole_card_brings_back(logged):
    for hole_card in ("none", "peek"):
        logged.do(MOD, moderation.configure, {"hole_card": hole_card})
    now = posts(logged)[-1].splitlines()[-1]
    assert "late surrender" in now and "no surrender" not in now
