import io
import json

import pytest

from bot.casino import receipts
from bot.casino.admin import bars, imports, inflation, moderation, prizes, statements
from bot.casino.economy import bank, gifts
from bot.casino.play import solo, tables
from bot.casino.players import standings
from bot.files.balances import read_balances
from bot.model import refusals as no
from bot.store.ledger import Kind
from tests.support.club import ANN, BOB, CAT, MOD, SERVER, WINS_ON_STAND

ROLE = 77
TICKET = receipts.Ticket(1, 2**40)
MODERATORS_MAY = [
    (moderation.configure, {"decks": 2}),
    (moderation.set_channels, 5, None, False),
    (moderation.set_channels, None, None, True),
    (moderation.grant, BOB, "1"),
    (moderation.take, BOB, "1"),
    (moderation.bar, BOB, True),
    (statements.of_member, BOB.user),
    (statements.of_server,),
    (bars.in_force,),
    (inflation.economy,),
    (prizes.offer, "5"),
    (prizes.pay, prizes.Prize(TICKET, 100, None, [BOB])),
]
ONLY_MANAGERS_MAY = [
    (moderation.configure, {"moderator_role": 0}),
    (moderation.configure, {"log_channel": 0}),
    (imports.preview_import, "{}", 0),
    (imports.apply_import, TICKET, "{}"),
    (imports.preview_reset,),
    (imports.reset, TICKET),
    (imports.preview_reset, BOB.user),
    (imports.reset, TICKET, BOB.user),
    (imports.preview_undo, 1),
    (imports.undo, TICKET, 1),
]


def apply(club, data):
    read = read_balances(io.BytesIO(data), SERVER)
    preview = club.do(MOD, imports.preview_import, read.rows, read.total)
    return preview, club.do(MOD, imports.apply_import, preview.ticket, read.rows)


def exported(club):
    return club.work(imports.export, SERVER, 10**6)


@pytest.mark.parametrize("action", MODERATORS_MAY + ONLY_MANAGERS_MAY)
def test_each_action_checks_who_asks(club, action):
    club.do(MOD, moderation.configure, {"moderator_role": ROLE})
    with pytest.raises(no.NotModerator):
        club.do(club.request(ANN, roles=(1,)), *action)
    if action in ONLY_MANAGERS_MAY:
        with pytest.raises(no.NotManager):
            club.do(club.request(ANN, roles=(ROLE,)), *action)
    else:
        club.do(club.request(ANN, roles=(ROLE,)), *action)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"min_bet": 50_00, "max_bet": 49_00}, no.LimitsCross),
        ({"min_bet": 1501_00}, no.NewcomersCannotBet),
        ({"starting_chips": 0, "daily_chips": 0}, no.NewcomersCannotBet),
        ({"moderator_role": SERVER}, no.EveryoneModerates),
    ],
)
def test_settings_that_contradict_are_refused(club, changes, reason):
    with pytest.raises(reason):
        club.do(MOD, moderation.configure, changes)
    assert club.do(MOD, moderation.configure, {}).after == club.house.defaults


def test_settings_hold_for_one_server(club):
    club.do(MOD, moderation.configure, {"starting_chips": 70_00, "daily_chips": 5_00, "gifts": False})
    assert club.do(ANN, bank.claim_daily).chips == 75_00
    with pytest.raises(no.GiftsOff):
        club.do(ANN, gifts.give, BOB, "1")
    assert club.do(club.request(ANN, server=2), bank.claim_daily).chips == 1500_00


def test_rounds_start_only_in_listed_channels_and_their_threads(club):
    club.do(MOD, moderation.set_channels, 5, None, False)
    for use_case in (solo.bet, tables.open_lobby):
        with pytest.raises(no.WrongChannel) as refused:
            club.do(ANN, use_case, "5")
        assert refused.value.allowed == (5,)
    assert club.do(club.request(ANN, channel=6, parent=5), tables.open_lobby, "5").game.players
    assert club.do(MOD, moderation.set_channels, None, 5, False).after.channels == ()


def test_the_ledger_says_who_and_why(club):
    club.do(MOD, bank.balance)
    club.do(MOD, moderation.grant, ANN, "1k", "prize")
    club.do(MOD, moderation.take, ANN, "half", None)
    with pytest.raises(no.TakesTooMuch):
        club.do(MOD, moderation.take, ANN, "1001")
    rows = club.do(MOD, statements.of_member, ANN.user).page.rows
    assert [(row.kind, row.amount, row.actor, row.reason) for row in rows] == [
        (Kind.TAKE, -1000_00, MOD.user, None),
        (Kind.GRANT, 1000_00, MOD.user, "prize"),
        (Kind.START, 1000_00, None, None),
    ]


def test_an_import_sets_balances_and_its_file_undoes_it(club):
    club.play(ANN, 5, "A 9 K 7")
    club.do(CAT, bank.claim_daily)
    data = f"user,chips\n{ANN.user},20\n{BOB.user},30.25\n".encode()
    preview, done = apply(club, data)
    assert (preview.before, preview.after) == ((2, 1, 1007_50), 50_25)
    once = exported(club)
    apply(club, data)
    assert exported(club) == once
    assert [club.chips(who) for who in (ANN, BOB, CAT)] == [20, 30.25, 1500]
    apply(club, done.csv)
    assert [club.chips(who) for who in (ANN, BOB, CAT)] == [1007.5, 1000, 1500]


def test_an_import_first_plays_out_the_hands_of_those_it_lists(club):
    view = club.play(ANN, 100, WINS_ON_STAND)
    other = club.play(BOB, 30, WINS_ON_STAND)
    preview, done = apply(club, f"user,chips\n{ANN.user},7\n".encode())
    assert (preview.open_rounds, preview.open_stakes, done.csv.endswith(b",1100\n")) == (1, 100_00, True)
    club.press(ANN, view, "surrender")
    club.press(BOB, other, "surrender")
    assert (club.chips(ANN), club.chips(BOB)) == (7, 985)


def test_totals_pass_64_bits(club):
    rows = json.dumps(dict.fromkeys(range(10**17, 10**17 + 100_000), 10**14), separators=(",", ":"))
    club.do(MOD, imports.apply_import, TICKET, rows)
    assert club.do(MOD, imports.preview_reset).before.total == 10**19


def test_a_reset_restarts_one_server_once(club):
    club.play(ANN, 100, WINS_ON_STAND, "stand")
    club.do(club.request(ANN, server=2), bank.claim_daily)
    ticket = club.do(MOD, imports.preview_reset).ticket
    assert (
        club.do(MOD, imports.reset, ticket).csv == f"server,user,chips\n{SERVER},{ANN.user},1100\n".encode()
    )
    for use_case in (imports.reset, receipts.cancel):
        with pytest.raises(no.AlreadyDone):
            club.do(MOD, use_case, ticket)
    assert (club.chips(ANN), club.do(ANN, standings.standing, ANN).stats.rounds) == (1000, 0)
    assert club.do(club.request(ANN, server=2), bank.balance).chips == 1500_00


def test_a_confirmation_lapses(club):
    ticket = club.do(MOD, imports.preview_reset).ticket
    club.clock.now += receipts.LASTS_SECONDS + 1
    with pytest.raises(no.Expired):
        club.do(MOD, imports.reset, ticket)
