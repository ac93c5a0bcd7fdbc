"""Getting the real process into a known position: a secret is read from its file, and a seed found."""

from tests.loopback import stored
from tests.loopback.waiting import until

LOW, MIDDLE, ACE = "2345", "6789", "A"


async def low_hand(bot, player):
    """A hand of 50 that is still open after two hits, against a dealer who has no blackjack."""
    await player.command("chips balance")
    [(secret,)] = stored.query(bot.database, "SELECT secret FROM wallets WHERE user = ?", player.user)
    seed = stored.seed_dealing(secret, f"{LOW} {MIDDLE} {LOW} {MIDDLE} {LOW} {LOW}")
    return await player.command("blackjack bet", amount="50", seed=seed)


async def join_to_deal(bot, player, lobby, ranks):
    """Take the last seat, with a seed that deals these ranks."""
    game = stored.game(bot.database, lobby)
    seed = stored.seed_dealing(game.row.secret, ranks, [seated.seed for seated in game.players])
    await (await player.send_form(lobby, "Other", amount="20", seed=seed)).answered()
    await until(lambda: stored.game(bot.database, lobby).seat_of(player.user))


async def play_a_round(player):
    message = await player.command("blackjack bet", amount="10")
    for label in ("Decline", "Stand"):
        if label in message.buttons:
            message = await player.press(message, label)
    assert "Again" in message.buttons, message.text
    return message


async def showing(discord, message, words):
    """The message, once it has these words."""
    await until(lambda: words in discord.now(message).text)
    return discord.now(message)


def moves(bot, message, seat=0):
    return list(stored.game(bot.database, message).round.seats[seat].moves)


def ledger(bot, player):
    """The kinds of a player's ledger rows, oldest first."""
    sql = "SELECT kind FROM ledger JOIN wallets ON wallets.id = wallet WHERE user = ? ORDER BY ledger.id"
    return [kind for (kind,) in stored.query(bot.database, sql, player.user)]
