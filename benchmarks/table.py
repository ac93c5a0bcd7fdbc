"""Four friends who react in a second play ten rounds, with half a second on every request."""

import asyncio
import time
from random import Random

from benchmarks import report, rig
from bot.store.encoding import read_decisions
from tests.loopback import stored
from tests.loopback.members import members

FRIENDS, ROUNDS = 4, 10
REACTION_SECONDS = (0.9, 1.1)
_SEATS = "SELECT moves FROM seats JOIN rounds ON id = round WHERE kind = 'table' AND state = 'finished'"


def wanted(message, line):
    """The button for a player who is awaited on this line. They hit below 17."""
    if answer := next((each for each in ("Again", "Decline") if each in message.buttons), None):
        return answer
    return "Hit" if int(line.split("**")[3].split()[-1]) < 17 else "Stand"


async def play(discord, friend, name, table, presses):
    """One press for each thing that is asked, and never a second. So a lost one shows as a time-out."""
    random, answered = Random(friend.user), None
    while True:
        await asyncio.sleep(0.02)
        seen = discord.now(table)
        line = next((each for each in seen.text.splitlines() if each.startswith(f"⏳ **{name}**")), None)
        if line is None:
            continue
        label = wanted(seen, line)
        round_id = seen.buttons[label].split(":")[2]
        if (asked := (round_id, label, line)) != answered:
            answered = asked
            await asyncio.sleep(random.uniform(*REACTION_SECONDS))
            presses.append(await friend.send_press(seen, label, at_once=True))


async def main():
    report.machine()
    async with rig.running() as bot:
        discord, presses = bot.discord, []
        opener, *others = friends = members(discord, FRIENDS)
        discord.slow_down()
        started = time.perf_counter()
        table = await opener.command("blackjack table", amount="10")
        await asyncio.sleep(1)
        await asyncio.gather(*(each.send_press(table, "Join") for each in others))
        while f"{FRIENDS}. " not in discord.now(table).text:
            await asyncio.sleep(0.02)
        await asyncio.sleep(1)
        await opener.send_press(table, "Deal")
        playing = [
            asyncio.create_task(play(discord, each, f"Guest{number}", table, presses))
            for number, each in enumerate(friends, start=1)
        ]
        while f"After {ROUNDS} rounds" not in discord.now(table).text:
            await asyncio.sleep(0.02)
        seconds = time.perf_counter() - started
        for each in playing:
            each.cancel()
        seats = [read_decisions(moves) for (moves,) in stored.query(bot.database, _SEATS)]
        private = sum(message.private for message in discord.rest.messages.values())
    rows = [
        [f"From the command to the result of round {ROUNDS}", f"{seconds:.0f} s"],
        ["Messages in the channel", f"{len(discord.rest.messages) - private}"],
        ["Private notes", f"{private}"],
        ["Presses after the first deal", f"{len(presses)}"],
        ["Lost: seats missed", f"{FRIENDS * ROUNDS - len(seats)}"],
        ["Lost: moves left to the clock", f"{sum(each.forced for moves in seats for each in moves)}"],
    ]
    report.table(["", "Measured"], rows)


if __name__ == "__main__":
    asyncio.run(main())
