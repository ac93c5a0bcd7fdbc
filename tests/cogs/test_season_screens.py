from bot.model.request import DAY
from tests.support.club import WINS_ON_STAND
from tests.support.server import live_labels, said, text


async def win(server, who, amount):
    await server.press(who, await server.bet(who, amount, WINS_ON_STAND), "Stand")


async def test_a_boards_buttons_keep_its_period_or_change_it(server):
    await win(server, server.ann, 500)
    server.skip(7 * DAY)
    for number in range(11):
        await win(server, server.member(f"P{number}"), 20 - number)
    board = (await server.slash(server.bob, "chips top", period="week")).response
    assert "winnings" in text(board.message) and "Chips" not in live_labels(board.message)
    for label, expected in [("Next", "P10"), ("Previous", "P0"), ("Rounds", "1 round")]:
        await server.press(server.bob, board, label)
        shown = text(board.message)
        assert "This week" in shown and expected in shown and "Ann" not in shown
    for label, expected in [("This month", "This month"), ("All time", "Most rounds")]:
        await server.press(server.bob, board, label)
        assert expected in text(board.message) and "Ann" in text(board.message)
    await server.press(server.bob, board, "Chips")
    assert "This week" not in live_labels(board.message)


async def test_a_balance_has_no_period(server):
    refused = await server.slash(server.ann, "chips top", by="balance", period="month")
    assert refused.response.ephemeral and "`winnings`" in said(refused)
    assert "balances" in said(await server.slash(server.ann, "chips top", period="all"))


async def test_champions_have_pages_and_their_titles_outlast_a_reset(server):
    assert "Nobody yet" in said(await server.slash(server.bob, "blackjack champions"))
    for _ in range(6):
        await win(server, server.ann, 10)
        server.skip(31 * DAY)
    listed = (await server.slash(server.bob, "blackjack champions")).response
    assert not listed.ephemeral and text(listed.message).count("🥇 **Ann** +10") == 5
    assert (await server.press(server.ann, listed, "Next")).response.ephemeral
    for _ in range(2):  # six weeks and six months
        await server.press(server.bob, listed, "Next")
    assert text(listed.message).count("🥇") == 2 and live_labels(listed.message) == ["Previous"]

    await server.press(server.mod, (await server.slash(server.mod, "casino reset")).response, "Reset")
    stats = said(await server.slash(server.ann, "blackjack stats"))
    assert "Champion of" in stats and "3 earlier months" in stats
