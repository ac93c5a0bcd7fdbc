import json

import pytest

from bot.casino import agenda
from bot.casino.admin import forgetting, imports, moderation, statements
from bot.casino.contests import challenges, duels, entry, final, stages
from bot.casino.economy import drill_pay
from bot.casino.play import clocks, proofs, sealing, solo, views
from bot.casino.players import breaks, champions, privacy, standings
from bot.casino.players.breaks import Length
from bot.engine.rules import Move
from bot.model import refusals as no
from bot.model.request import DAY, Person
from bot.store import pending, tournaments, wallets
from bot.store.challenges import Reply
from bot.store.encoding import round_name
from bot.store.ledger import Kind
from bot.store.tournaments import Stage
from bot.store.wallets import Scope
from tests.support.club import ANN, BOB, CAT, MOD, SERVER, WINS_ON_STAND

# Shoes start: first seat, second seat, upcard, first seat, second seat, hole card.
FIRST_SEAT_WINS, BOTH_LOSE, BOTH_PUSH = "T T T T 7 9", "T T T 7 7 9", "T T T T T T"


def challenge(club, maker=ANN, rival=BOB, amount="100"):
    return club.do(maker, challenges.make, rival, amount).challenge.id


def started(club, maker=ANN, rival=BOB, amount="100"):
    return club.do(rival, challenges.accept, challenge(club, maker, rival, amount))


def now(club, view):
    return club.do(ANN, views.present, view.id)


def play_round(club, view, shoe, bet="50", players=(ANN, BOB)):
    club.stack(shoe)
    for person in players:
        dealt, _ = club.do(person, final.bet, view.id, bet)
    for person in players:
        view = club.do(person, duels.play, dealt.id, dealt.step, Move.STAND)
    return view


def play_out(club, view, first_shoe=FIRST_SEAT_WINS):
    for shoe in (first_shoe, *[BOTH_PUSH] * 4):
        view = play_round(club, view, shoe)
    return view


def wait(club, seconds):
    club.clock.now += seconds
    club.do_due_work()


def take_break(club, person):
    club.do(person, breaks.start, club.do(person, breaks.ask, Length.DAY)[0], Length.DAY)


def chips(club, *people):
    return [club.chips(each) for each in people or (ANN, BOB)]


def test_the_larger_stack_takes_both_stakes_after_five_rounds_in_one_message(club):
    number = challenge(club)
    assert chips(club) == [1000, 1000]
    first = club.do(club.request(BOB, message=77), challenges.accept, number)
    assert chips(club) == [900, 900]

    second = play_round(club, first, FIRST_SEAT_WINS)
    assert (second.before.id, second.contest.number) == (first.id, 2)
    assert [(each.name, each.chips) for each in second.contest.finalists] == [
        ("Bob", 950_00),
        ("Ann", 1050_00),
    ]
    view = second
    for _ in range(4):
        view = play_round(club, view, BOTH_PUSH)

    assert view.finished and chips(club) == [1100, 900]
    assert (pending.round_ids(club.db), pending.find(club.db, view.id).posting.message) == ([view.id], 77)
    assert [club.do(CAT, proofs.prove, round_name(each)).wrong for each in view.contest.duel.rounds] == [
        []
    ] * 5


def test_a_tie_returns_the_stakes_and_the_pair_has_its_own_record(club):
    assert play_out(club, started(club), BOTH_PUSH).contest.duel.tie
    assert chips(club) == [1000, 1000]
    started(club, ANN, CAT, None)
    take_break(club, CAT)
    duel = play_out(club, started(club, BOB, ANN, None)).contest.duel

    assert (duel.names, duel.record) == (("Bob", "Ann"), (1, 0, 1))
    assert club.do(ANN, standings.standing, ANN).titles.duels == (1, 1, 1)


def test_stacks_that_go_out_together_tie(club):
    view = play_round(club, play_round(club, started(club), BOTH_LOSE, "500"), BOTH_LOSE, "500")
    assert view.contest.duel.tie and chips(club) == [1000, 1000]


def test_a_duel_ends_when_one_stack_is_out(club):
    view = play_round(club, play_round(club, started(club), BOTH_LOSE, "500"), FIRST_SEAT_WINS, "500")
    assert len(view.contest.duel.rounds) == 2 and chips(club) == [900, 1100]


def test_a_duel_makes_no_champion_and_no_winnings_but_shows_in_the_ledger(club):
    play_out(club, started(club))

    standing = club.do(ANN, standings.standing, ANN)
    assert (standing.stats.rounds, standing.titles.tournaments) == (0, 0)
    assert club.do(ANN, champions.champions).page.rows == []
    assert club.db.execute("SELECT count(*) FROM seasons").fetchone() == (0,)
    (won,) = club.do(MOD, statements.of_server).page.rows
    assert (won.user, won.entry.amount, won.entry.kind, won.entry.actor) == (
        ANN.user,
        200_00,
        Kind.DUEL_WON,
        BOB.user,
    )


def test_duels_run_beside_each_other_and_a_tournament(club):
    view = started(club)
    started(club, CAT, Person(4, "Dan"))
    number = club.do(MOD, stages.open_or_show, {})[0].id
    club.do(ANN, entry.enter, number)
    club.do(MOD, stages.call_off)

    assert len(tournaments.open_duels(club.db, SERVER)) == 2
    club.stack(BOTH_PUSH)
    wait(club, 20)
    assert now(club, view).dealer and not now(club, view).hints


def test_only_the_rival_accepts_and_only_once(club):
    number = challenge(club)
    for person, refusal in ((ANN, no.DuelWithSelf), (CAT, no.NotYourDuel)):
        with pytest.raises(refusal):
            club.do(person, challenges.accept, number)
    club.do(BOB, challenges.accept, number)
    with pytest.raises(no.ChallengeClosed):
        club.do(BOB, challenges.accept, number)
    with pytest.raises(no.InDuel):
        club.do(BOB, challenges.accept, challenge(club, CAT, None))
    assert chips(club, ANN, BOB, CAT) == [900, 900, 1000]


def test_crossed_challenges_make_one_duel(club):
    challenge(club)
    assert club.do(BOB, challenges.make, ANN, "100").contest.duel.stake == 100_00
    assert chips(club) == [900, 900]


def test_crossed_challenges_for_different_stakes_wait_for_an_accept(club):
    anns, bobs = challenge(club), challenge(club, BOB, ANN, "20")
    assert chips(club) == [1000, 1000]
    club.do(ANN, challenges.accept, bobs)
    assert club.work(challenges.to_show, anns).answer is Reply.TAKEN_BACK
    assert chips(club) == [980, 980]


def test_a_challenge_lapses_even_while_the_bot_is_away_and_is_then_forgotten(club):
    number = challenge(club)
    club.clock.now += 300
    with pytest.raises(no.ChallengeClosed):
        club.do(BOB, challenges.accept, number)
    wait(club, 0)
    assert club.work(challenges.to_show, number).answer is Reply.LAPSED
    wait(club, 3600)
    assert club.db.execute("SELECT count(*) FROM challenges").fetchone() == (0,)


def test_a_repeat_replaces_the_open_challenge_and_pings_nobody_for_an_hour(club):
    first = club.do(ANN, challenges.make, BOB, "100")
    with pytest.raises(no.ChallengeOpen):
        challenge(club)
    second = club.do(ANN, challenges.make, BOB, "50")
    with pytest.raises(no.ChallengeClosed):
        club.do(BOB, challenges.accept, first.challenge.id)
    with pytest.raises(no.NotYourDuel):
        club.do(CAT, challenges.cancel, second.challenge.id)
    assert club.do(BOB, challenges.cancel, second.challenge.id).answer is Reply.REFUSED
    wait(club, 3600)

    assert (first.pings, second.pings, club.do(ANN, challenges.make, BOB, None).pings) == (True, False, True)


@pytest.mark.parametrize(
    ("settings", "rival", "amount", "refusal"),
    [
        ({}, ANN, None, no.DuelWithSelf),
        ({}, Person(9, "Robot", bot=True), None, no.IsABot),
        ({"gifts": False}, BOB, "100", no.StakesOff),
        ({"newcomer_days": 1}, BOB, "100", no.TooNew),
        ({"max_bet": 50_00}, BOB, "100", no.OverMaximum),
        ({"channels": [5]}, BOB, None, no.WrongChannel),
    ],
)
def test_challenges_that_are_refused(club, settings, rival, amount, refusal):
    club.do(MOD, moderation.configure, settings)
    with pytest.raises(refusal):
        club.do(club.request(ANN, joined_at=club.clock.now), challenges.make, rival, amount)


def test_a_duel_for_honour_needs_no_chips_gifts_or_seniority(club):
    club.do(MOD, moderation.configure, {"gifts": False, "newcomer_days": 1})
    club.do(MOD, moderation.take, ANN, "all")
    made = club.do(club.request(ANN, joined_at=club.clock.now), challenges.make, None, None)
    play_out(club, club.do(BOB, challenges.accept, made.challenge.id))
    assert chips(club) == [0, 1000]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda club: take_break(club, ANN),
        lambda club: club.do(MOD, moderation.bar, ANN, True),
        lambda club: club.do(MOD, moderation.take, ANN, "950"),
        lambda club: (club.stack(WINS_ON_STAND), club.do(ANN, solo.bet, "10")),
    ],
    ids=["break", "bar", "balance", "hand"],
)
def test_accept_checks_the_maker_again_and_does_not_say_what_is_wrong(club, meanwhile):
    number = challenge(club)
    meanwhile(club)
    before = chips(club)
    with pytest.raises(no.RivalNotReady):
        club.do(BOB, challenges.accept, number)
    assert chips(club) == before


def test_idle_players_bet_the_least_until_the_duel_ends(club):
    view = started(club)
    for shoe in (FIRST_SEAT_WINS, *[BOTH_PUSH] * 4):
        club.stack(shoe)
        wait(club, 20)
        wait(club, 20)
    assert [each.chips for each in now(club, view).contest.finalists] == [1050_00, 950_00]
    assert chips(club) == [1100, 900]


def test_a_restart_drops_the_noted_bet_and_gives_the_time_back(club):
    view = started(club)
    club.do(ANN, final.bet, view.id, "500")
    club.clock.now += DAY / 2
    club.work(sealing.reseal)
    club.work(agenda.reopen)
    wait(club, 19)
    view = now(club, view)
    assert not view.dealer and not any(each.has_bet for each in view.contest.finalists)


def test_a_bet_is_confirmed_only_where_the_message_leaves_it_in_doubt(club):
    view = started(club)
    club.stack(BOTH_PUSH)
    bets = [(ANN, 50_00), (ANN, 50_00), (ANN, 100_00), (ANN, "10%"), (BOB, "half")]
    assert [club.do(who, final.bet, view.id, bet)[1] for who, bet in bets] == [
        None,
        None,
        100_00,
        100_00,
        None,
    ]


@pytest.mark.parametrize("dealt", [False, True])
def test_a_break_forfeits_at_once(club, dealt):
    view = started(club)
    club.stack(FIRST_SEAT_WINS)
    wait(club, 20 * dealt)
    assert club.do(ANN, duels.would_forfeit)
    take_break(club, ANN)
    assert chips(club) == [900, 1100] and now(club, view).ended and club.work(agenda.due) == []


def bar(club, person):
    club.do(MOD, moderation.bar, person, True)


def import_nobody(club, _):
    club.do(MOD, imports.apply_import, club.do(MOD, imports.preview_import, "{}", 0).ticket, "{}")


@pytest.mark.parametrize("act", [bar, import_nobody])
def test_a_moderator_calls_off_a_duel_but_forfeits_their_own(club, act):
    view = play_round(club, started(club), FIRST_SEAT_WINS)
    started(club, MOD, CAT)
    act(club, BOB)
    act(club, CAT)
    assert now(club, view).contest.duel.stage is Stage.CALLED_OFF
    assert chips(club, ANN, BOB, MOD, CAT) == [1000, 1000, 900, 1100]


def test_a_reset_counts_the_pools_and_leaves_no_chip_in_them(club):
    started(club)
    started(club, MOD, CAT)
    assert club.do(MOD, imports.preview_import, json.dumps({CAT.user: 0}), 0).before.total == 1100_00
    preview = club.do(MOD, imports.preview_reset)
    assert (preview.before.total, preview.duels) == (4000_00, 2)
    club.do(MOD, imports.reset, preview.ticket)
    assert chips(club, ANN, BOB, MOD, CAT) == [1000] * 4 and tournaments.all_open(club.db) == []


def test_a_restore_calls_off_duels_and_challenges(club):
    started(club)
    number = challenge(club, CAT, None)
    club.work(stages.call_off_all)
    assert chips(club) == [1000, 1000]
    with pytest.raises(no.ChallengeClosed):
        club.do(BOB, challenges.accept, number)


@pytest.mark.parametrize("user", [ANN.user, None])
def test_only_the_host_can_delete_a_player_who_is_in_a_duel(club, user):
    started(club)
    held = json.loads("".join(club.work(privacy.as_json, SERVER, ANN.user)))
    assert (held["tournaments"][0]["duel"], held["challenges"][0]["to"]) == (True, str(BOB.user))
    with pytest.raises(no.InDuel):
        club.do(ANN, privacy.ask_to_delete)

    (found,) = club.work(forgetting.find, SERVER, user)
    club.work(forgetting.forget, found)
    assert found.duels == 1 and tournaments.all_open(club.db) == [] and club.chips(BOB) == 1000
    assert str(ANN.user) not in "".join(club.db.iterdump())


def test_a_stake_counts_as_chips_for_the_drill(club):
    started(club, amount="all")
    wallet = wallets.find(club.db, Scope(SERVER), ANN.user)
    assert wallet.balance == 0 and not club.work(drill_pay.out_of_chips, SERVER, wallet, 1_00)


def test_a_duel_that_discord_refuses_to_show_returns_both_stakes(club):
    club.delivering = False
    view = started(club)
    club.work(clocks.refused, view.id)
    wait(club, clocks.REFUSED_SECONDS)
    assert now(club, view).contest.duel.stage is Stage.CALLED_OFF and chips(club) == [1000, 1000]


def test_a_duel_keeps_the_rules_that_were_in_force_at_accept(club):
    number = challenge(club)
    club.do(MOD, moderation.configure, {"decks": 2})
    view = club.do(BOB, challenges.accept, number)
    club.do(MOD, moderation.configure, {"decks": 8})
    assert play_round(club, view, BOTH_PUSH).rules.decks == 2
