"""The list of channels, and their own bet limits."""

import pytest

from bot.casino.admin import deleted_channels, moderation
from bot.casino.play import solo, tables
from bot.model import refusals as no
from bot.screens.admin import settings_page
from bot.screens.language import ENGLISH
from bot.screens.screen import LONGEST_TEXT
from tests.support.club import ANN, BOB, CHANNEL, MOD, SERVER

ROOM, THREAD, CATEGORY = 5, 6, 7


def add(club, channel, *limits):
    return club.do(MOD, moderation.set_channels, channel, None, False, *limits)


def largest_bet(club, **place):
    lobby = club.do(club.request(ANN, **place), tables.open_lobby, "max")
    club.do(ANN, tables.leave, lobby.id)
    return lobby.table_bet


def test_the_nearest_listed_place_with_limits_gives_them(club):
    club.do(MOD, moderation.configure, {"max_bet": 50_00})
    add(club, CHANNEL)
    add(club, CATEGORY, None, 200_00)
    add(club, ROOM, 100_00, 900_00)
    assert largest_bet(club) == 50_00
    assert largest_bet(club, channel=9, category=CATEGORY) == 200_00
    assert largest_bet(club, channel=ROOM, category=CATEGORY) == 900_00
    assert largest_bet(club, channel=THREAD, parent=ROOM, category=CATEGORY) == 900_00
    with pytest.raises(no.WrongChannel):
        largest_bet(club, channel=9, category=8)


def test_a_rooms_limits_hold_for_those_who_join(club):
    add(club, CHANNEL, 100_00)
    lobby = club.do(ANN, tables.open_lobby, "100")
    with pytest.raises(no.UnderMinimum):
        club.do(BOB, tables.join, lobby.id, "99")


def test_too_few_chips_for_a_room_is_not_out_of_chips(club):
    add(club, CHANNEL, 5000_00)
    with pytest.raises(no.TooFewForChannel):
        club.do(ANN, solo.bet, "all")
    club.do(MOD, moderation.take, ANN, "all")
    with pytest.raises(no.OutOfChips):
        club.do(ANN, solo.bet, "all")


def test_limits_go_when_a_channel_is_added_again_or_removed(club):
    add(club, ROOM, 100_00)
    assert add(club, ROOM).after.channel_limits == ()
    add(club, ROOM, 100_00)
    assert club.do(MOD, moderation.set_channels, None, ROOM, False).after == club.house.defaults


def test_a_rooms_limit_wins_when_the_servers_later_crosses_it(club):
    add(club, CHANNEL, 100_00)
    club.do(MOD, moderation.configure, {"max_bet": 50_00})
    assert largest_bet(club) == 100_00


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((None, 5_00), no.LimitsNeedChannel),
        ((ROOM, 9_00, 8_00), no.LimitsCross),
        ((ROOM, 51_00), no.LimitsCross),
    ],
)
def test_limits_that_make_no_sense_are_refused(club, arguments, reason):
    club.do(MOD, moderation.configure, {"max_bet": 50_00})
    with pytest.raises(reason):
        add(club, *arguments)


@pytest.mark.parametrize("cure", [(CHANNEL, None, False), (None, None, True)])
def test_deleting_the_last_listed_channel_stops_play_until_a_moderator_decides(club, cure):
    add(club, ROOM, 100_00)
    club.work(deleted_channels.forget, SERVER, [ROOM])
    assert club.do(MOD, moderation.set_channels, None, 9, False).after.channel_limits == ()
    with pytest.raises(no.WrongChannel) as refused:
        club.do(ANN, solo.bet, "5")
    assert refused.value.allowed == ()
    club.do(MOD, moderation.set_channels, *cure)
    assert largest_bet(club) == 1000_00


def test_the_fullest_list_fits_a_message(club):
    for number in range(moderation.MAX_CHANNELS):
        change = add(club, 2**62 + number, 10**11, 10**11)
    assert len(settings_page.channels(ENGLISH, change).text) <= LONGEST_TEXT
    with pytest.raises(no.TooManyChannels):
        add(club, ROOM)
