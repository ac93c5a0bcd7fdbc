import re

from tests.support.server import said, text


async def least_counted_down_to(server, seconds):
    """Over these seconds, in which nobody presses anything."""
    left = []
    for _ in range(seconds):
        await server.wait(1)
        shown = "".join(map(text, server.channel.history()))
        left += [int(end) - server.clock.now for end in re.findall(r"<t:(\d+):R>", shown)]
    return min(left)


async def test_a_tables_countdowns_are_taken_away_before_they_reach_zero(server):
    server.stack("T A T 8")
    table = (await server.slash(server.ann, "blackjack table", amount="10")).response
    assert 2 <= await least_counted_down_to(server, 90) <= 5
    assert "Table closed after 1 round" in text(table)


async def test_a_tournaments_countdowns_are_taken_away_before_they_reach_zero(server):
    await server.slash(server.mod, "casino tournament", hands=1, final_hands=1)
    for each in (server.ann, server.bob):
        await server.press(each, await server.board(), "Enter")
    await server.next_stage()
    for each in (server.ann, server.bob):
        server.stack("A 9 K 7")
        await server.press(each, (await server.press(each, await server.board(), "Play")).response, "Bet 100")
    server.stack("T T 9 T 9 8")
    assert 2 <= await least_counted_down_to(server, 110) <= 5
    assert "is the champion" in text(await server.board())


async def test_a_tournaments_private_notices_give_the_time_since_a_countdown_would_run_past_zero(server):
    notices = [await server.slash(server.mod, "casino tournament")]
    for each in (server.ann, server.bob):
        notices.append(await server.press(each, await server.board(), "Enter"))
    await server.next_stage()
    notices.append(await server.press(server.ann, await server.board(), "Play"))
    assert [(":t>" in said(each), ":R>" in said(each)) for each in notices] == [(True, False)] * 4
