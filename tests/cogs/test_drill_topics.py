from bot.casino.drill import lessons
from bot.engine.rules import Rules
from bot.model.request import Person, Request
from bot.screens.drill.count_drill import signed
from bot.screens.language import ENGLISH
from tests.support.club import LOSES_ON_STAND
from tests.support.server import live_labels, said, text
from tests.support.student import answer_to, indices_of


async def answer(server, shown, *, right=True):
    request = Request(server.guild.id, Person(server.ann.id, "Ann"), 0, server.clock.now)
    given = answer_to(
        await server.env.bot.runner.run(lessons.resume, request, None, indices_of(Rules())), right=right
    )
    await server.press(server.ann, shown, signed(ENGLISH, given) if isinstance(given, int) else given.title())


async def test_a_set_outlasts_a_restart_and_reaches_the_stats_and_the_chart(server):
    shown = (await server.slash(server.ann, "blackjack drill", topic="pairs")).response
    for number in range(20):
        if number == 10:
            await server.restart()
        await answer(server, shown, right=number < 19)
    await server.press(server.ann, shown, "Next set", after=0)
    assert "You scored 19 of 20" in text(shown)
    assert "Pairs · **19** of 20" in said(await server.slash(server.ann, "blackjack stats"))

    chart = (await server.press(server.ann, shown, "Chart my mistakes")).response
    assert ("red frame" in text(chart), len(chart.attachments)) == (True, 1)
    grid = said(await server.press(server.ann, chart, "Show as text"))
    assert (grid.split("```")[1].count(">"), "### Weak spots\n- " in grid) == (1, True)
    await server.press(server.ann, shown, "Next set")
    assert "Pairs · 20 to go" in text(shown)
    assert "1 weak spot left" in said(await server.press(server.ann, chart, "Drill my weak spots"))


async def test_the_menu_leads_to_counting_and_deviations(server):
    shown = (await server.slash(server.ann, "blackjack drill")).response
    for topic in ("Card counting", "Deviations"):
        await server.press(server.ann, shown, "Topics")
        await server.press(server.ann, shown, topic)
        assert text(shown).startswith(f"## Drill: {topic}")
        for _ in range(6):
            await answer(server, shown)
        assert "Right! 6 in a row" in text(shown)
    assert "Deviations · 6 of 6 right" in said(await server.slash(server.ann, "blackjack drill"))


async def test_a_preset_is_kept_until_a_topic_is_named_without_it(server):
    for options, european in [({"preset": "european"}, True), ({}, True), ({"topic": "everything"}, False)]:
        assert ("European" in said(await server.slash(server.ann, "blackjack drill", **options))) == european


async def test_the_chart_of_a_preset_keeps_to_it_in_every_form(server):
    chart = (await server.slash(server.ann, "blackjack chart", preset="european")).response
    grid = (await server.press(server.ann, chart, "Show as text")).response
    assert "\n10–11 D D D D D D D D  H H\n" in text(grid)
    nothing = said(await server.press(server.ann, grid, "Chart my mistakes"))
    assert "European" in nothing and "Nothing to mark" in nothing
    assert "You may surrender" in said(await server.slash(server.ann, "blackjack rules"))


async def test_earn_chips_opens_the_topic_that_pays(server):
    await server.press(server.ann, lost := await server.bet(server.ann, "all", LOSES_ON_STAND), "Stand")
    pairs = (await server.slash(server.ann, "blackjack drill", topic="pairs")).response
    assert "Earn chips" in live_labels(pairs.message)
    assert "10 more right answers earn" in said(await server.press(server.ann, lost, "Earn chips"))
