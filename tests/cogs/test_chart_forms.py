from bot.runtime import pictures
from tests.support.server import said, text

GRID = "Hard 2 3 4"


async def test_each_picture_has_alt_text_and_the_chart_has_a_text_form(server):
    await server.bet(server.ann, 10, "A 9 K 7")
    stats = (await server.slash(server.ann, "blackjack stats")).response
    chart = (await server.slash(server.ann, "blackjack chart")).response
    sent = server.everything_sent()
    assert stats.attachments
    assert "It ends at +15" in sent
    assert "A chart of the best move" in sent
    assert GRID in said(await server.press(server.ann, chart, "Show as text"))


async def test_the_chart_comes_as_text_if_it_cannot_be_attached(server):
    server.env.inject_error("PATCH", "/webhooks/*", status=403, code=50013, times=1)
    assert GRID in said(await server.slash(server.ann, "blackjack chart"))


async def test_the_chart_comes_as_text_if_it_cannot_be_drawn(server, monkeypatch):
    monkeypatch.setattr(pictures, "LONGEST_QUEUE", 0)
    assert GRID in said(await server.slash(server.ann, "blackjack chart"))


async def test_a_player_with_cards_in_words_gets_the_chart_in_sentences(server):
    await server.slash(server.ann, "chips balance")
    await server.env.bot.runner.run(lambda tx: tx.db.execute("UPDATE wallets SET in_words = 1").rowcount)
    chart = (await server.slash(server.ann, "blackjack chart")).response
    assert ("Against 4 to 6: Stand." in text(chart), chart.attachments) == (True, [])
