"""`kill -9` again and again, while people play alone, others duel, and servers get their morning posts.

Every answer that a player got must be borne out by the file, and every morning must be posted once.
"""

import argparse
import asyncio
import json
from contextlib import suppress
from random import Random

from benchmarks import mornings, report, rig
from tests.loopback import crowd, stored
from tests.loopback.members import members
from tests.loopback.waiting import until

PLAYERS, PAIRS, SECONDS_BETWEEN_MORNINGS = 50, 10, 2


class Rivals:
    """Two members who play one duel after another."""

    def __init__(self, discord, first):
        self._discord, self._pair, self._duel = discord, members(discord, 2, first), None
        self._begun, self.ended = set(), set()

    async def play(self):
        while True:
            shown = self._duel and self._discord.now(self._duel)
            offered = shown.buttons if shown else {}
            if label := next((each for each in ("Decline", "Stand", "Bet") if each in offered), None):
                self._begun.add(shown.id)
                await asyncio.gather(*(each.press(shown, label) for each in self._pair))
            elif "Accept" in offered:
                await self._pair[1].press(shown, "Accept")
            else:
                self.ended |= {shown.id} if "Rematch" in offered else set()
                self._duel = await self._pair[0].command("blackjack duel", amount="10")
            await asyncio.sleep(0.05)

    def lost(self, database):
        """How many of the duels that they saw begin or end the file lacks."""
        [(begun, ended)] = stored.query(
            database,
            "SELECT count(*), count(ended_at) FROM tournaments JOIN entrants ON tournament = tournaments.id"
            " WHERE wallet = (SELECT id FROM wallets WHERE user = ? AND NOT tournament)",
            self._pair[0].user,
        )
        return max(len(self._begun) - begun, len(self.ended) - ended, 0)


async def one_life(bot, rivals, interactions):
    """Returns what the solo players sent to the bot, which is by then running again."""
    duels = [asyncio.create_task(each.play()) for each in rivals]
    async with crowd.playing(members(bot.discord, PLAYERS)) as sent:
        await until(lambda: len(sent) >= interactions)
        await bot.kill()
    for each in duels:
        each.cancel()
    await bot.start()
    return sent


async def main(kills):
    report.machine()
    random, answered, lost, duels_lost = Random(), 0, [], 0
    servers = range(1, kills + 1)
    with rig.scratch() as folder:
        mornings.prepare(stocked := folder / "stocked.db", servers, SECONDS_BETWEEN_MORNINGS)
        async with rig.running(stocked, servers) as bot:
            discord = bot.discord
            rivals = [Rivals(discord, 1000 + 2 * number) for number in range(PAIRS)]
            for kill in range(1, kills + 1):
                if kill == kills:
                    stored.query(bot.database, "VACUUM INTO ?", str(older := folder / "older.db"))
                sent = await one_life(bot, rivals, random.randrange(4 * PLAYERS, 30 * PLAYERS))
                # Checked before anyone plays on, since a move made again would hide its own loss.
                lost += stored.lost(bot.database, sent)
                duels_lost += sum(each.lost(bot.database) for each in rivals)
                answered += len(stored.shown_rounds(sent))
            control, last = len(stored.lost(older, sent)), len(stored.shown_rounds(sent))
            with suppress(TimeoutError):  # the table then shows how many are missing
                await until(lambda: morning_posts(discord) >= len(servers))
            status, audit = await bot.audit()
    rows = [
        ["Kills", kills],
        ["Solo presses answered, and those lost", f"{answered:,} and {len(lost)}"],
        ["Duels played out, and those lost", f"{sum(len(each.ended) for each in rivals)} and {duels_lost}"],
        ["Mornings due, and those posted", f"{len(servers)} and {morning_posts(discord)}"],
        ["Audit", audit.splitlines()[-1]],
    ]
    report.table(["", "Measured"], rows)
    print(f"\nControl: a copy from before the last life lacks {control:,} of its {last:,} answers.")
    if lost or duels_lost or morning_posts(discord) != len(servers) or status or not control:
        raise SystemExit(f"Failed. The first losses: {lost[:10]}")


def morning_posts(discord):
    return sum("bj1:puzzle" in json.dumps(each) for each in discord.rest.posts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    asyncio.run(main(parser.parse_args().kills))
