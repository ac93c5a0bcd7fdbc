"""Bars, newcomers, and who is on the boards."""

import json
from random import Random

import pytest

from bot.casino import agenda, receipts
from bot.casino.admin import imports, moderation, statements
from bot.casino.contests import entry, stages
from bot.casino.economy import bank, gifts
from bot.casino.play import solo
from bot.casino.players import breaks, champions, members, privacy, standings
from bot.casino.players.breaks import Length
from bot.model import refusals as no
from bot.model.periods import Period
from bot.model.request import DAY, Person
from bot.store.rankings import Ranking
from tests.support.club import ANN, BOB, CAT, MOD, NOON, WINS_ON_STAND

TICKET = receipts.Ticket(1, 2**40)
BARRED_FROM = [(bank.claim_daily,), (gifts.give, BOB, "5"), (solo.bet, "5")]
RUNNING = (Period.WEEK, Period.MONTH, Period.ALL_TIME)
BOARDS = [(Ranking.BALANCE, Period.ALL_TIME), *((Ranking.WINNINGS, each) for each in RUNNING)]


def ranked(club, by=Ranking.BALANCE, period=Period.ALL_TIME):
    board = club.do(MOD, standings.top, by, 0, period)
    assert [row.rank for row in board.page.rows] == list(range(1, board.players + 1))
    return [row.user for row in board.page.rows]


@pytest.fixture
def played(club):
    for who, bet in [(ANN, 30), (BOB, 20), (CAT, 10)]:
        club.play(who, bet, WINS_ON_STAND, "stand")
    return club


@pytest.mark.parametrize("action", BARRED_FROM)
def test_a_bar_holds_for_its_length(club, action):
    assert club.do(MOD, moderation.bar, ANN, True, Length.WEEK) == NOON + 7 * DAY
    club.clock.now += 7 * DAY - 1
    with pytest.raises(no.BarredUntil) as refused:
        club.do(ANN, *action)
    assert refused.value.until == NOON + 7 * DAY
    club.clock.now += 1
    club.do(ANN, *action)


@pytest.mark.parametrize("action", BARRED_FROM)
def test_a_bar_with_no_length_replaces_a_short_one_and_never_ends(club, action):
    club.do(MOD, moderation.bar, ANN, True, Length.DAY)
    club.do(MOD, moderation.bar, ANN, True)
    club.clock.now += 999 * DAY
    club.do(BOB, bank.claim_daily)
    club.work(agenda.sweep)
    with pytest.raises(no.Barred):
        club.do(ANN, *action)


def test_an_ended_bar_is_forgotten_and_a_break_outlasts_it(club):
    club.do(ANN, breaks.start, TICKET, Length.YEAR)
    for who in (ANN, BOB):
        club.do(MOD, moderation.bar, who, True, Length.DAY)
    club.clock.now += DAY
    club.do(CAT, bank.claim_daily)
    club.work(agenda.sweep)
    assert club.db.execute("SELECT barred, break_until FROM restrictions").fetchall() == [
        (0, NOON + 365 * DAY)
    ]


def test_a_lift_takes_no_length(club):
    with pytest.raises(no.LiftHasNoLength):
        club.do(MOD, moderation.bar, ANN, False, Length.DAY)


def test_the_ledger_shows_a_bar_with_its_reason(club):
    club.do(MOD, moderation.bar, ANN, True, Length.DAY, "Alt")
    club.do(MOD, moderation.take, ANN, "all", "Fed by alts")
    assert club.do(MOD, statements.of_member, ANN.user).bar == (ANN.user, NOON + DAY, (MOD.user, "Alt"))
    club.clock.now += DAY
    assert club.do(MOD, statements.of_member, ANN.user).bar is None


def test_a_newcomer_plays_and_claims_but_neither_gives_nor_enters(club):
    club.do(MOD, moderation.configure, {"newcomer_days": 3})
    board, _ = club.do(MOD, stages.open_or_show, {})
    waiting = [(gifts.give, BOB, "5"), (entry.enter, board.id)]
    club.clock.now += 3 * DAY - 1
    for action in waiting:
        with pytest.raises(no.TooNew):
            club.do(club.request(ANN, joined_at=NOON), *action)
    club.do(club.request(ANN, joined_at=NOON), bank.claim_daily)
    club.do(club.request(ANN, joined_at=NOON), solo.bet, "5")
    club.clock.now += 1
    for action in waiting:
        club.do(club.request(ANN, joined_at=NOON), *action)


@pytest.mark.parametrize("board", BOARDS)
def test_the_barred_and_those_who_left_drop_off_and_return(played, board):
    played.do(MOD, moderation.bar, ANN, True, Length.DAY)
    played.do(MOD, members.note_look_ups, {BOB.user: False})
    assert ranked(played, *board) == [CAT.user]
    own = played.do(CAT, standings.top, board[0], 0, board[1])
    assert (own.own.rank, own.players) == (1, 1)

    for who in (ANN, BOB):
        played.do(who, members.note_return)
    assert ranked(played, *board) == [BOB.user, CAT.user]
    played.clock.now += DAY
    assert ranked(played, *board) == [ANN.user, BOB.user, CAT.user]
    assert (played.chips(ANN), played.chips(BOB)) == (1030, 1020)


@pytest.mark.parametrize("share_gone", [0, 0.1, 0.5, 0.9, 1])
def test_every_page_and_rank_is_as_if_those_who_left_had_no_wallet(club, share_gone):
    random = Random(3)
    chips = {user: random.randrange(12) * 100 for user in range(1, 96)}  # with many ties
    gone = {user for user in chips if random.random() < share_gone}
    club.do(MOD, imports.apply_import, TICKET, json.dumps(chips))
    club.do(MOD, members.note_look_ups, dict.fromkeys(gone, False))
    order = sorted(chips.keys() - gone, key=lambda user: (-chips[user], user))
    ranks = {user: 1 + sum(chips[other] > chips[user] for other in order) for user in order}

    pages = [
        club.do(MOD, standings.top, Ranking.BALANCE, number).page for number in range(-(-len(order) // 10))
    ]
    assert [(row.user, row.rank) for page in pages for row in page.rows] == list(ranks.items())
    assert [page.more for page in pages] == [page is not pages[-1] for page in pages]
    for user in chips:
        board = club.do(Person(user, ""), standings.top, Ranking.BALANCE)
        assert (board.own and board.own.rank, board.players) == (ranks.get(user), len(order))


def test_the_champions_of_a_month_and_a_week_leave_out_the_barred(played):
    played.clock.now += 32 * DAY
    played.do(MOD, moderation.bar, ANN, True)
    assert played.do(MOD, champions.champions).users == [BOB.user, CAT.user] * 2
    played.do(MOD, moderation.bar, ANN, False)
    assert played.do(MOD, champions.champions).users == [ANN.user, BOB.user, CAT.user] * 2


def test_a_bar_covers_a_wallet_that_is_made_later(played):
    played.do(MOD, moderation.bar, ANN, True)
    played.do(MOD, moderation.bar, BOB, True)
    played.do(ANN, privacy.delete, TICKET)
    played.do(BOB, privacy.delete, TICKET._replace(question=2))
    played.do(ANN, bank.balance)
    played.do(MOD, imports.apply_import, TICKET._replace(question=3), f'{{"{BOB.user}":900000}}')
    assert ranked(played) == [CAT.user]


def test_a_look_up_is_kept_for_a_day(played):
    played.do(MOD, members.note_look_ups, {ANN.user: True, BOB.user: False})
    played.clock.now += DAY - 1
    assert played.do(MOD, members.to_look_up, [ANN.user, CAT.user], True) == [CAT.user]
    played.clock.now += 1
    assert played.do(CAT, members.to_look_up, [ANN.user, CAT.user], True) == [ANN.user, BOB.user]


@pytest.mark.parametrize("change", [(False,), (True, Length.DAY)], ids=["lift", "shorten"])
def test_only_somebody_else_can_lift_a_moderators_bar(club, change):
    club.do(MOD, moderation.configure, {"moderator_role": 77})
    club.do(MOD, moderation.bar, ANN, True)
    with pytest.raises(no.OwnBar):
        club.do(club.request(ANN, roles=(77,)), moderation.bar, ANN, *change)
    club.do(MOD, moderation.bar, ANN, False)
    assert club.play(ANN, 5, WINS_ON_STAND, "stand").finished
