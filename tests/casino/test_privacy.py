import gzip
import json

import pytest

from bot.casino import agenda
from bot.casino.admin import imports, moderation
from bot.casino.drill import lessons
from bot.casino.economy import bank, gifts
from bot.casino.play import proofs, solo, tables
from bot.casino.players import breaks, privacy
from bot.casino.players.breaks import Length
from bot.model import refusals as no
from bot.model.request import DAY
from tests.support.club import ANN, BOB, MOD, SERVER, WINS_ON_STAND


def take_break(club, length):
    return club.do(ANN, breaks.start, club.do(ANN, breaks.ask, length)[0], length)


def delete(club, person=ANN):
    club.do(person, privacy.delete, club.do(person, privacy.ask_to_delete))


def test_a_break_holds_for_every_way_to_start_a_round(club):
    club.stack("T T 9 A")
    old_table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(ANN, tables.deal, old_table)
    view, lobby = club.play(ANN, 10, WINS_ON_STAND), club.do(BOB, tables.open_lobby, "5").game.id
    take_break(club, Length.WEEK)
    assert club.press(ANN, view, "stand").game.round.finished
    for way in [
        (solo.bet, "5"),
        (solo.again, view.game.id, 1),
        (tables.open_lobby, "5"),
        (tables.join, lobby),
        (tables.join, lobby, "7"),
        (tables.again, old_table),
    ]:
        with pytest.raises(no.OnBreak):
            club.do(ANN, *way)


def test_nothing_shortens_a_break(club):
    until = take_break(club, Length.YEAR)
    assert take_break(club, Length.DAY) == until
    club.do(MOD, moderation.bar, ANN, True)
    club.do(MOD, moderation.bar, ANN, False)
    club.do(MOD, moderation.grant, ANN, "5")
    delete(club)
    club.do(MOD, moderation.grant, ANN, "5")
    club.do(MOD, imports.reset, club.do(MOD, imports.preview_reset).ticket)
    club.clock.now = until - 1
    club.work(agenda.sweep)
    with pytest.raises(no.OnBreak):
        club.do(ANN, solo.bet, "5")
    club.clock.now = until
    assert club.do(ANN, solo.bet, "5").game.players[0].bet == 5_00


def test_a_bar_outlasts_deletion_until_it_is_lifted(club):
    club.chips(ANN)
    club.do(MOD, moderation.bar, ANN, True)
    delete(club)
    club.clock.now += 400 * DAY
    club.work(agenda.sweep)
    with pytest.raises(no.Barred):
        club.do(ANN, solo.bet, "5")
    club.do(MOD, moderation.bar, ANN, False)
    with pytest.raises(no.OutOfChips):
        club.do(ANN, solo.bet, "5")


def test_deleting_leaves_no_trace_of_the_person_and_others_rounds_still_verify(club, values):
    club.house.values[values.variant] = values
    club.play(ANN, 10, "T 6 T T 5", "hit")
    club.do(ANN, lessons.resume)
    club.do(ANN, gifts.give, BOB, "5")
    club.do(BOB, gifts.give, ANN, "5")
    club.do(MOD, moderation.grant, ANN, "5", "Ann's birthday")
    club.do(MOD, moderation.take, BOB, "5", f"was rude to <@{ANN.user}>")
    club.stack("T T T 9 9 A")
    table = club.do(ANN, tables.open_lobby, "5").game.id
    club.do(BOB, tables.join, table)
    with pytest.raises(no.SeatOpen):
        delete(club)
    club.do(ANN, tables.deal, table)

    delete(club)

    everything = "\n".join(club.db.iterdump())
    assert str(BOB.user) in everything
    assert str(ANN.user) not in everything
    assert "Ann" not in everything
    proof = club.do(BOB, proofs.prove)
    assert ([seat.user for seat in proof.record.seats], proof.wrong) == ([None, str(BOB.user)], [])
    assert club.db.execute("SELECT count(*) FROM rounds WHERE state = 'finished'").fetchone() == (1,)


def test_deleting_is_no_way_to_farm_chips(club):
    club.chips(ANN)
    delete(club)
    club.clock.now += 28 * DAY
    with pytest.raises(no.DailySpent):
        club.do(ANN, bank.claim_daily)
    club.clock.now += DAY
    assert club.do(ANN, bank.claim_daily).chips == 500_00


def test_after_30_days_the_hash_is_gone(club):
    club.chips(ANN)
    delete(club)
    club.clock.now += 30 * DAY
    club.do(BOB, bank.claim_daily)  # which tells the casino the time by Discord's clock
    club.work(agenda.sweep)
    assert club.db.execute("SELECT count(*) FROM restrictions").fetchone() == (0,)
    assert club.chips(ANN) == 1000


def test_the_download_holds_the_history_and_is_packed_when_large(club):
    club.play(ANN, 5, "A 9 K 7")
    name, data = club.work(privacy.download, SERVER, ANN.user, 10**6)
    held = json.loads(data)
    assert (name, held["name"], held["chips"], held["stats"]["won"]) == (
        "blackjack-data.json",
        "Ann",
        "1007.5",
        "7.5",
    )
    assert [entry["chips"] for entry in held["ledger"]] == ["12.5", "-5", "1000"]
    assert held["rounds"][0]["seats"][0]["net"] == "7.5"
    assert gzip.decompress(club.work(privacy.download, SERVER, ANN.user, 100)[1]) == data
    assert "chips" not in json.loads(club.work(privacy.download, SERVER, BOB.user, 10**6)[1])


def test_a_refused_gift_does_not_bring_a_deleted_person_back(club):
    club.chips(ANN)
    delete(club)
    with pytest.raises(no.NotAnAmount):
        club.do(BOB, gifts.give, ANN, "banana")
    assert str(ANN.user) not in "\n".join(club.db.iterdump())
