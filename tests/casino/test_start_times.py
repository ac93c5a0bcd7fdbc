from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import refusals as no
from bot.model.languages import LOCALES
from bot.model.start_times import read_start
from bot.model.zones import Zone, read_zone, suggest_zones
from bot.screens.admin.calendar_page import example_starts, zone_label
from bot.screens.language import language
from tests.casino.test_zones import NEW_YORK, local

ZONE, WEDNESDAY_NOON = Zone(NEW_YORK), local("2027-03-10 12:00")
FRIDAYS = {
    "en": [
        "Friday 20:00",
        "fri 8pm",
        "8 p.m. on Friday",
        "FRIDAY at 8:00PM",
        "March 12th, 8pm",
        "12 Mar 2027 20:00",
    ],
    "de": ["Freitag 20:00", "am Fr. um 20 Uhr", "12.03. 20:00 Uhr", "12. März 20:00", "friday 8pm"],
    "es-419": ["el viernes a las 20:00", "12 de marzo 8pm"],
    "fr": ["vendredi à 20h", "le 12 mars 20h00"],
    "pt-BR": ["sexta-feira 20:00", "sexta às 20h"],
    "ru": ["в пятницу в 20:00", "пт 20:00", "12 марта 20:00", "12.03.2027 20:00"],
    "tr": ["Cuma saat 20:00", "12 Mart 20:00"],
    "ja": ["金曜日の20時", "金曜２０：００", "3月12日20時00分", "2027/03/12 20:00"],
}


def start(typed, code="en"):
    moment = ZONE.moment(*read_start(typed, code, ZONE, WEDNESDAY_NOON))
    return f"{datetime.fromtimestamp(moment, ZoneInfo(NEW_YORK)):%F %H:%M %Z}"


@pytest.mark.parametrize("code", FRIDAYS)
def test_friday_at_eight_in_each_language(code):
    assert {start(typed, code) for typed in FRIDAYS[code]} == {"2027-03-12 20:00 EST"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("20:00", "2027-03-10 20:00 EST"),
        ("08:30", "2027-03-11 08:30 EST"),
        ("0:30", "2027-03-11 00:30 EST"),
        ("12pm", "2027-03-11 12:00 EST"),
        ("12:30am", "2027-03-11 00:30 EST"),
        ("tomorrow 8pm", "2027-03-11 20:00 EST"),
        ("Wednesday 13:00", "2027-03-10 13:00 EST"),
        ("Wednesday 11:00", "2027-03-17 11:00 EDT"),
        ("3/19 8pm", "2027-03-19 20:00 EDT"),
        ("2027-03-14 02:30", "2027-03-14 03:30 EDT"),
        ("2027-11-07 01:30", "2027-11-07 01:30 EDT"),
    ],
)
def test_a_start_is_the_next_such_time_by_the_wall_clock(typed, meant):
    assert start(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "8",
        "Friday",
        "Friday 8",
        "Friday 8:30",
        "4/5 20:00",
        "25:00",
        "20:60",
        "13pm",
        "20:00 UTC",
        "8pm 9pm",
        "2027-02-30 20:00",
    ],
)
def test_an_unclear_start_is_refused(typed):
    with pytest.raises(no.UnclearStart):
        start(typed)


@pytest.mark.parametrize("typed", ["today 11:00", "March 9 8pm", "0001-01-01 00:00", "9999-12-31 23:59"])
def test_a_past_or_distant_start_is_refused(typed):
    with pytest.raises(no.StartOutOfReach):
        start(typed)


@pytest.mark.parametrize("code", LOCALES)
def test_the_examples_in_a_refusal_work(code):
    examples = example_starts(language(code), ZONE.day_at(WEDNESDAY_NOON) + 7).split("`")[1::2]
    assert [start(each, code)[11:16] for each in examples] == ["20:00"] * 3


@given(st.text("0123456789:./- apmh月日時") | st.text())
def test_any_text_is_a_coming_time_or_is_refused(typed):
    try:
        assert start(typed) > "2027-03-10 12:00 EST"
    except no.Refusal as refusal:
        assert isinstance(refusal, no.UnclearStart | no.StartOutOfReach)


def test_a_zone_is_found_by_its_name_its_label_or_its_city():
    for typed in (NEW_YORK, "america/new york", "New York", zone_label(NEW_YORK, 0)):
        assert read_zone(typed, "en") == NEW_YORK
    assert (read_zone("Москва", "ru"), read_zone("utc", "en")) == ("Europe/Moscow", "UTC")
    assert suggest_zones("new y", "en") == [NEW_YORK]
    assert suggest_zones("東京", "ja") == ["Asia/Tokyo"]
    assert suggest_zones("são p", "es-419")[0] == "America/Sao_Paulo"
    assert [read_zone(each, "en") for each in suggest_zones("", "en")] == suggest_zones("", "en")


@pytest.mark.parametrize(
    "typed", ["Atlantis", "../etc/passwd", "localtime", "America", " ", "GMT+3", "Eastern"]
)
def test_an_unknown_zone_is_refused(typed):
    with pytest.raises(no.UnknownZone):
        read_zone(typed, "en")


def test_a_city_that_is_listed_twice_is_found():
    assert read_zone("İstanbul", "tr") == "Europe/Istanbul"
    assert read_zone("Buenos Aires", "es-419").endswith("Buenos_Aires")


def test_a_zone_whose_name_misleads_is_taken_only_in_full():
    assert read_zone("Etc/GMT+3", "en") == "Etc/GMT+3"
    assert suggest_zones("gmt+3", "en") == [] and "EST" not in suggest_zones("est", "en")


def test_tonight_is_still_tonight_just_after_a_move_west():
    evening = local("2027-03-10 20:00")  # already the 11th in UTC
    zone = Zone().changed_to(NEW_YORK, evening)
    for typed in ("21:00", "today 9pm", "Wednesday 21:00", "2027-03-10 21:00"):
        assert zone.moment(*read_start(typed, "en", zone, evening)) == evening + 3600
