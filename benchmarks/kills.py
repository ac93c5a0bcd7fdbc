"""`kill -9` under load, again and again. Every answer that a player got must be borne out by the file."""

import argparse
import asyncio
from random import Random

from benchmarks import report, rig
from tests.loopback import crowd, stored
from tests.loopback.members import members
from tests.loopback.waiting import until

PLAYERS = 50


async def one_life(bot, interactions):
    """Returns what was sent to the bot, which is by then running again."""
    async with crowd.playing(members(bot.discord, PLAYERS)) as sent:
        await until(lambda: len(sent) >= interactions)
        await bot.kill()
    await bot.start()
    return sent


async def main(kills):
    report.machine()
    random, answered, lost = Random(), 0, []
    async with rig.running() as bot:
        for kill in range(1, kills + 1):
            if kill == kills:
                stored.query(bot.database, "VACUUM INTO ?", str(older := bot.folder / "older.db"))
            sent = await one_life(bot, random.randrange(4 * PLAYERS, 30 * PLAYERS))
            # Checked before anyone plays on, since a move made again would hide its own loss.
            lost += stored.lost(bot.database, sent)
            answered += len(stored.shown_rounds(sent))
        control, last = len(stored.lost(older, sent)), len(stored.shown_rounds(sent))
        status, audit = await bot.audit()
    report.table(
        ["Kills", "Answered", "Answered and lost", "Audit"],
        [[kills, f"{answered:,}", len(lost), audit.splitlines()[-1]]],
    )
    print(f"\nControl: a copy from before the last life lacks {control:,} of its {last:,} answers.")
    if lost or status or not control:
        raise SystemExit(f"Failed. The first losses: {lost[:10]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    asyncio.run(main(parser.parse_args().kills))
