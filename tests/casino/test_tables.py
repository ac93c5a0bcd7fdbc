import pytest

from bot.casino.admin import imports, moderation
from bot.casino.game import load
from bot.casino.play import sealing, sittings, solo, tables, views
from bot.casino.players import breaks
from bot.casino.players.breaks import Length
from bot.engine.round import Phase
from bot.engine.rules import Move
from bot.model import refusals as no
from bot.model.request import Person
from bot.store.rounds import State
from tests.support.club import ANN, BOB, CAT, MOD, WINS_ON_STAND


def lobby(club, *people, amount="10"):
    table = club.do(people[0], tables.open_lobby, amount).game.id
    for person in people[1:]:
        club.do(person, tables.join, table)
    return table


def dealt(club, shoe, *people):
    club.stack(shoe)
    table = lobby(club, *people)
    club.do(people[0], tables.deal, table)
    return table


def move(club, person, table, name):
    return club.do(person, tables.play, table, club.work(load, table).step, Move(name)).game


def wait(club, seconds, table):
    club.clock.now += seconds
    club.work(sittings.expire, table)
    return club.work(load, table)


def test_seats_play_in_order_and_each_is_paid(club):
    table = dealt(club, "T 5 9 T 6 8 T", ANN, BOB)
    with pytest.raises(no.NotSeated):
        move(club, CAT, table, "stand")
    move(club, ANN, table, "stand")
    move(club, BOB, table, "double")
    assert (club.chips(ANN), club.chips(BOB)) == (1010, 1020)


def test_a_choice_is_noted_can_be_changed_and_is_staked_and_dealt_in_seat_order(club):
    table = dealt(club, "5 5 T 9 4 6 T 8 TS 9H", ANN, BOB, CAT)
    for person, name in [(CAT, "stand"), (BOB, "surrender"), (BOB, "double")]:
        assert move(club, person, table, name).step == 0
    assert club.chips(BOB) == 990
    move(club, ANN, table, "hit")
    game = move(club, ANN, table, "stand")
    assert [seat.moves for seat in game.round.seats] == [("hit", "stand"), ("double",), ("stand",)]
    assert [seat.hands[0].cards[2] for seat in game.round.seats[:2]] == ["TS", "9H"]
    assert club.chips(BOB) == 1020


def test_a_press_counts_unless_that_seat_has_moved_since_it_was_drawn(club):
    table = dealt(club, "2 5 9 3 6 8 2 2 2", ANN, BOB)
    for person, name in [(ANN, "hit"), (ANN, "hit"), (BOB, "hit"), (ANN, "stand")]:
        game = club.do(person, tables.play, table, 0, Move(name)).game
    assert ([seat.moves for seat in game.round.seats], game.players[1].chosen) == ([("hit",), ()], "hit")
    move(club, ANN, table, "stand")
    assert club.do(BOB, tables.play, table, 2, Move.HIT).game.round.seats[1].moves == ("hit",)


def test_a_seat_is_told_when_a_shared_button_is_not_for_it(club):
    club.stack("8 T A 9 8 9 K 8")
    table = lobby(club, ANN)
    club.do(BOB, tables.join, table, "all")
    club.do(CAT, tables.join, table)
    club.do(ANN, tables.deal, table)
    for person, name, reason in [
        (BOB, "split", no.MoveNotOpen),
        (BOB, "double", no.MoveUnaffordable),
        (CAT, "stand", no.NothingToDecide),
    ]:
        with pytest.raises(reason):
            move(club, person, table, name)


def test_a_choice_that_can_no_longer_be_paid_for_is_asked_again(club):
    table = dealt(club, "T 5 9 T 6 8", ANN, BOB)
    move(club, BOB, table, "double")
    club.do(MOD, moderation.take, BOB, "all")
    assert wait(club, 20, table).round.seats[1].moves == ()
    assert wait(club, 19, table).round.turn == 1


def test_seven_idle_seats_take_20_seconds(club):
    table = dealt(club, "T " * 16, *(Person(n, "P") for n in range(1, 8)))
    assert wait(club, 19, table).step == 0
    assert wait(club, 1, table).round.finished


def test_first_choices_share_a_deadline_that_another_seats_move_does_not_renew(club):
    table = dealt(club, "T T 9 T T 8", ANN, BOB)
    club.clock.now += 15
    move(club, ANN, table, "stand")
    assert wait(club, 4, table).round.turn == 1
    assert wait(club, 1, table).round.finished


def test_insurance_is_answered_at_once_under_one_deadline(club):
    table = dealt(club, "T T T A 9 9 9 7", ANN, BOB, CAT)
    club.clock.now += 15
    club.do(CAT, tables.play, table, 0, Move.INSURE)
    club.do(BOB, tables.play, table, 0, Move.DECLINE)
    with pytest.raises(no.InsuranceAnswered):
        club.do(CAT, tables.play, table, 0, Move.INSURE)
    game = wait(club, 5, table)
    assert [seat.moves for seat in game.round.seats] == [(Move.DECLINE,), (Move.DECLINE,), (Move.INSURE,)]
    assert (game.round.phase, wait(club, 19, table).round.turn) == (Phase.PLAYING, 0)


def test_a_later_choice_has_20_seconds_and_then_every_hand_is_played_out(club):
    table = dealt(club, "8 T 9 8 9 8 T 3 9", ANN, BOB)
    club.clock.now += 15
    move(club, ANN, table, "split")
    assert wait(club, 19, table).round.turn == 0
    game = wait(club, 1, table)
    assert [seat.moves for seat in game.round.seats] == [("split", "stand", "hit", "stand"), ("stand",)]


def test_a_lobby_deals_after_30_seconds(club):
    club.stack("T T 9 9 9 8")
    table = lobby(club, ANN, BOB)
    assert wait(club, 29, table).row.state is State.LOBBY
    assert wait(club, 1, table).row.state is State.OPEN
    with pytest.raises(no.TableDealt):
        club.do(ANN, tables.leave, table)


def test_the_next_seat_may_deal_once_the_opener_leaves(club):
    table = lobby(club, ANN, BOB)
    with pytest.raises(no.NotTheOpener):
        club.do(BOB, tables.deal, table)
    club.do(ANN, tables.leave, table)
    club.stack(WINS_ON_STAND)
    assert club.do(BOB, tables.deal, table).game.row.state is State.OPEN
    assert club.chips(ANN) == 1000


def test_an_empty_lobby_closes(club):
    table = lobby(club, ANN)
    club.do(ANN, tables.leave, table)
    with pytest.raises(no.LobbyClosed):
        club.do(BOB, tables.join, table)


@pytest.mark.parametrize(("decks", "seats"), [(1, 2), (2, 5), (6, 7)])
def test_the_rules_at_opening_limit_the_seats(club, decks, seats):
    club.do(MOD, moderation.configure, {"decks": decks})
    table = lobby(club, *(Person(n, "P") for n in range(1, seats + 1)))
    club.do(MOD, moderation.configure, {"decks": 8})
    with pytest.raises(no.TableFull):
        club.do(ANN, tables.join, table)


def test_a_person_has_one_open_seat(club):
    table = lobby(club, ANN)
    club.play(BOB, 10, WINS_ON_STAND)
    for use_case, argument in [(solo.bet, "5"), (tables.open_lobby, "5"), (tables.join, lobby(club, CAT))]:
        with pytest.raises(no.SeatedAtTable):
            club.do(ANN, use_case, argument)
    with pytest.raises(no.HandOpen):
        club.do(BOB, tables.join, table)


def test_a_repeated_join_does_not_seat_someone_who_has_left(club):
    table, request = lobby(club, ANN), club.request(BOB)
    club.do(request, tables.join, table)
    club.do(BOB, tables.leave, table)
    assert len(club.do(request, tables.join, table).game.players) == 1


def at_result(club, *people):
    """The lobby that follows a round which the dealer's blackjack ends at once."""
    hands = "T " * len(people)
    return present(club, dealt(club, f"{hands} T {hands} A", *people)).id


def present(club, table):
    return club.do(MOD, views.present, table)


def seated(view):
    return [(seat.name, seat.bet // 100) for seat in view.seats]


def test_a_result_stakes_nothing_and_the_last_answer_deals(club):
    table = at_result(club, ANN, BOB, CAT)
    assert [club.chips(each) for each in (ANN, BOB, CAT)] == [990] * 3
    club.do(ANN, tables.stay, table)
    club.do(MOD, tables.join, table)
    club.do(BOB, tables.join, table, "25")
    assert club.do(ANN, tables.deal, table).state is State.LOBBY
    club.stack("T T T 9 T T T 8")
    view = club.do(CAT, tables.leave, table)
    assert (view.state, seated(view)) == (State.OPEN, [("Ann", 10), ("Bob", 25), ("Mod", 10)])


def test_players_keep_their_seats_whoever_answers_first(club):
    table = at_result(club, ANN, BOB, CAT)
    club.stack("T 9 8 7 T 9 8 T")
    for person in (CAT, ANN, BOB):
        club.do(person, tables.stay, table)
    held = [(seat.name, seat.hands[0].cards[0][0]) for seat in present(club, table).seats]
    assert held == [("Ann", "T"), ("Bob", "9"), ("Cat", "8")]


def test_after_15_seconds_it_deals_to_those_who_answered_and_one_press_brings_the_rest_back(club):
    club.stack("T T T 9 9 A")
    first = lobby(club, ANN)
    club.do(BOB, tables.join, first, "25")
    club.do(ANN, tables.deal, first)
    club.do(ANN, tables.stay, second := present(club, first).id)
    club.stack("T T 9 A")
    assert wait(club, 14, second).row.state is State.LOBBY
    assert wait(club, 1, second).users == {ANN.user}
    third = club.do(BOB, tables.stay, present(club, first).id)
    assert (seated(third), third.company.played) == ([("Bob", 25)], 2)
    assert [(each.name, each.net) for each in third.company.standings] == [("Ann", -20_00), ("Bob", -25_00)]


def test_whoever_is_late_for_a_deal_stakes_nothing_and_is_waited_for(club):
    second = at_result(club, ANN)
    club.stack(WINS_ON_STAND)
    club.do(ANN, tables.stay, second)
    club.do(BOB, tables.join, second)
    move(club, ANN, second, "stand")
    third = club.do(ANN, tables.stay, present(club, second).id)
    assert (third.state, club.chips(BOB)) == (State.LOBBY, 1000)
    club.stack("T T 9 T T 8")
    assert seated(club.do(BOB, tables.join, second)) == [("Ann", 10), ("Bob", 10)]


def test_a_second_press_of_again_stakes_nothing_on_a_later_round(club):
    table = at_result(club, ANN)
    club.stack("T T 9 A")
    for _ in range(2):
        club.do(ANN, tables.stay, table)
    assert (club.chips(ANN), seated(present(club, table))) == (980, [])


def test_a_bet_can_be_changed_until_the_deal(club):
    table = at_result(club, ANN, BOB)
    club.do(ANN, tables.stay, table)
    with pytest.raises(no.Unaffordable):
        club.do(ANN, tables.join, table, "991")
    assert (seated(club.do(ANN, tables.join, table, "all")), club.chips(ANN)) == ([("Ann", 990)], 0)


def test_a_newcomer_cannot_take_a_seat_that_is_being_kept(club):
    club.do(MOD, moderation.configure, {"decks": 1})
    table = at_result(club, ANN, BOB)
    with pytest.raises(no.TableFull):
        club.do(CAT, tables.join, table)
    club.do(BOB, tables.leave, table)
    assert seated(club.do(CAT, tables.join, table)) == [("Cat", 10)]


def test_a_table_closes_only_when_nobody_is_left_to_answer(club):
    table = at_result(club, ANN, BOB)
    club.do(ANN, tables.stay, table)
    assert club.do(ANN, tables.leave, table).state is State.LOBBY
    assert club.do(BOB, tables.leave, table).state is State.CLOSED
    assert wait(club, 15, at_result(club, ANN)).row.state is State.CLOSED


def test_after_a_restart_the_deal_waits_again_for_those_whose_stakes_went_back(club):
    table = at_result(club, ANN)
    club.do(BOB, tables.join, table)
    club.work(sealing.reseal)
    assert (club.do(ANN, tables.stay, table).state, club.chips(BOB)) == (State.LOBBY, 1000)


def test_again_under_a_closed_table_opens_one_lobby_and_seats_only_those_who_press(club):
    club.stack("T T T 9 9 A")
    table = lobby(club, ANN)
    club.do(BOB, tables.join, table, "25", "my seed")
    club.do(ANN, tables.deal, table)
    wait(club, 15, present(club, table).id)
    (first, opened), (second, also_opened) = (club.do(who, tables.again, table) for who in (BOB, CAT))
    assert (opened, also_opened, second.game.id) == (True, False, first.game.id)
    assert seated(second) == [("Bob", 25), ("Cat", 10)]


def take_all(club):
    club.do(MOD, moderation.take, BOB, "all")
    return 0


def import_7(club):
    rows = f'{{"{BOB.user}":700}}'
    preview = club.do(MOD, imports.preview_import, rows, 700)
    assert preview.before.total == 1000_00
    assert club.do(MOD, imports.apply_import, preview.ticket, rows).csv.endswith(b",1000\n")
    return 7


def bar(club):
    club.do(MOD, moderation.bar, BOB, True)
    return 1000


def take_a_break(club):
    club.do(BOB, breaks.start, club.do(BOB, breaks.ask, Length.DAY)[0], Length.DAY)
    return 1000


@pytest.mark.parametrize("change", [take_all, import_7, bar, take_a_break])
def test_a_lobby_hides_no_chips_and_deals_to_nobody_shut_out(club, change):
    table = lobby(club, ANN, BOB, amount="600")
    assert change(club) == club.chips(BOB)
    assert [player.wallet.name for player in club.work(load, table).players] == ["Ann"]


def test_a_reset_closes_lobbies(club):
    table = lobby(club, ANN, BOB)
    club.do(MOD, imports.reset, club.do(MOD, imports.preview_reset).ticket)
    assert (club.work(load, table).row.state, club.chips(ANN)) == (State.CLOSED, 1000)


def test_a_seat_that_cannot_pay_for_insurance_is_told_so(club):
    club.stack("T T A 9 9 7")
    table = lobby(club, ANN)
    club.do(BOB, tables.join, table, "all")
    club.do(ANN, tables.deal, table)
    with pytest.raises(no.CannotInsure):
        move(club, BOB, table, "insure")
    assert not wait(club, 20, table).timed_out(0)
    assert not move(club, ANN, table, "stand").timed_out(0)
    assert wait(club, 20, table).timed_out(1)


def test_a_late_again_joins_the_newest_lobby(club):
    wait(club, 15, first := at_result(club, ANN))
    club.stack("T T 9 A")
    club.do(ANN, tables.deal, second := club.do(ANN, tables.again, first)[0].id)
    joined, opened = club.do(BOB, tables.again, first)
    assert (joined.id, opened) == (present(club, second).id, False)
