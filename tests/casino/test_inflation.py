"""The figures of a server's economy."""

from bot.casino import receipts
from bot.casino.admin import imports, inflation, moderation
from bot.casino.admin.audit import audit
from bot.casino.admin.inflation import ChipSource
from bot.casino.contests import endings, entry, stages
from bot.casino.economy import bank, gifts
from bot.casino.play import tables
from bot.casino.players import privacy
from bot.model.request import DAY, Person
from bot.screens.admin.economy_report import SOURCE_TEXT
from bot.store import tournaments
from bot.store.ledger import Kind
from tests.casino.test_duels import play_out, started
from tests.casino.test_tournaments import in_the_final
from tests.support.club import ANN, BOB, CAT, LOSES_ON_STAND, MOD, SERVER, WINS_ON_STAND


def agreed(club):
    """The economy, once it is found to agree with the audit and with itself."""
    economy, books = club.do(MOD, inflation.economy), club.work(audit)
    assert (economy.held[-1] - economy.in_play, economy.in_play) == (
        books.chips,
        books.pools + books.open_stakes,
    )
    assert economy.held[0] + sum(economy.sources.values()) == economy.held[-1]
    return economy


def test_the_figures_agree_with_the_audit_on_every_day(club):
    days = [
        lambda: club.do(ANN, bank.claim_daily),
        lambda: club.do(ANN, gifts.give, BOB, "200"),
        lambda: club.play(ANN, 5, "A 9 K 7"),
        lambda: club.play(BOB, 40, LOSES_ON_STAND, "stand"),
        lambda: club.do(MOD, moderation.grant, CAT, "3k"),
        lambda: club.do(MOD, moderation.take, CAT, "100"),
        lambda: play_out(club, started(club)),
        lambda: club.do(
            MOD, imports.apply_import, receipts.Ticket(1, 2**40), f'{{"{ANN.user}":100,"7":900}}'
        ),
        lambda: club.do(MOD, imports.undo, receipts.Ticket(2, 2**40), 1),
        lambda: club.do(MOD, imports.reset, receipts.Ticket(3, 2**40), CAT.user),
        lambda: club.do(CAT, privacy.delete, club.do(CAT, privacy.ask_to_delete)),
    ]
    audited = []
    for happen in days:
        club.clock.now += DAY
        happen()
        audited.append(agreed(club).held[-1])
    economy = agreed(club)
    assert economy.held == (0,) * (inflation.DAYS + 1 - len(days)) + tuple(audited)
    assert economy.sources == {
        ChipSource.START: 3000_00,
        ChipSource.DAILY: 500_00,
        ChipSource.GRANTS: 3000_00,
        ChipSource.TAKES: -100_00,
        ChipSource.REPLACEMENTS: -2900_00,
        ChipSource.HOUSE: -32_50,
    }
    assert economy.players == 2


def test_chips_in_play_are_not_yet_the_houses(club):
    club.do(CAT, entry.enter, club.do(MOD, stages.open_or_show, {"prize": 500_00})[0].id)
    started(club)
    club.play(CAT, 30, WINS_ON_STAND)
    club.do(MOD, tables.open_lobby, "5")
    economy = agreed(club)
    assert (economy.in_play, economy.sources) == (335_00, {ChipSource.START: 4000_00})


def test_a_tournament_adds_only_the_houses_prize(club):
    in_the_final(club, ANN, BOB, CAT)
    club.db.execute("UPDATE tournaments SET prize = 50000")
    club.work(endings.finish, tournaments.open_in(club.db, SERVER))
    economy = agreed(club)
    assert (economy.sources, economy.players) == ({ChipSource.START: 3000_00, ChipSource.PRIZES: 500_00}, 3)


def test_it_covers_one_server_and_four_weeks(club):
    club.play(ANN, 100, WINS_ON_STAND, "stand")
    club.clock.now += inflation.DAYS * DAY
    club.do(club.request(BOB, server=2), bank.claim_daily)
    for number in range(12):
        club.do(Person(10**17 + number, "New"), bank.balance)
    economy = club.do(MOD, inflation.economy)
    assert (economy.held[0], economy.held[-1], economy.sources) == (
        1100_00,
        13_100_00,
        {ChipSource.START: 12_000_00},
    )
    assert (economy.players, economy.richest) == (0, 10_100_00)


def test_every_kind_has_a_source_or_only_moves_chips():
    contests = {
        Kind.BUY_IN,
        Kind.BUY_IN_BACK,
        Kind.PRIZE,
        Kind.DUEL_STAKE,
        Kind.DUEL_STAKE_BACK,
        Kind.DUEL_WON,
    }
    assert {*Kind}.difference(*(source.value for source in SOURCE_TEXT)) == contests | {Kind.GIFT, Kind.STACK}
