import asyncio
import re
from unittest.mock import patch

import pytest

from bot.casino.play import tables
from bot.chat.call import Call
from bot.model.request import DAY, Person
from bot.runtime.faults import Undelivered
from bot.store import pending
from tests.support.server import live_labels, said, text


async def open_table(server, shoe):
    server.stack(shoe)
    return (await server.slash(server.ann, "blackjack table", amount="10")).response


def public(server):
    return [message.id for message in server.channel.history() if not message.flags.ephemeral]


async def test_a_table_from_lobby_to_the_next(server):
    table = await open_table(server, "T 5 9 T 6 8 T")
    form = await server.press(server.bob, table, "Other bet")
    await server.bob.submit_modal(form, {"amount": "1%", "seed": "bob's own"})
    assert "2. **Bob** bets 10" in text(table)
    assert (await server.press(server.bob, table, "Deal")).ephemeral
    await server.press(server.ann, table, "Deal")
    assert "⏳ **Ann** · **20**" in text(table)
    await server.press(server.bob, table, "Hit")
    assert "**Bob** will hit" in text(table)
    assert "no seat" in said(await server.press(server.mod, table, "Hit"))
    assert "## Double" in said(await server.press(server.bob, table, "Hint"))
    await server.press(server.bob, table, "Double")
    await server.press(server.ann, table, "Stand")
    assert "**Bob** **+20** · 1,020 chips" in text(table)
    assert "bob's own" in said(await server.press(server.ann, table, "Verify"))

    assert (await server.press(server.bob, table, "Again")).followups == []
    assert "**Bob** **+20** · 1,020 chips" in text(table)
    assert "After 1 round\n✅ **Bob** +20 · bets 10\n⏳ **Ann** +10\n" in text(table)
    server.stack("T T T 9 9 A")
    (commitment,) = re.findall("sealed with `(.*)`", said(await server.press(server.ann, table, "Verify")))
    await server.press(server.ann, table, "Again")
    assert f"Commitment: `{commitment}`" in said(await server.press(server.ann, table, "Verify"))
    await server.wait(15)
    assert "Table closed after 2 rounds\n**Bob** +10\n**Ann** even" in text(table)
    assert len(public(server)) == 1

    following = (await server.press(server.bob, table, "Again")).response
    assert (await server.press(server.ann, table, "Again")).ephemeral
    assert "1. **Bob** bets 10\n2. **Ann** bets 10" in text(following)


async def test_a_bet_that_is_typed_too_late_is_offered_for_the_next_round(server):
    table = await open_table(server, "T 9 T 8")
    form = await server.press(server.bob, table, "Other bet")
    await server.press(server.ann, table, "Deal")
    note = (await server.bob.submit_modal(form, {"amount": "5%"})).response
    await server.painted()
    assert note.ephemeral and "I will wait for **Bob**" in text(table)
    assert "when this round ends" in said(await server.press(server.bob, note, "Join for 50"))

    await server.press(server.ann, table, "Stand")
    assert "1,000 chips" in said(await server.slash(server.bob, "chips balance"))
    await server.press(server.bob, note, "Join for 50")
    await server.painted()
    assert "✅ **Bob** · bets 50" in text(table) and live_labels(note.message) == []
    assert public(server) == [table.id]


@pytest.mark.parametrize(("others", "drawn"), [(1, 3), (2, 1)])
async def test_every_undecided_hand_is_drawn_alike(server, others, drawn):
    table = await open_table(server, "9 " * 8)
    for who in (server.bob, server.mod)[:others]:
        await server.press(who, table, "Join")
    await server.press(server.ann, table, "Deal")
    assert (text(table).count("**18**"), text(table).count("```")) == (others + 1, 2 * drawn)


async def test_rules_that_have_changed_are_shown_before_anyone_bets_under_them(server):
    table = await open_table(server, "T 9 T 8")
    await server.press(server.ann, table, "Deal")
    await server.slash(server.mod, "casino rules", decks=2)
    await server.press(server.ann, table, "Stand")
    assert "2 decks" in text(table)
    server.stack("T T 9 A")
    await server.press(server.ann, table, "Again")
    assert "After 2 rounds" in text(table) and "decks" not in text(table)


async def test_a_buried_table_moves_down_and_keeps_its_clock(server):
    assert "No table is open" in said(await server.slash(server.bob, "blackjack table"))
    old = await open_table(server, "T 9 T 8")
    await server.press(server.ann, old, "Deal")
    await server.wait(10)
    for who, options in [(server.bob, {}), (server.ann, {"amount": "500"})]:
        table = (await server.slash(who, "blackjack table", **options)).response
        assert public(server) == [table.id]
    await server.wait(10)
    assert "**Ann** **+10** · 1,010 chips" in text(table)


async def test_a_barred_member_moves_no_table_but_the_one_that_they_are_playing_at(server):
    old = await open_table(server, "T 9 T 8")
    await server.press(server.ann, old, "Deal")
    for who in (server.ann, server.bob):
        await server.slash(server.mod, "casino bar", member=who)
    assert "moderator" in said(await server.slash(server.bob, "blackjack table"))
    assert public(server) == [old.id]
    moved = (await server.slash(server.ann, "blackjack table")).response
    assert public(server) == [moved.id] != [old.id]


async def test_a_lobbys_verify_gives_the_commitment_that_the_result_bears_out(server):
    table = await open_table(server, "T T 9 A")
    (commitment,) = re.findall("[0-9a-f]{64}", said(await server.press(server.bob, table, "Verify")))
    await server.press(server.ann, table, "Deal")
    assert commitment in said(await server.press(server.bob, table, "Verify"))


async def test_a_second_tap_on_deal_makes_no_move_and_holds_up_nobody_else(server):
    table = await open_table(server, "T 5 9 T 6 8")
    await server.press(server.bob, table, "Join")
    await server.press(server.ann, table, "Deal")
    for who in (server.ann, server.bob):
        await server.press(who, table, "Hit", after=0.1)
    assert "**Ann** · **20**" in text(table) and "**Bob** will hit" in text(table)


async def test_someone_who_finds_the_table_full_opens_another(server):
    await server.slash(server.mod, "casino rules", decks=1)
    table = await open_table(server, "")
    await server.press(server.bob, table, "Join")
    await server.press(server.bob, table, "New table", after=0.1)
    another = (await server.press(server.mod, table, "New table")).response
    assert "1. **Mod** bets 10" in text(another) and len(server.channel.history()) == 2


async def test_a_seated_player_is_pointed_to_the_table(server):
    table = await open_table(server, "")
    await server.wait(1)
    pointer = await server.slash(server.ann, "blackjack bet", amount="5")
    assert (pointer.ephemeral, f"/{server.channel.id}/{table.id}" in said(pointer)) == (True, True)


async def test_the_last_to_leave_closes_the_table(server):
    table = await open_table(server, "")
    await server.press(server.ann, table, "Leave")
    assert ("Table closed" in text(table), live_labels(table.message)) == (True, ["New table for 10"])


async def test_a_take_shows_in_the_lobby(server):
    table = await open_table(server, "")
    await server.press(server.bob, table, "Join")
    await server.slash(server.mod, "casino take", member=server.bob, amount="all")
    assert "Bob" not in text(table)


async def test_a_table_that_cannot_be_edited_still_settles(server):
    await open_table(server, "T 9 T 8")
    server.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    server.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    for seconds in (30, 20):
        await server.wait(seconds)
    assert "## 990 chips" in said(await server.slash(server.ann, "chips balance"))
    await server.wait(DAY)
    assert "## 1,010 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_an_edit_that_fails_for_a_while_is_sent_again(server):
    table = await open_table(server, "T 9 T 8")
    server.env.inject_error("PATCH", "/webhooks/*", status=503, times=40)
    await server.wait(30)
    for _ in range(40):
        server.env.bot.rounds.check(*await server.database.read(pending.round_ids))
        await server.painted()
    assert "⏳ **Ann** · **20**" in text(table)


async def test_a_join_that_beats_the_lobbys_message_is_shown(server, monkeypatch):
    table = await open_table(server, "T T 9 A")
    await server.press(server.ann, table, "Deal")
    await server.wait(15)
    reply, casino = Call.reply, server.env.bot.runner

    async def overtaken(call, screen, **options):
        bob = call.request._replace(person=Person(server.bob.id, "Bob"), interaction=1)
        await casino.run(tables.again, bob, int(call.custom_id.split(":")[-1]))
        await asyncio.gather(*server.env.bot.painter.tasks.values())
        return await reply(call, screen, **options)

    monkeypatch.setattr(Call, "reply", overtaken)
    assert "2 of 7 seats" in text((await server.press(server.ann, table, "Again")).response)


async def test_a_lobby_that_never_appeared_returns_its_stake(server):
    server.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await server.slash(server.ann, "blackjack table", amount="10")
    assert "## 1,000 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_a_tables_guard_starts_again_when_its_new_buttons_appear(server, monkeypatch):
    table = await open_table(server, "5 9 6 8 T")
    rounds, [round_id] = server.env.bot.rounds, await server.database.read(pending.round_ids)
    under_way = rounds.lock(round_id)  # as when an earlier edit is slow
    await under_way.acquire()
    with monkeypatch.context() as patch:
        patch.setattr(server.env.bot.runner, "show", lambda _: None)
        await server.press(server.ann, table, "Deal")
    assert "Hit" not in live_labels(table.message)
    await server.env.advance_time(0.7)
    under_way.release()
    with server.env.time_context():
        rounds.check(round_id)
    await server.painted()
    await server.press(server.ann, table, "Hit", after=0.1)
    assert "**Ann** · **11**" in text(table)


async def stand_behind_a_slow_edit(server):
    """Ann's Stand is only acknowledged, and the answer to Bob's shows the result."""
    table = await open_table(server, "T T 9 T T 8")
    await server.press(server.bob, table, "Join")
    await server.press(server.ann, table, "Deal")
    bot, [sitting] = server.env.bot, await server.database.read(pending.round_ids)
    with patch.object(bot.painter, "show"), patch.object(bot.runner, "show"):
        async with bot.rounds.lock(sitting):
            await server.press(server.ann, table, "Stand")
        await server.press(server.bob, table, "Stand", after=0.5)
    return table, sitting


@pytest.mark.parametrize("reaction", [0.9, 1.2, 1.5])
async def test_a_late_edit_does_not_make_again_a_second_tap(server, reaction):
    table, sitting = await stand_behind_a_slow_edit(server)
    await server.env.advance_time(reaction - 0.1)
    with server.env.time_context():
        server.env.bot.rounds.check(sitting)
    await server.painted()
    await server.press(server.ann, table, "Again", after=0.1)
    assert "✅ **Ann**" in text(table)


async def test_an_edit_that_is_sent_again_does_not_make_again_a_second_tap(server, monkeypatch):
    table = await open_table(server, "T 9 T 8")
    await server.press(server.ann, table, "Deal")
    bot, [sitting] = server.env.bot, await server.database.read(pending.round_ids)
    edit = bot.transport.edit_original

    async def reply_lost(*request):
        await edit(*request)
        raise Undelivered("no reply", None)

    with patch.object(bot.painter, "show"), patch.object(bot.runner, "show"):
        async with bot.rounds.lock(sitting):
            await server.press(server.ann, table, "Stand")
    for send, seconds in [(reply_lost, 0.8), (edit, 0.1)]:
        monkeypatch.setattr(bot.transport, "edit_original", send)
        with server.env.time_context():
            bot.rounds.check(sitting)
        await server.painted()
        await server.env.advance_time(seconds)
    server.stack("9 9 9 9")
    await server.press(server.ann, table, "Again", after=0)
    assert "⏳ **Ann** · **18**" in text(table)


@pytest.mark.parametrize("label", ["Again", "Leave"])
async def test_a_second_tap_on_the_last_move_does_not_answer_the_result(server, label):
    table, _ = await stand_behind_a_slow_edit(server)
    await server.press(server.ann, table, label, after=0.2)
    assert "⏳ **Ann**" in text(table)


async def test_an_old_rounds_button_shows_the_round_that_took_its_place(server):
    table = await open_table(server, "T 9 T 8")
    await server.press(server.ann, table, "Deal")
    [first] = await server.database.read(pending.round_ids)
    with patch.object(server.env.bot.runner, "show"):  # so the message still offers Stand
        await server.wait(20)
    await server.press(server.ann, table, "Stand")
    assert "After 1 round" in text(table) and first not in await server.database.read(pending.round_ids)
