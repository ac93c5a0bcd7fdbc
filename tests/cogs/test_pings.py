"""A message pings only those whom its screen names in `pings`, and only when it is new."""

import pytest

from bot.chat import call
from bot.chat.payloads import as_edit, is_outdated, message, new_message, post
from bot.screens.economy import wallet
from bot.screens.screen import File, Screen
from tests.loopback import wire
from tests.loopback.faults import Refused
from tests.loopback.messages import Message
from tests.support.club import WINS_ON_STAND
from tests.support.server import text

CALL = Screen("<@1> challenges <@2>.", footer="One\nTwo", pings=(2, 3))


def sent(*payloads):
    shown = Message(wire.blank_message(0))
    for each in payloads:
        shown = shown.edited(each.json)
    return shown


def test_a_ping_is_plain_text_that_mentions_each_user_once():
    shown = sent(new_message(CALL))
    assert shown.payload["content"] == "<@1> challenges <@2>.\n<@3>\n-# One\n-# Two"
    assert shown.mentioned == {2, 3}


def test_an_edit_of_a_ping_frames_it_and_calls_nobody():
    shown = sent(new_message(CALL), as_edit(message(CALL)))
    assert (shown.text, shown.payload["content"], shown.mentioned) == (CALL.text, "", set())
    with pytest.raises(Refused):
        sent(new_message(CALL), message(CALL))


def test_a_private_message_and_a_mere_mention_call_nobody():
    assert not sent(new_message(CALL, private=True)).mentioned
    assert not sent(post(CALL._replace(pings=()), "nonce")).mentioned


@pytest.mark.parametrize("file", [File("a.csv", b"1"), File("a.png", b"1"), File("a.png", b"1", True)])
@pytest.mark.parametrize("pings", [(), (1,)])
def test_a_file_shows_until_an_edit_has_none(file, pings):
    first = new_message(Screen("Here", file=file, pings=pings))
    assert sent(first).files == [file.name]
    assert sent(first, as_edit(message(Screen("Gone")))).payload["attachments"] == []


def test_a_repeated_post_is_outdated_if_its_words_have_changed():
    board = Screen("Two have entered\n", footer="Pool 20")
    posted = sent(post(board._replace(text="Two have entered"), "nonce")).payload
    assert not is_outdated(posted, post(board, "nonce"))
    assert is_outdated(posted, post(board._replace(text="Three have entered"), "nonce"))
    assert is_outdated(posted, post(board._replace(footer="Pool 30"), "nonce"))
    assert is_outdated({"embeds": [{"description": board.text}], "components": []}, post(board, "nonce"))
    assert not is_outdated(posted, post(CALL, "nonce"))


@pytest.mark.parametrize("slow", [False, True])
async def test_an_answer_that_pings_is_a_new_message_even_after_a_deferral(server, monkeypatch, slow):
    monkeypatch.setattr(wallet, "gift", lambda *_: Screen("For you", pings=(server.bob.id,)))
    monkeypatch.setattr(call, "DOUBT_SECONDS", 0 if slow else 60)
    result = await server.slash(server.ann, "chips give", member=server.bob, amount="1")
    (shown,) = server.channel.history()
    assert (shown.content, shown.edited_at) == (f"For you\n<@{server.bob.id}>", None)
    assert ([each.id for each in shown.mentions], bool(result.followups)) == ([server.bob.id], slow)


async def test_a_name_cannot_mention_or_make_small_print(server):
    hand = await server.bet(server.member("<@1>\n-# x"), 5, WINS_ON_STAND)
    assert "**\\<@\u200b1\\> -\\# x** bets 5" in text(hand)
    assert (hand.message.embeds, hand.message.flags.components_v2) == ([], True)
