"""Old messages carry these ids. Each is spelled out here and pressed on the real bot."""

import inspect
import json
import re
from itertools import product

import discord

from bot.engine.presets import PRESETS
from bot.model.languages import LOCALES
from bot.model.request import DAY
from bot.screens.screen import Action
from tests.support.club import LOSES_ON_STAND, WINS_ON_STAND
from tests.support.server import button_ids, live_labels, said

NEVER = 2**40

IDS = """
    bj1:move:{round_id}:{step}:{move}
    bj1:again:{round_id}:{times}
    bj1:rebet:{round_id}:{chips}
    bj1:askbet:{after_round}
    bj1:betwith:{after_round}
    bj1:askpbet
    bj1:pbetwith
    bj1:share:{round_id}
    bj1:hint:{round_id}
    bj1:verify:{round_id}
    bj1:daily
    bj1:claim
    bj1:challenge
    bj1:accept:{number}
    bj1:nochallenge:{number}
    bj1:duelmove:{round_id}:{step}:{move}
    bj1:rematch:{number}
    bj1:refill:{round_id}

    bj1:newtable:{chips}
    bj1:join:{round_id}
    bj1:other:{round_id}
    bj1:joinwith:{round_id}
    bj1:leave:{round_id}
    bj1:deal:{round_id}
    bj1:tmove:{round_id}:{step}:{move}
    bj1:tagain:{round_id}
    bj1:stay:{round_id}
    bj1:joinfor:{round_id}:{chips}

    bj1:enter:{number}
    bj1:withdraw:{number}
    bj1:heats:{number}
    bj1:hbet:{number}:{played}:{chips}
    bj1:askhbet:{number}:{played}
    bj1:hbetwith:{number}:{played}
    bj1:fbet:{round_id}:{chips}
    bj1:askfbet:{round_id}
    bj1:fbetwith:{round_id}
    bj1:nextstage:{number}:{stage}
    bj1:askcalloff:{number}
    bj1:calloff:{question}:{expires}:{number}

    bj1:practise
    bj1:drill:{number}:{move}
    bj1:count:{number}:{count}
    bj1:nextset
    bj1:topics
    bj1:topic:{topic}
    bj1:weakspots:{preset}
    bj1:chart:{preset}:{marked}
    bj1:charttext:{preset}:{marked}
    bj1:indices:{preset}
    bj1:deviations:{preset}
    bj1:review
    bj1:mistake:{number}
    bj1:drillthese:{number}
    bj1:puzzle
    bj1:pmove:{day}:{number}:{move}
    bj1:pshare:{day}

    bj1:tips:{on}
    bj1:cards:{in_words}
    bj1:private:{on}
    bj1:languages
    bj1:language:{code}

    bj1:season:{viewer}:{by}:{period}:{page}
    bj1:champions:{viewer}:{page}
    bj1:history:{page}
    bj1:ledgerof:{user}:{only}:{page}

    bj1:noposts
    bj1:norole
    bj1:nozone
    bj1:noseries
    bj1:series

    bj1:bars:{page}
    bj1:winners:{question}:{expires}
    bj1:prize:{question}:{expires}

    bj1:download
    bj1:askdelete
    bj1:delete:{question}:{expires}
    bj1:break:{question}:{expires}:{length}
    bj1:import:{question}:{expires}
    bj1:importfields:{question}
    bj1:reset:{question}:{expires}
    bj1:resetone:{question}:{expires}:{user}
    bj1:askundo:{number}
    bj1:undo:{question}:{expires}:{number}
    bj1:cancel:{question}:{expires}
"""
"""Of every button and form. A blank has the name of the handler's parameter."""
WORDS = {
    "move": "hit stand double split surrender insure decline",
    "stage": "entry heats final",
    "topic": "everything hard soft pairs weak count deviations",
    "count": "-12 0 12",
    "preset": "standard european atlantic-city vegas-strip vegas-downtown reno american",
    "code": "discord en de es-ES fr pt-BR tr ru ja",
    "by": "balance winnings rounds accuracy",
    "period": "week month all",
    "only": "gift grant take import reset start daily drill round tournament duel",
    "length": "day week month year",
}
"""What a blank may hold. Any other holds a whole number from 0 up."""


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


async def test_every_id_is_listed_with_its_arguments_in_order(server):
    routes = server.env.bot.router.routes
    handled = [
        ":".join(("bj1", action, *(f"{{{name}}}" for name in inspect.signature(handler).parameters)))
        for action, (handler, _) in routes.items()
    ]
    assert sorted(each.replace(":{call}", "") for each in handled) == sorted(IDS.split())
    assert set(routes) == set(Action)


async def test_every_word_of_every_id_is_understood(server):
    for template in IDS.split():
        blanks = re.findall(r"{(\w+)}", template)
        for words in product(*(WORDS.get(blank, f"0 {NEVER}").split() for blank in blanks)):
            custom_id = template.format_map(dict(zip(blanks, words, strict=True)))
            handle = server.env.bot.router.find(None, custom_id)
            assert handle and tuple(map(str, handle.args[1:])) == words, custom_id
    # Their handlers take any word, and would fall back in silence.
    assert set(WORDS["preset"].split()) == set(PRESETS)
    assert set(WORDS["code"].split()) == {"discord", *LOCALES}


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


async def submit(server, who, button, form_id, amount):
    form = await press(server, who, button)
    assert f'"{form_id}"' in json.dumps(server.env.http_requests[-1].json)
    return await who.submit_modal(form, {"amount": amount, "seed": "mine"})


async def test_the_buttons_that_name_a_bet_count_whole_chips(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    server.stack("A 9 K 7")
    await press(server, server.ann, f"bj1:rebet:{await newest_round(server)}:15")
    for after in (await newest_round(server), 0):
        server.stack("A 9 K 7")
        await submit(server, server.ann, f"bj1:askbet:{after}", f"bj1:betwith:{after}", "20")
    await press(server, server.ann, "bj1:newtable:25")
    assert await column(server, "SELECT bet / 100 FROM seats ORDER BY round") == [10, 15, 20, 20, 25]


async def test_the_buttons_of_a_tournament(server):
    ann, bob, mod = server.ann, server.bob, server.mod
    await server.slash(mod, "casino tournament", hands=1)
    (number,) = await column(server, "SELECT id FROM tournaments")
    for who, action in [(ann, "enter"), (bob, "enter"), (mod, "enter"), (mod, "withdraw")]:
        await press(server, who, f"bj1:{action}:{number}")
    assert [await chips(server, who) for who in (ann, bob, mod)] == [900, 900, 1000]

    await press(server, mod, f"bj1:nextstage:{number}:entry")
    assert "Bet 100" in live_labels((await press(server, ann, f"bj1:heats:{number}")).response.message)
    server.stack("A 9 K 7")
    await press(server, ann, f"bj1:hbet:{number}:0:100")
    server.stack("A 9 K 7")
    await submit(server, bob, f"bj1:askhbet:{number}:0", f"bj1:hbetwith:{number}:0", "50")
    await press(server, mod, f"bj1:nextstage:{number}:heats")
    final = await newest_round(server)
    server.stack("T T 9 T 9 8")
    await press(server, ann, f"bj1:fbet:{final}:200")
    await submit(server, bob, f"bj1:askfbet:{final}", f"bj1:fbetwith:{final}", "70")
    assert await column(server, "SELECT bet / 100 FROM seats ORDER BY bet") == [50, 70, 100, 200]

    question = await press(server, mod, f"bj1:askcalloff:{number}")
    assert button_ids(question.response.message)[0].endswith(f":{number}")
    await press(server, mod, f"bj1:calloff:1:{NEVER}:{number}")
    assert await chips(server, ann) == 1000


async def test_the_buttons_of_the_drills_topics_and_the_chart(server):
    ann = server.ann
    assert "Drill: Everything" in said(await press(server, ann, "bj1:practise"))
    assert "Pick a topic" in said(await press(server, ann, "bj1:topics"))
    await press(server, ann, "bj1:topic:count")
    assert "0 of 1 right" in said(await press(server, ann, "bj1:count:1:-99"))
    assert "Drill: Card counting" in said(await press(server, ann, "bj1:nextset"))
    for preset in ("reno", ""):
        await press(server, ann, f"bj1:weakspots:{preset}")
        assert await column(server, "SELECT topic || coalesce(preset, '') FROM drills") == [f"weak{preset}"]
    for action, preset, marked in [("chart", "", 1), ("charttext", "reno", 0)]:
        chart = said(await press(server, ann, f"bj1:{action}:{preset}:{marked}"))
        assert ("Reno" in chart, "Nothing to mark" in chart) == (bool(preset), bool(marked))


async def test_the_buttons_of_the_puzzle(server):
    day = int(server.clock.now // DAY)
    await press(server, server.ann, "bj1:puzzle")
    for number in range(5):
        await press(server, server.ann, f"bj1:pmove:{day}:{number}:stand")
    shared = await press(server, server.ann, f"bj1:pshare:{day}")
    assert "Ann" in said(shared) and not shared.followups[-1].ephemeral


async def test_the_buttons_of_ones_own_options(server):
    for on in (1, 0):
        assert ("Tips are **on**" in said(await press(server, server.ann, f"bj1:tips:{on}"))) == on
        assert ("**in words**" in said(await press(server, server.ann, f"bj1:cards:{on}"))) == on
    assert "Language" in said(await press(server, server.ann, "bj1:languages"))
    for code, stored in [("pt-BR", "pt-BR"), ("discord", None)]:
        await press(server, server.ann, f"bj1:language:{code}")
        assert await column(server, "SELECT language FROM wallets") == [stored]


async def test_the_buttons_of_the_coach(server):
    await server.bet(server.ann, 10, WINS_ON_STAND)
    assert "Stand" in said(await press(server, server.ann, f"bj1:hint:{await newest_round(server)}"))
    for on in (1, 0):
        await press(server, server.ann, f"bj1:tips:{on}")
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
    assert await column(server, "SELECT bet FROM seats WHERE net IS NULL") == [25_00]
    server.stack("T T 9 T 9 8")
    await press(server, server.ann, f"bj1:stay:{await newest_round(server)}")
    assert await chips(server, server.ann) == 1000
    late = await press(server, server.mod, f"bj1:joinfor:{table}:30")
    assert live_labels(late.response.message) == ["Join for 30"]


async def test_the_buttons_that_turn_pages(server):
    for bet in range(71, 77):
        await server.bet(server.ann, bet, "A 9 K 7")
    for page, has_oldest in [(0, False), (1, True)]:
        assert ("+106.50" in said(await press(server, server.ann, f"bj1:history:{page}"))) == has_oldest
        ledger = await press(server, server.mod, f"bj1:ledgerof:{server.ann.id}::{page}")
        assert ("+1,000" in said(ledger)) == has_oldest

    for by in ("balance", "winnings", "rounds", "accuracy"):
        board = await press(server, server.ann, f"bj1:season:{server.ann.id}:{by}:all:0")
        assert (by in said(board).lower(), board.ephemeral) == (True, False)
    assert (await press(server, server.bob, f"bj1:season:{server.ann.id}:balance:all:0")).ephemeral
    for period in ("week", "month"):
        assert period in said(
            await press(server, server.ann, f"bj1:season:{server.ann.id}:winnings:{period}:0")
        )
    assert "Champions" in said(await press(server, server.ann, f"bj1:champions:{server.ann.id}:0"))

    for whose, only in product((server.ann.id, 0), ("start", "gift")):  # 0 is the whole server
        ledger = await press(server, server.mod, f"bj1:ledgerof:{whose}:{only}:0")
        assert ("+1,000" in said(ledger)) == (only == "start")


async def test_the_buttons_of_ones_own_data(server):
    await server.slash(server.ann, "chips daily")
    download = await press(server, server.ann, "bj1:download")
    assert json.loads(await server.file(download.response))["chips"] == "1500"
    question = await press(server, server.ann, "bj1:askdelete")
    assert button_ids(question.response.message)[0].startswith("bj1:delete:")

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
    *_, question, expires = button_ids(preview.message)[0].split(":")
    await press(server, server.mod, f"bj1:import:{question}:{expires}")
    assert await chips(server, server.ann) == 7
    await press(server, server.mod, f"bj1:reset:1:{NEVER}")
    assert await chips(server, server.ann) == 1000


async def test_a_button_that_is_no_longer_known_names_the_command_to_use(server):
    for custom_id, command in [
        ("bj1:top:1:balance:0", "/chips top"),
        ("bj1:ledger:0:1", "/casino ledger"),
        ("bj1:coaching:1", "/blackjack me"),
        ("bj1:nothing", "/blackjack help"),
        ("bj2:daily", "/blackjack help"),
    ]:
        answer = await press(server, server.ann, custom_id)
        assert answer.ephemeral and f"nothing was changed. Use `{command}`" in said(answer)
