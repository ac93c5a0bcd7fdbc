from tests.support.club import WINS_ON_STAND
from tests.support.server import live_labels, said, text

HARD_5_THAT_WINS = "2 6 3 T T"
HARD_16 = "T 7 6 T 2"


async def play(server, amount, shoe, *labels):
    hand = await server.bet(server.ann, amount, shoe)
    for label in labels:
        await server.press(server.ann, hand, label)


async def review(server):
    history = (await server.slash(server.ann, "blackjack history")).response
    return (await server.press(server.ann, history, "Review")).response


async def test_the_costliest_mistake_comes_first_whatever_the_result(server):
    await play(server, 10, HARD_16, "Stand")
    await play(server, 10, HARD_16, "Stand")
    await play(server, 100, HARD_5_THAT_WINS, "Stand")
    await play(server, 500, WINS_ON_STAND, "Stand")
    page = await review(server)
    assert page.ephemeral and "Mistake 1 of 2" in text(page)
    assert "You had **5**, and chose **Stand**" in text(page)
    assert "**Hit hard 5 against a dealer 6.**\nNo card can bust you" in text(page)
    await server.restart()
    await server.press(server.ann, page, "Next")
    assert "Hit hard 16 against a dealer 7" in text(page) and "Done 2 times" in text(page)
    assert live_labels(page.message) == ["Previous", "Drill these"]


async def test_history_marks_only_the_rounds_with_a_mistake(server):
    await play(server, 10, HARD_16, "Stand")
    await play(server, 10, WINS_ON_STAND, "Stand")
    right, wrong, *_ = said(await server.slash(server.ann, "blackjack history")).split("\n\n")
    assert "💡" not in right and "💡 Hit hard 16 against a dealer 7." in wrong


async def test_a_move_left_to_the_clock_is_no_mistake(server):
    await play(server, 10, HARD_16)
    await server.wait(130)
    assert "No mistakes in your last 1 round!" in text(await review(server))


async def test_the_drill_asks_just_those_spots_and_stats_follow_them(server):
    await play(server, 10, HARD_16, "Stand")
    await play(server, 100, "T A T 7", "Insure", "Stand")
    drill = (await server.press(server.ann, await review(server), "Drill these")).response
    assert "Drill: Your mistakes" in text(drill) and "4 to go" in text(drill)
    await server.press(server.ann, drill, "Insure")
    assert "less than one time in three" in text(drill) and "4 to go" in text(drill)
    for label in ("Hit", "Decline", "Hit", "Decline"):
        await server.press(server.ann, drill, label)
    assert "You have put them all right" in text(drill)

    await play(server, 10, HARD_16, "Hit", "Stand")
    stats = said(await server.slash(server.ann, "blackjack stats"))
    assert "Before: 0 of 2 right · 0%\n- Since: **1 of 1 right · 100%**" in stats


async def test_a_round_is_graded_under_its_own_rules_and_drilled_under_todays(server):
    await play(server, 10, "T T 6 9 T", "Hit")
    await server.slash(server.mod, "casino rules", surrender=False)
    page = await review(server)
    assert "Surrender hard 16 against a dealer 10" in text(page) and "6 decks" in text(page)
    assert "Drill: Weak spots" in said(await server.press(server.ann, page, "Drill these"))


async def test_the_habits_of_a_private_player_are_theirs_alone(server):
    await server.press(
        server.ann, (await server.slash(server.ann, "blackjack me")).response, "Play in private"
    )
    for _ in range(3):
        await play(server, 10, HARD_16, "Stand")
    own = await server.slash(server.ann, "blackjack stats")
    assert own.ephemeral and "Stood on hard 16" in said(own)
    assert "hard 16" not in said(await server.slash(server.bob, "blackjack stats", member=server.ann))


async def test_the_chart_lists_the_indices_of_its_own_game(server):
    chart = (await server.slash(server.ann, "blackjack chart", preset="american")).response
    listed = (await server.press(server.ann, chart, "Indices")).response
    assert "### Insure, else Decline\n- With any hand: **+3.0**" in text(listed)
    assert text(listed).count("\n- ") == 22
    drill = said(await server.press(server.ann, listed, "Drill these"))
    assert "Drill: Deviations" in drill and "American" in drill
