from types import SimpleNamespace

import discord

from bot.chat import board_messages
from tests.support.club import WINS_ON_STAND
from tests.support.server import live_labels, said, text


async def test_a_refusal_names_the_permission_that_the_board_needs(server):
    shut = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    shut[server.mod] = discord.PermissionOverwrite(send_messages=True)
    server.channel = server.guild.create_text_channel("quiet", overwrites=shut)
    assert "here: Send Messages." in said(await server.slash(server.mod, "casino tournament"))


async def test_calling_off_takes_a_confirmation_and_the_board_says_who(server):
    await server.slash(server.mod, "casino tournament")
    board = await server.board()
    await server.press(server.ann, board, "Enter for 100")
    panel = (await server.slash(server.mod, "casino tournament")).response
    assert (panel.ephemeral, live_labels(panel.message)) == (True, ["Next stage", "Call off"])
    await server.press(
        server.mod, (await server.press(server.mod, panel, "Call off")).response, "Call it off"
    )
    assert "**Mod** brought it to an end." in text(await server.board())
    assert "1,000 chips" in said(await server.slash(server.ann, "chips balance"))


async def test_heats_show_ones_rank_and_the_final_shows_the_gaps(server):
    await server.slash(server.mod, "casino tournament", hands=1, final_hands=3)
    for who in (server.ann, server.bob):
        await server.press(who, await server.board(), "Enter")
    await server.next_stage()
    for who, bet, rank in [(server.ann, "Bet 100", "#1 of 2"), (server.bob, "Bet 250", "#1 of 2")]:
        heat = (await server.press(who, await server.board(), "Play")).response
        assert heat.ephemeral and live_labels(heat.message) == [
            "Bet 50",
            "Bet 100",
            "Bet 250",
            "Bet 500",
            "Bet…",
        ]
        server.stack(WINS_ON_STAND)
        for label, after in [(bet, 1), ("Hit", 0.1), ("Stand", 1)]:
            await server.press(who, heat, label, after=after)
        assert rank in text(heat) and live_labels(heat.message) == ["Verify"]
    assert "1. **Bob** 1,250 · done\n2. **Ann** 1,100 · done" in text(await server.board())
    assert "the heats only settle ties" in text(await server.board())

    await server.next_stage()
    table = server.newest("Bet")
    server.stack("T T 9 T 7 9")
    await server.ann.submit_modal(await server.press(server.ann, table, "Bet…"), {"amount": "123"})
    assert "123" not in text(table) and "✅ **Ann**" in text(table)
    await server.press(server.bob, table, "Bet 100")
    assert "**Ann** 1,000 · bets 123" in text(table) and "Hint" not in live_labels(table.message)
    for who in (server.ann, server.bob):
        await server.press(who, table, "Stand")
    await server.wait(4)
    following = text(server.newest("Bet"))
    assert "round 2 of 3" in following and "**Ann** 877 · 223 behind\n⏳ **Bob** 1,100 · leads" in following


async def test_an_unchanged_board_is_checked_only_while_the_heats_clock_runs(server, monkeypatch):
    monkeypatch.setattr(board_messages, "time", SimpleNamespace(monotonic=server.clock))

    async def edits_in_a_minute():
        before = len(server.env.http_requests)
        for _ in range(12):
            await server.wait(5)
        return len(server.env.http_requests) - before

    await server.slash(server.mod, "casino tournament")
    await server.board()
    assert await edits_in_a_minute() == 0
    await server.next_stage()
    assert await edits_in_a_minute() == 3


async def test_entrants_are_called_in_plain_text_and_a_winner_who_has_left_is_not_paid(server):
    await server.slash(server.mod, "casino tournament", hands=1)
    for each in (server.ann, server.bob):
        await server.press(each, await server.board(), "Enter")
    await server.next_stage()
    call = server.newest("Play")
    assert {each.id for each in call.message.mentions} == {server.ann.id, server.bob.id}
    for each in (server.ann, server.bob):
        server.stack("A 9 K 7")
        await server.press(
            each,
            (await server.press(each, call, "Play")).response,
            "Bet 100" if each is server.bob else "Bet 250",
        )
    await server.next_stage()
    server.guild.remove_member(server.ann)
    await server.next_stage()
    assert "Bob is the champion" in text((await server.board()).message)
