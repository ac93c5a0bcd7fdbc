"""What there is to shoot. A scene plays the real bot, and yields each screen's name, viewer and message."""

from random import Random

from bot.casino.drill import lessons
from bot.casino.play import solo
from bot.casino.play.grades import spot_of
from bot.coach.grading import worth
from bot.coach.solver import solve
from bot.coach.table import Variant
from bot.engine.rules import Rules
from bot.model.languages import spoken
from bot.model.request import DAY, Person, Request
from bot.store.drills import SET_SIZE
from tests.support.club import WINS_ON_STAND, with_game
from tests.support.server import button_ids, menu, text
from tests.support.student import answer_to, indices_of

TABLE = solve(Variant.of(Rules()))


async def hands(server):
    ann = server.ann
    posted = await server.bet(ann, 50, "A K 6 6 3 8")
    yield "hand", ann, posted
    yield "hint", ann, (await server.press(ann, posted, "Hint")).response
    for label in ("Hit", "Stand"):
        await server.press(ann, posted, label)
    yield "win", ann, posted
    yield "verify", ann, (await server.press(ann, posted, "Verify")).response
    yield "bet-form", ann, await server.press(ann, posted, "Bet")

    await server.bet(ann, 50, "A 9 K 7")
    yield "blackjack", ann, await server.bet(ann, 50, "A 9 K 7")
    for name, amount, shoe, labels in [
        ("bust", 50, "K 9 6 8 Q", ["Hit"]),
        ("split-win", 50, "8 6 8 K 3 9 J Q", ["Split", "Double", "Stand"]),
        ("push", 50, "K 9 9 J", ["Stand"]),
        *[(None, 10, "A 9 K 7", [])] * 5,
        ("record", 200, "5 6 6 K Q 9", ["Double"]),
        ("insurance", 100, "8 A 8 7 8 8 4 A A A A A A 2 T T T", []),
    ]:
        posted = await server.bet(ann, amount, shoe)
        for label in labels:
            await server.press(ann, posted, label)
        if name:
            yield name, ann, posted
    for label in ["Insure"] + ["Split"] * 3 + ["Hit"] * 7:
        await server.press(ann, posted, label)
    yield "split", ann, posted
    await server.wait(120)
    yield "split-result", ann, posted

    posted = await server.bet(ann, "all", "T T 7 9")
    await server.press(ann, posted, "Stand")
    yield "out-of-chips", ann, posted
    await server.press(ann, posted, "Daily")
    yield "refilled", ann, posted
    yield "me", ann, (me := (await server.slash(ann, "blackjack me")).response)
    await server.press(ann, me, "Cards")
    yield "hand-in-words", ann, (posted := await server.bet(ann, "all", "Q K 7 9"))
    await server.press(ann, posted, "Stand")
    yield "no-daily-left", ann, posted
    yield "paying-drill", ann, (await server.press(ann, posted, "Earn")).response

    bob = server.bob
    await server.press(bob, (await server.slash(bob, "blackjack me")).response, "Turn tips on")
    await server.press(bob, posted := await server.bet(bob, 500, "A 9 5 8 3 T"), "Stand")
    yield "tip", bob, posted


async def tables(server):
    ann, bob, cleo, dev = server.ann, server.bob, server.member("Cleo"), server.member("Dev")
    server.stack("T 8 A 9 6 9 8 7 4 T 3 T T 2 9")
    table = (await server.slash(ann, "blackjack table", amount="25")).response
    for other in (bob, cleo, dev):
        await server.press(other, table, "Join")
    yield "lobby", ann, table
    yield "lobby-verify", ann, (await server.press(ann, table, "Verify")).response
    for who, label in [(ann, "Deal"), (ann, "Stand"), (cleo, "Double")]:
        await server.press(who, table, label)
    yield "table", ann, table
    await server.press(bob, table, "Split")
    yield "table-split", ann, table
    await server.wait(20)
    await server.press(bob, table, "Again")
    yield "table-result", ann, table

    server.stack("T 8 A 9 9 7")
    for who, label in [(cleo, "Leave"), (dev, "Leave"), (ann, "Again"), (ann, "Insure")]:
        await server.press(who, table, label)
    yield "table-insurance", ann, table
    await server.press(bob, table, "Decline")
    yield "table-of-two", ann, table
    for seconds in (20, 15):
        await server.wait(seconds)
    yield "table-closed", ann, table


async def tournament(server):
    ann, mod = server.ann, server.mod
    players = [ann, server.bob, *map(server.member, ("Cleo", "Dev", "Elif"))]
    opening = await server.slash(mod, "casino tournament", hands=2, final_hands=3, prize=500)
    yield "tournament-opened", mod, opening.response
    for each in players:
        entered = await server.press(each, await server.board(), "Enter")
    yield "entered", players[-1], entered.response
    yield "board-entry", ann, (await server.board()).message
    yield "panel", mod, (await server.slash(mod, "casino tournament")).response

    await server.next_stage()
    for each in reversed(players):
        heat = (await server.press(each, await server.board(), "Play")).response
        if each is ann:
            yield "heat-start", ann, heat
        server.stack("K 9 Q 8" if each in players[::2] else "K 9 7 Q")
        await server.press(each, heat, "Bet 250" if each in players[:2] else "Bet 100")
        if each is ann:
            yield "heat-hand", ann, heat
        await server.press(each, heat, "Stand")
    yield "heat-result", ann, heat
    yield "board-heats", ann, (await server.board()).message

    await server.next_stage()
    for number, shoe in enumerate(
        ["T 9 K Q 9 8 T 8 9 7 T T", "T T 9 9 K 9 9 7 T 8 Q 9", "T T T 9 9 K 7 9 T 9 T 9"]
    ):
        table = server.newest("Bet")
        server.stack(shoe)
        for each, bet in zip(players, ["Bet 250", "Bet 100", "Bet 500"], strict=False):
            await server.press(each, table, bet)
        if number == 1:
            yield "final-bets", ann, table.message
            yield "board-final", ann, (await server.board()).message
        await server.wait(20)
        for each in players[:2]:
            await server.press(each, table, "Stand")
        if number == 1:
            yield "final-play", ann, table.message
        await server.wait(20)
        await server.wait(4)
    yield "final-result", ann, table.message
    yield "champion", ann, (await server.board()).message


async def duel(server):
    ann, bob = server.ann, server.bob
    shown = (await server.slash(ann, "blackjack duel", member=bob, amount="100")).response
    yield "duel-challenge", bob, shown
    await server.press(bob, shown, "Accept")
    yield "duel-start", bob, shown
    for number, shoe in enumerate(["K 9 9 Q 8 T", "T A 7 6 8 T", "T 9 6 9 9 T K", *["K J 8 9 Q 9"] * 2]):
        server.stack(shoe)
        await server.press(ann, shown, "Bet 100")
        if number == 1:
            yield "duel-bets", bob, shown
        await server.press(bob, shown, "Bet 250")
        await server.press(ann, shown, "Stand")
        if number == 1:
            yield "duel-play", bob, shown
        await server.press(bob, shown, "Stand")
    yield "duel-result", bob, shown
    yield "duel-ledger", server.mod, (await server.slash(server.mod, "casino ledger", kind="duel")).response


async def returning(server):
    ann, bob = server.ann, server.bob
    for who in (bob, ann):
        shown = (await server.slash(who, "blackjack puzzle")).response
        if who is ann:
            yield "puzzle", ann, shown
        for _ in range(5):
            await server.press(who, shown, "Stand" if who is ann else "Hit")
    yield "puzzle-answers", ann, shown
    yield "puzzle-shared", ann, (await server.press(ann, shown, "Share")).followups[-1]
    for who, amount in ((ann, 250), (bob, 40)):
        await server.press(who, await server.bet(who, amount, WINS_ON_STAND), "Stand")
    yield "top-week", ann, (await server.slash(ann, "chips top", period="week")).response
    server.skip(32 * DAY)
    yield "champions", ann, (await server.slash(ann, "blackjack champions")).response
    yield "titles", ann, (await server.slash(ann, "blackjack stats")).response


async def commands(server):
    ann, mod = server.ann, server.mod
    await server.env.bot.runner.run(
        play_a_while, Request(server.guild.id, Person(ann.id, "Ann"), 0, 0), long=True
    )
    for command in ("stats", "history", "chart", "rules", "help", "drill"):
        yield command, ann, (shown := (await server.slash(ann, f"blackjack {command}")).response)
    await server.press(ann, shown, "Stand")
    yield "drill-verdict", ann, shown
    for command in ("balance", "daily", "top", "data"):
        yield command, ann, (shown := (await server.slash(ann, f"chips {command}")).response)
    yield "delete", ann, (await server.press(ann, shown, "Delete")).response
    file = ("old.csv", f"id,cash\n{ann.id},-5\n{mod.id},Infinity\n{server.bob.id},12\n".encode())
    for who, command, options in [
        (ann, "blackjack bet", {"amount": "lots"}),
        (ann, "chips break", {"length": "week"}),
        (ann, "chips give", {"member": server.bob, "amount": "5"}),
        (mod, "casino grant", {"member": ann, "amount": "1k", "reason": "Quiz night"}),
        (mod, "casino ledger", {"member": ann}),
        (mod, "casino rules", {"blackjack_pays": "6:5"}),
        (mod, "casino settings", {}),
        (mod, "casino import", {"file": file}),
        (mod, "casino reset", {}),
    ]:
        yield command.replace(" ", "-"), who, (await server.slash(who, command, **options)).response
    bank = f'{{"{ann.id}": {{"carteira": 250, "banco": 1000, "placar": {{"partidas": 9}}}}}}'
    asked = (await server.slash(mod, "casino import", file=("bank.json", bank.encode()))).response
    yield "import-fields", mod, asked
    await server.pick(mod, asked, "carteira", "banco")
    yield "import-picked", mod, asked


def play_a_while(tx, request):
    """400 real rounds, with the second-best move one time in ten."""
    rng = Random(4)
    for number in range(400):
        game = with_game(tx, solo.bet, request._replace(interaction=number), "10").game
        while not game.round.finished:
            moves = list(worth(TABLE, spot_of(game.round, 0, short=False)))
            game = with_game(tx, solo.play, request, game.id, game.step, moves[rng.random() < 0.1]).game


async def learning(server):
    ann = server.ann
    shown = (await server.slash(ann, "blackjack drill")).response
    for number in range(2 * SET_SIZE):
        await answer(server, shown, right=number % (4 if number < SET_SIZE else 7) > 0)
        if number == 0:
            yield "drill-wrong", ann, shown
        if number == 3:
            yield "drill-right", ann, shown
        if number == SET_SIZE - 1:
            await server.press(ann, shown, "Next set")
    yield "drill-score", ann, shown
    yield "chart-marked", ann, (chart := (await server.press(ann, shown, "Chart")).response)
    yield "chart-marked-text", ann, (await server.press(ann, chart, "Show")).response
    yield "stats-drill", ann, (await server.slash(ann, "blackjack stats")).response
    await server.press(ann, shown, "Topics")
    yield "drill-topics", ann, shown

    for topic in ("hard", "soft", "pairs", "weak", "count"):
        shown = (await server.slash(ann, "blackjack drill", topic=topic)).response
        yield f"drill-{topic}", ann, shown
    for name in ("count-wrong", None, None, "true-count", "true-count-right"):
        await answer(server, shown, right=name != "count-wrong")
        if name:
            yield f"drill-{name}", ann, shown
    shown = (await server.slash(ann, "blackjack drill", topic="deviations")).response
    yield "drill-deviations", ann, shown
    await answer(server, shown, right=False)
    yield "drill-deviations-wrong", ann, shown

    for command in ("drill", "chart"):
        shown = (await server.slash(ann, f"blackjack {command}", preset="european")).response
        yield f"{command}-european", ann, shown
    await server.press(ann, me := (await server.slash(ann, "blackjack me")).response, "Cards")
    yield "chart-in-words", ann, (await server.slash(ann, "blackjack chart")).response
    await server.press(ann, me, "🌐")
    yield "languages", ann, me


async def newcomer(server):
    """Thirty hands from a real shuffle, by someone who stands on everything."""
    ann = server.ann
    for _ in range(30):
        hand = (await server.slash(ann, "blackjack bet", amount="20")).response
        for move in ("decline", "stand"):
            if not any(each.endswith(move) for each in button_ids(hand.message)):
                continue
            for note in (await server.press(ann, hand, move.title())).followups:
                yield "first-blunder", ann, note
        for feature in ("daily", "stats", "puzzle", "duel"):
            if f" {feature}`" in text(hand):
                yield f"mention-{feature}", ann, hand
    yield "not-your-hand", server.bob, (await server.press(server.bob, hand, "Again")).response


async def regular(server):
    ann = server.ann
    request = Request(server.guild.id, Person(ann.id, "Ann"), 0, 0)
    await server.env.bot.runner.run(play_a_while, request, long=True)
    history = (await server.slash(ann, "blackjack history")).response
    yield "review", ann, (review := (await server.press(ann, history, "Review")).response)
    await server.press(ann, review, "Next")
    yield "review-next", ann, review
    yield "drill-these", ann, (await server.press(ann, review, "Drill these")).response
    yield "stats-drilled", ann, (await server.slash(ann, "blackjack stats")).response
    chart = (await server.slash(ann, "blackjack chart", preset="american")).response
    yield "indices", ann, (await server.press(ann, chart, "Indices")).response


async def answer(server, shown, *, right):
    """Press the right answer to Ann's question in the drill, or a wrong one."""
    request = Request(server.guild.id, Person(server.ann.id, "Ann"), 0, server.clock.now)
    lesson = await server.env.bot.runner.run(lessons.resume, request, None, indices_of(Rules()))
    given, offered = answer_to(lesson, right=right), lesson.drill.lowest
    if isinstance(given, int):
        given = given if right else offered + (answer_to(lesson) == offered)
    (wanted,) = (each for each in button_ids(shown.message) if each.endswith(f":{given}"))
    await server.env.advance_time(1)
    await server.ann.click(shown.message, custom_id=wanted)


async def moderating(server):
    ann, bob, mod = server.ann, server.bob, server.mod

    async def casino(command, **options):
        return (await server.slash(mod, f"casino {command}", **options)).response

    async def logged():
        await server.painted()
        return server.channel.history()[-1]

    await casino("settings", language=spoken(server.locales[mod.id]))  # the log goes by the server's
    yield "settings-changed", mod, await casino("settings", log_channel=server.channel, newcomer_days=7)
    yield "log-settings", mod, await logged()
    yield "prize", ann, await casino("grant", member=ann, amount="5k", reason="Quiz night", announce=True)
    yield "log-grant", mod, await logged()
    yield "newcomer", ann, (await server.slash(ann, "chips give", member=bob, amount="2k")).response
    await casino("settings", newcomer_days=0)
    await server.slash(ann, "chips give", member=bob, amount="2k")
    await casino("take", member=bob, amount="500", reason="Paid twice")
    yield "server-ledger", mod, await casino("ledger")
    yield "server-ledger-gifts", mod, await casino("ledger", kind="gift")

    raised = f"user,chips\n{ann.id},4000\n{bob.id},90000\n".encode()
    await server.press(mod, await casino("import", file=("old.csv", raised), reason="Moving in"), "Import")
    yield "log-import", mod, await logged()
    yield "server-ledger-import", mod, await casino("ledger", kind="import")

    yield "bar", mod, await casino("bar", member=bob, length="week", reason="Second account")
    yield "log-bar", mod, await logged()
    yield "barred", bob, (await server.slash(bob, "chips daily")).response
    yield "bar-lifted", mod, await casino("bar", member=bob, lift=True)

    await casino("channels", add=server.guild.create_text_channel("tables"))
    high_rollers = server.guild.create_text_channel("high-rollers")
    yield "channels", mod, await casino("channels", add=high_rollers, min_bet=500, max_bet=50_000)
    yield "log-channels", mod, await logged()
    yield "wrong-channel", ann, (await server.slash(ann, "blackjack bet", amount="10")).response


async def overseeing(server):
    ann, bob, mod = server.ann, server.bob, server.mod

    async def casino(command, **options):
        return (await server.slash(mod, f"casino {command}", **options)).response

    others = list(
        map(server.member, ("Cleo", "Dev", "Elif", "Femi", "Gus", "Hana", "Ivo", "Jun", "Kim", "Lea"))
    )
    for day in range(14):
        for who in others[: 2 + day]:
            await server.slash(who, "chips daily")
        await server.press(others[0], await server.bet(others[0], 450, "T T 7 9"), "Stand")
        server.skip(2 * DAY - 600)
    for alt in others[3:]:
        await server.slash(alt, "chips give", member=ann, amount="half")
    await server.slash(ann, "chips give", member=bob, amount="2k")
    await casino("settings", language=spoken(server.locales[mod.id]), log_channel=server.channel)
    yield "ledger-totals", mod, await casino("ledger", member=ann)

    yield "prize-menu", mod, (asked := await casino("prize", amount="2k", reason="Quiz night"))
    await mod.select(asked.message, [ann, bob, *others[:2]], custom_id=menu(asked.message).custom_id)
    yield "prize-picked", mod, asked
    yield "prize-group", ann, (await server.press(mod, asked, "Pay")).followups[-1]
    await server.painted()
    yield "log-prize", mod, server.channel.history()[-1]

    await casino("bar", member=others[3], reason="Second account")
    await casino("bar", member=others[4], length="week")
    yield "bars", mod, await casino("bar")
    yield "reset-member", mod, (asked := await casino("reset", member=ann, reason="Fed by alts"))
    await server.press(mod, asked, "Reset")
    yield "reset-done", mod, asked
    await server.painted()
    yield "log-reset", mod, server.channel.history()[-1]
    yield "economy", mod, await casino("economy")
    rows = "user,chips\n" + "".join(f"{user},5000\n" for user in (bob.id, *range(10**17, 10**17 + 20)))
    await server.press(mod, asked := await casino("import", file=("old.csv", rows.encode())), "Import")
    yield "undo", mod, (await server.press(mod, asked, "Undo")).response
    yield "help-moderator", mod, (await server.slash(mod, "blackjack help")).response


async def calendar(server):
    ann, bob, mod = server.ann, server.bob, server.mod
    server.skip((3 * DAY - server.clock.now) % (7 * DAY) + 12 * 3600)  # to noon on a Sunday
    await server.slash(mod, "casino calendar", channel=server.channel)
    yield (
        "series",
        mod,
        (await server.slash(mod, "casino tournament", at="Fri 8pm", repeat="weekly")).response,
    )
    yield "calendar", mod, (await server.slash(mod, "casino calendar")).response
    request = Request(server.guild.id, Person(ann.id, "Ann"), 0, server.clock.now)
    await server.env.bot.runner.run(play_a_while, request, long=True)
    hand = await server.bet(bob, 300, "8 6 8 K 3 9 J Q")
    for label in ("Split", "Double", "Stand"):
        await server.press(bob, hand, label)
    shown = (await server.slash(bob, "blackjack puzzle")).response
    for _ in range(5):
        await server.press(bob, shown, "Hit")
    server.skip(21 * 3600)
    await server.wait(1)
    yield "morning", ann, server.channel.last_message


SCENES = (
    hands,
    tables,
    commands,
    tournament,
    returning,
    learning,
    moderating,
    duel,
    newcomer,
    regular,
    overseeing,
    calendar,
)
