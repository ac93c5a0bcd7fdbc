"""Getting the real process into a known position: a secret is read from its file, and a seed found."""

import asyncio
import time

from tests.loopback import stored
from tests.loopback.faults import Error
from tests.loopback.waiting import until

LOW, MIDDLE, ACE = "2345", "6789", "A"
MINUTE, YEAR = 60, 365 * 86_400

LOBBY_TIME = "bot.casino.kinds:LOBBY_SECONDS"
TURN_TIME = "bot.casino.kinds:TURN_SECONDS"
UNSEEN_TIME = "bot.casino.play.clocks:UNSEEN_SECONDS"
REQUEST_PATIENCE = "bot.chat.transport:PATIENCE_SECONDS"


async def low_hand(bot, player, amount="50"):
    """A hand that is still open after two hits, against a dealer who has no blackjack."""
    return await player.command("blackjack bet", amount=amount, seed=await low_seed(bot, player))


async def low_seed(bot, player):
    await player.command("chips balance")
    [(secret,)] = stored.query(bot.database, "SELECT secret FROM wallets WHERE user = ?", player.user)
    return stored.seed_dealing(secret, f"{LOW} {MIDDLE} {LOW} {MIDDLE} {LOW} {LOW}")


async def join_to_deal(bot, player, lobby, ranks):
    """Take the last seat, with a seed that deals these ranks."""
    game = stored.game(bot.database, lobby)
    seed = stored.seed_dealing(game.row.secret, ranks, [seated.seed for seated in game.players])
    await (await player.send_form(lobby, "Other", amount="20", seed=seed)).answered()
    await until(lambda: stored.game(bot.database, lobby).seat_of(player.user))


async def play_a_round(player):
    return await stand(player, await player.command("blackjack bet", amount="10"))


async def stand(player, message):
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


def balance(bot, player):
    """In chips."""
    return (
        stored.query(
            bot.database, "SELECT balance FROM wallets WHERE user = ? AND NOT tournament", player.user
        )[0][0]
        / 100
    )


def state(bot, player):
    """Of the last round that a player staked on."""
    sql = """
        SELECT state FROM ledger JOIN wallets ON wallets.id = wallet JOIN rounds ON rounds.id = round
        WHERE user = ? ORDER BY ledger.id DESC
    """
    return next((state for (state,) in stored.query(bot.database, sql, player.user)), None)


def timed_out(bot, player):
    """Whether any move was ever made for this player."""
    sql = "SELECT moves FROM seats JOIN wallets ON wallets.id = wallet WHERE user = ?"
    return any("!" in made for (made,) in stored.query(bot.database, sql, player.user))


def time_left(bot):
    """Of the only round that is waiting, by the true clock."""
    [(deadline,)] = stored.query(bot.database, "SELECT due FROM timers WHERE work = 'turn'")
    return deadline - time.time()


async def offering(discord, message, label):
    """The message, once it has this button."""
    await until(lambda: label in discord.now(message).buttons)
    return discord.now(message)


async def lobby_of_two(bot, opener, other):
    """It will deal low hands, against a dealer who has no blackjack."""
    lobby = await opener.command("blackjack table", amount="50")
    await join_to_deal(bot, other, lobby, f"{LOW} {LOW} {MIDDLE}")
    return lobby


async def press_unanswered(discord, player, message, label):
    """The press counts but its answer is refused, so only an edit can show it."""
    refused = discord.refuse("answer", Error.MALFORMED)
    await player.send_press(message, label)
    await until(lambda: refused.met)


async def think():
    """Wait long enough that the next press is not taken for a double tap."""
    await asyncio.sleep(0.8)


async def outwait_a_hand(bot, player):
    """Let a new hand time out. Any clock of that length that was already running has then run out too."""
    await low_hand(bot, player)
    await until(lambda: state(bot, player) == "finished")


async def send_action(player, message, action):
    """Press the button whose id has this word, which unlike its label never changes."""
    [label] = [label for label, pressed in message.buttons.items() if pressed.split(":")[1] == action]
    return await player.send_press(message, label)


async def import_balances(discord, manager, chips):
    """Returns the preview and the result. `chips` is by user."""
    rows = "".join(f"{user},{amount}\n" for user, amount in chips.items())
    file = discord.upload("balances.csv", f"user_id,balance\n{rows}".encode())
    preview = await manager.command("casino import", file=file)
    return preview, await (await send_action(manager, preview, "import")).shown()
