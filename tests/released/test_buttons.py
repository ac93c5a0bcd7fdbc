"""Old messages carry these ids for good. Each is spelled out here and pressed on the real bot."""

import json

import discord

from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import said

NEVER = 2**40


async def press(server, who, custom_id):
    """Press a button that some earlier release posted."""
    await server.env.advance_time(1)
    old = discord.ui.View(timeout=None).add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    old.stop()
    message = await server.env.bot.get_channel(server.channel.id).send("Old", view=old)
    return await who.click(message, custom_id=custom_id)


async def column(server, sql):
    return await server.database.read(lambda db: [value for (value,) in db.execute(sql)])


async def newest_round(server):
    return (await column(server, "SELECT max(id) FROM rounds"))[0]


async def chips(server, who):
    return (await column(server, f"SELECT balance / 100.0 FROM wallets WHERE user = {who.id}"))[0]


async def test_the_buttons_of_a_hand(server):
    for shoe, moves in [
        ("8 A 8 7 3 T 2 7", ["0:insure", "0:split", "1:double", "2:hit", "3:stand"]),
        ("T A 6 7", ["0:decline", "0:surrender"]),
    ]:
        await server.bet(server.ann, 10, shoe)
        hand = await newest_round(server)
        for move in moves:
            await press(server, server.ann, f"bj1:move:{hand}:{move}")
        (stored,) = await column(server, f"SELECT moves FROM seats WHERE round = {hand} AND net NOT NULL")
        assert stored.split() == [move.split(":")[1] for move in moves]

    assert f"{hand:x}" in said(await press(server, server.bob, f"bj1:verify:{hand}"))
    for times, bet in [(2, 20_00), (1, 20_00)]:
        server.stack("A 9 K 7")
        await press(server, server.ann, f"bj1:again:{await newest_round(server)}:{times}")
        assert (await column(server, "SELECT bet FROM seats ORDER BY round"))[-1] == bet
    assert len(await column(server, "SELECT id FROM rounds")) == 4


async def test_the_buttons_of_the_coach(server):
    await server.bet(server.ann, 10, WINS_ON_STAND)
    assert "Stand" in said(await press(server, server.ann, f"bj1:hint:{await newest_round(server)}"))
    for on in (1, 0):
        await press(server, server.ann, f"bj1:coaching:{on}")
        assert await column(server, "SELECT coaching FROM wallets") == [on]
    await server.slash(server.ann, "blackjack drill")
    for number in (0, 0, 1):
        await press(server, server.ann, f"bj1:drill:{number}:stand")
    assert await column(server, "SELECT answered FROM drills") == [2]


async def test_the_buttons_of_the_daily(server):
    await press(server, server.ann, "bj1:daily")
    await server.press(server.bob, await server.bet(server.bob, "all", LOSES_ON_STAND), "Stand")
    await press(server, server.bob, f"bj1:refill:{await newest_round(server)}")
    assert (await chips(server, server.ann), await chips(server, server.bob)) == (1500, 500)


async def test_the_buttons_of_a_table(server):
    server.stack("T T 9 T 9 8")
    await server.slash(server.ann, "blackjack table", amount="10")
    table = await newest_round(server)
    await press(server, server.mod, f"bj1:join:{table}")
    assert await chips(server, server.mod) == 990
    await press(server, server.mod, f"bj1:leave:{table}")
    assert await chips(server, server.mod) == 1000

    form = await press(server, server.bob, f"bj1:other:{table}")
    assert f'"bj1:joinwith:{table}"' in json.dumps(server.env.http_requests[-1].json)
    await server.bob.submit_modal(form, {"amount": "25", "seed": "mine"})
    assert await column(server, "SELECT bet FROM seats WHERE seed = 'mine'") == [25_00]

    await press(server, server.ann, f"bj1:deal:{table}")
    await press(server, server.ann, f"bj1:tmove:{table}:0:stand")
    await press(server, server.bob, f"bj1:tmove:{table}:1:stand")
    assert (await chips(server, server.ann), await chips(server, server.bob)) == (1010, 1025)
    await press(server, server.bob, f"bj1:tagain:{table}")
    assert await column(server, "SELECT table_bet FROM rounds WHERE state = 'lobby'") == [25_00]


async def test_the_buttons_that_turn_pages(server):
    for bet in range(71, 77):
        await server.bet(server.ann, bet, "A 9 K 7")
    for page, has_oldest in [(0, False), (1, True)]:
        assert ("+106.50" in said(await press(server, server.ann, f"bj1:history:{page}"))) == has_oldest
        ledger = await press(server, server.mod, f"bj1:ledger:{server.ann.id}:{page}")
        assert ("+1,000" in said(ledger)) == has_oldest

    for by in ("balance", "winnings", "rounds", "accuracy"):
        board = await press(server, server.ann, f"bj1:top:{server.ann.id}:{by}:0")
        assert (by in said(board).lower(), board.ephemeral) == (True, False)
    assert (await press(server, server.bob, f"bj1:top:{server.ann.id}:balance:0")).ephemeral


async def test_the_buttons_of_ones_own_data(server):
    await server.slash(server.ann, "chips daily")
    download = await press(server, server.ann, "bj1:download")
    assert json.loads(await server.file(download.response))["chips"] == "1500"
    question = await press(server, server.ann, "bj1:askdelete")
    assert question.response.message.components[0].children[0].custom_id.startswith("bj1:delete:")

    await press(server, server.ann, f"bj1:cancel:1:{NEVER}")
    for spent_or_lapsed in (f"1:{NEVER}", "2:1"):
        await press(server, server.ann, f"bj1:delete:{spent_or_lapsed}")
    assert await column(server, "SELECT user FROM wallets") == [server.ann.id]
    await press(server, server.ann, f"bj1:delete:3:{NEVER}")
    assert await column(server, "SELECT user FROM wallets") == [None]

    for question, length in enumerate(("day", "week", "month", "year"), start=4):
        assert "has started" in said(
            await press(server, server.bob, f"bj1:break:{question}:{NEVER}:{length}")
        )


async def test_the_buttons_that_replace_balances(server):
    file = ("old.csv", f"user,chips\n{server.ann.id},7\n".encode())
    preview = (await server.slash(server.mod, "casino import", file=file)).response
    *_, question, expires = preview.message.components[0].children[0].custom_id.split(":")
    await press(server, server.mod, f"bj1:import:{question}:{expires}")
    assert await chips(server, server.ann) == 7
    await press(server, server.mod, f"bj1:reset:1:{NEVER}")
    assert await chips(server, server.ann) == 1000


async def test_the_spacer_does_nothing(server):
    assert "nothing was changed" in said(await press(server, server.ann, "bj1:nothing"))
