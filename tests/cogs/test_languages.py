"""Who gets which language, through the real cogs."""

import pytest

from bot.screens import language as languages
from bot.screens.language import language
from tests.support.club import WINS_ON_STAND
from tests.support.server import live_labels, said, text

TABLE = "T T 9 T 9 8"


@pytest.fixture(autouse=True)
def labels(server):
    with server.learn_labels():
        yield


def speaks(message, code, english):
    """Whether the message holds this language's words for a text, which are not the English ones."""
    words = language(code).say(english)
    assert (words == english) == (code == "en")
    return words in text(message) or words in live_labels(message)


async def balance(server, who):
    return said(await server.slash(who, "chips balance"))


@pytest.mark.parametrize(
    ("discord", "servers", "chips"),
    [
        ("de", None, "1.000 Chips"),
        ("es-419", None, "1,000 fichas"),
        ("en-GB", "ru", "1,000 chips"),
        ("nl", "ru", "1\u00a0000 фишек"),
        ("nl", None, "1,000 chips"),
    ],
)
async def test_a_private_answer_is_in_the_players_language_or_else_the_servers(
    server, discord, servers, chips
):
    if servers:
        await server.slash(server.mod, "casino settings", language=servers)
    server.locales[server.ann.id] = discord
    assert chips in await balance(server, server.ann)


async def test_a_chosen_language_wins_until_it_is_given_up(server):
    ann = server.ann
    server.locales[ann.id] = "de"
    me = (await server.slash(ann, "blackjack me")).response
    for label in ("🌐", "Русский"):
        await server.press(ann, me, label)
    assert speaks(me.message, "ru", "How you like to play")
    await server.restart()
    assert "фишек" in await balance(server, ann)
    assert "chips" in await balance(server, server.bob)
    for label in ("🌐", "Follow"):
        await server.press(ann, me, label)
    assert "1.000 Chips" in await balance(server, ann)


async def test_the_answer_to_a_new_server_language_is_already_in_it(server):
    server.locales[server.mod.id] = "nl"
    page = (await server.slash(server.mod, "casino settings", language="ru")).response
    assert speaks(page.message, "ru", "See also /casino rules and /casino channels.")


async def test_deleting_ones_data_forgets_the_chosen_language(server):
    ann = server.ann
    me = (await server.slash(ann, "blackjack me")).response
    for label in ("🌐", "Русский"):
        await server.press(ann, me, label)
    asked = await server.press(ann, (await server.slash(ann, "chips data")).response, "Delete")
    await server.press(ann, asked.response, "Delete")
    assert "0 chips" in await balance(server, ann)


async def test_a_solo_hand_keeps_its_language_through_a_restart_and_a_timed_edit(server):
    await server.slash(server.mod, "casino settings", language="fr")
    server.locales[server.ann.id] = "de"
    hand = await server.bet(server.ann, "1.000", WINS_ON_STAND)
    await server.env.bot.rounds.store_notes()
    await server.restart()
    await server.wait(121)
    assert speaks(hand.message, "de", "Time ran out, so I played for you.")
    assert "2.000 Chips" in text(hand.message)


@pytest.mark.parametrize("way", ["press", "command"])
async def test_a_timed_edit_follows_a_player_who_has_changed_language(server, way):
    hand = await server.bet(server.ann, 50, "2 T 3 7 4 T T T")
    server.locales[server.ann.id] = "ru"
    if way == "press":
        await server.press(server.ann, hand, "Hit")
    else:
        hand = (await server.slash(server.ann, "blackjack bet", amount="50")).response
    await server.wait(121)
    assert speaks(hand.message, "ru", "Time ran out, so I played for you.")


@pytest.mark.parametrize(("servers", "shown"), [(None, "ja"), ("tr", "tr")])
async def test_a_table_keeps_the_language_of_the_server_or_of_whoever_opened_it(server, servers, shown):
    if servers:
        await server.slash(server.mod, "casino settings", language=servers)
    server.locales.update({server.ann.id: "ja", server.bob.id: "de"})
    server.stack(TABLE)
    table = (await server.slash(server.ann, "blackjack table", amount="10")).response
    await server.press(server.bob, table, "Join")
    assert speaks(table.message, shown, "Take a seat!")
    refused = await server.press(server.bob, table, "Deal")
    assert said(refused).strip() == language("de").say(
        "Only {opener} can deal early. The table deals by itself soon.", opener="**Ann**"
    )
    await server.wait(31)
    await server.env.bot.rounds.store_notes()
    await server.restart()
    for who in (server.ann, server.bob):
        await server.press(who, table, "Stand")
    assert speaks(table.message, shown, "Again")


async def test_a_tournament_is_in_its_openers_language_and_a_heat_in_its_players(server):
    server.locales.update({server.mod.id: "pt-BR", server.ann.id: "ru"})
    await server.slash(server.mod, "casino tournament", hands=1)
    for who in (server.ann, server.bob):
        await server.press(who, await server.board(), "Enter")
    assert speaks((await server.board()).message, "pt-BR", "Withdraw")
    await server.next_stage()
    for who, code in ((server.ann, "ru"), (server.bob, "en")):
        heat = (await server.press(who, await server.board(), "Play")).response
        server.stack(WINS_ON_STAND)
        await server.press(who, heat, "Bet 100")
        assert speaks(heat.message, code, "Stand")
        await server.press(who, heat, "Stand")
    await server.next_stage()
    await server.wait(0)
    assert speaks(server.newest("Bet").message, "pt-BR", "Verify")


async def test_what_the_channel_sees_is_in_the_servers_language(server):
    await server.slash(server.mod, "casino settings", language="ru")
    server.locales[server.ann.id] = "de"
    gift = await server.slash(server.ann, "chips give", member=server.bob, amount="hälfte")
    assert "500 фишек" in said(gift)
    for command in ("chips top", "blackjack stats", "blackjack champions"):
        assert is_russian(said(await server.slash(server.ann, command))), command


def is_russian(words):
    return any("а" <= char <= "я" for char in words)


@pytest.fixture
async def german_in_russia(server):
    """The server speaks Russian, and Ann and the moderator German."""
    await server.slash(server.mod, "casino settings", language="ru")
    server.locales.update({server.ann.id: "de", server.mod.id: "de"})
    return server


async def test_a_prize_and_its_log_post_are_in_the_servers_language(german_in_russia):
    server = german_in_russia
    log = server.guild.create_text_channel("log")
    await server.slash(server.mod, "casino settings", log_channel=log)
    prize = await server.slash(server.mod, "casino grant", member=server.ann, amount="5", announce=True)
    await server.painted()
    assert "5 фишек" in said(prize) and "5 фишек" in text(log.history()[-1])


async def test_a_puzzle_and_a_history_are_in_the_players_language_until_shared(german_in_russia):
    server, ann = german_in_russia, german_in_russia.ann
    await server.press(ann, await server.bet(ann, 10, WINS_ON_STAND), "Stand")
    assert not is_russian(said(await server.slash(ann, "blackjack history")))
    puzzle = (await server.slash(ann, "blackjack puzzle")).response
    for _ in range(5):
        await server.press(ann, puzzle, "Stand")
    assert not is_russian(text(puzzle.message))
    assert is_russian(said(await server.press(ann, puzzle, "Share")))


async def test_a_private_board_stays_in_the_players_language_when_it_is_turned(german_in_russia):
    server, ann = german_in_russia, german_in_russia.ann
    await server.press(ann, await server.bet(ann, 10, WINS_ON_STAND), "Stand")
    await server.slash(server.mod, "casino channels", add=server.guild.create_text_channel("elsewhere"))
    board = (await server.slash(ann, "chips top")).response
    before = text(board.message)
    await server.press(ann, board, "Rounds")
    assert text(board.message) != before and not is_russian(text(board.message))


async def test_suggested_bets_are_read_and_shown_in_the_players_language(server):
    server.locales[server.ann.id] = "de"
    first, *_ = await server.ann.autocomplete(server.channel, "blackjack bet", "amount", "1.000")
    assert (first["name"], first["value"]) == ("1.000 Chips", "1.000")


@pytest.mark.parametrize("symbol", ["🪙", "<:gold:123456789012345678>"])
async def test_a_symbol_stands_for_the_word_chips(server, symbol):
    await server.slash(server.mod, "casino settings", symbol=symbol)
    assert f"1,000\u00a0{symbol}" in await balance(server, server.ann)
    hand = await server.bet(server.ann, 50, WINS_ON_STAND)
    await server.wait(121)
    assert text(hand).endswith(f"1,050\u00a0{symbol}")


async def test_a_changed_translation_registers_the_commands_again(server, monkeypatch):
    def registered():
        return sum(each.method == "PUT" for each in server.env.http_requests)

    def corrected(code):
        catalogue = languages.read_catalogue(code)
        if code == "de":
            catalogue._catalog["Play blackjack"] = "Siebzehn und Vier"
        return catalogue

    await server.restart()
    assert registered() == 1
    monkeypatch.setattr("bot.chat.locales.read_catalogue", corrected)
    await server.restart()
    assert registered() == 2
    assert "Siebzehn und Vier" in server.everything_sent()


async def test_registering_leaves_no_catalogue_in_memory(server):
    languages._catalogue.cache_clear()
    await server.restart()
    assert (languages._catalogue.cache_info().currsize, server.env.bot.tree.translator) == (0, None)
