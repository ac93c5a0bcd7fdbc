"""1,000 entrants play their heats at once, while the board is redrawn."""

import asyncio
import gc
import time
from bisect import bisect_left

from benchmarks import report, rig
from benchmarks.report import mib, ms
from tests.loopback import stored, wire
from tests.loopback.members import Member, members
from tests.loopback.night import next_stage, play_heats, posted

ENTRANTS = 1000


async def main():
    report.machine()
    async with rig.casino() as bot:
        discord, sent = bot.discord, []
        host, players = Member(discord, wire.OWNER, manager=True), members(discord, ENTRANTS, first=100)
        await host.command("casino tournament")
        board = await posted(discord, "Enter")
        await asyncio.gather(*(each.press(board, "Enter") for each in players))
        await next_stage(host)
        board, started = await posted(discord, "Play"), time.perf_counter()
        gc.freeze()  # so that this process's collections do not pass for the bot's delays
        async with rig.watching_memory(bot) as readings:
            await asyncio.gather(*(play_heats(each, board, sent.append) for each in players))
        tally, closing = rig.Tally(sent, time.perf_counter() - started), time.perf_counter()
        await next_stage(host)
        closed = time.perf_counter() - closing
        [(hands,)] = stored.query(bot.database, "SELECT sum(hands) FROM entrants")
        edits = discord.rest.channel_requests
        busiest = max(bisect_left(edits, at + 6) - index for index, at in enumerate(edits))
    rows = [
        ["Entrants, hands and interactions", f"{ENTRANTS:,}, {hands:,} and {tally.count:,}"],
        ["Answers past 3 s", f"{tally.late:,}"],
        ["Slowest first answer", ms(tally.firsts[-1])],
        ["All hands played in", f"{tally.seconds:.0f} s"],
        ["Most requests to the channel in 6 s", f"{busiest}"],
        ["Ending the heats", ms(closed)],
        ["Peak memory", mib(max(readings))],
    ]
    report.table(["", "Measured"], rows)


if __name__ == "__main__":
    asyncio.run(main())
