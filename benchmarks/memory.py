"""The real bot's memory over 200,000 interactions, with newcomers arriving throughout."""

import asyncio

from benchmarks import report, rig
from benchmarks.report import mib
from tests.loopback.members import members

STAGES, WAVES, PLAYERS, TURNS = 10, 10, 100, 20


async def main():
    report.machine()
    async with rig.casino(BLACKJACK_IDLE_SECONDS="3") as bot:
        rows, done, newcomer = [[0, 0, mib(rig.resident(bot)), bot.system.num_fds()]], 0, 1000
        for _ in range(STAGES):
            for _ in range(WAVES):
                # Each wave walks away from its open hands, which the bot must then stand and repaint.
                done += (await rig.load(bot, members(bot.discord, PLAYERS, first=newcomer), TURNS)).count
                newcomer += PLAYERS
            rows.append([f"{done:,}", f"{done // TURNS:,}", mib(rig.resident(bot)), bot.system.num_fds()])
    report.table(["Interactions", "Players so far", "Memory", "Open files"], rows)


if __name__ == "__main__":
    asyncio.run(main())
