"""Presses through the real bot while `/casino import` sets 200,000 balances among a million wallets."""

import asyncio
from random import Random

from benchmarks import report, rig, stock
from benchmarks.report import mib, ms
from tests.loopback import crowd
from tests.loopback.members import Member
from tests.loopback.waiting import until

PLAYERS = 50
NEW_SERVER = stock.BIG_SERVER - 1


def balances():
    """A file whose rows are in no order."""
    random = Random(3)
    chips = {
        stock.user(number): random.randrange(1000, 100_000) for number in range(stock.BIG_SERVER_WALLETS)
    }
    lines = [f"{user},{amount}\n" for user, amount in chips.items()]
    random.shuffle(lines)
    return f"user,chips\n{''.join(lines)}".encode()


async def during(bot, name, send):
    """Have members of the big server play while a moderator waits. Returns what the moderator sees."""
    players = [Member(bot.discord, stock.user(number), stock.BIG_SERVER) for number in range(1, PLAYERS + 1)]
    async with rig.watching_memory(bot) as readings, crowd.playing(players) as sent:
        await until(lambda: len(sent) > 5 * PLAYERS)
        began, asked = len(sent) - PLAYERS, await send()
        seen = await asked.shown()
        overlapping = sent[began:]
        await until(lambda: all(each.ended.is_set() for each in overlapping))
    tally = rig.Tally(overlapping)
    counts = f"{tally.count:,}", tally.late, tally.acknowledged
    times = ms(tally.firsts[-1]), ms(tally.results[-1])
    return seen, [name, ms(asked.result_seconds), *counts, *times, mib(max(readings))]


async def import_into(bot, name, server):
    manager = Member(bot.discord, stock.HEAVY_USER, server, manager=True)
    file = bot.discord.upload("balances.csv", balances())
    preview, first = await during(
        bot, f"Preview, {name}", lambda: manager.send_command("casino import", file=file)
    )
    done, second = await during(bot, f"Apply, {name}", lambda: manager.send_press(preview, "Import"))
    if f"{stock.BIG_SERVER_WALLETS:,} wallets set" not in done.text:
        raise SystemExit(done.text)
    return [first, second]


async def main():
    database = stock.wallets()
    report.machine()
    async with rig.casino(database) as bot:
        rows = await import_into(bot, "known wallets", stock.BIG_SERVER)
        rows += await import_into(bot, "new wallets", NEW_SERVER)
        left = rig.resident(bot)
    counts = ["Presses", "Past 3 s", "Acknowledged first"]
    report.table(["", "Takes", *counts, "Slowest answer", "Slowest result", "Peak memory"], rows)
    print(f"\nMemory afterwards: {mib(left)}")


if __name__ == "__main__":
    asyncio.run(main())
