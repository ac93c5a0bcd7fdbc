"""How long the review takes after a long history, and what it does to another player's presses."""

import argparse
import asyncio
from statistics import median

from benchmarks import report, rig, stock
from benchmarks.report import ms
from bot.casino.coaching.review import MOST_ROUNDS
from tests.loopback.members import Member, members

REVIEWS = 10


async def review_times(bot, history):
    reviewer, times = Member(bot.discord, stock.HEAVY_USER, stock.BIG_SERVER), []
    for _ in range(REVIEWS):
        sent = await reviewer.send_press(history, "Review")
        await sent.shown()
        times.append(sent.result_seconds)
    return times


async def presses_during(bot, work):
    (other,), times = members(bot.discord, 1, first=100), []
    while not work.done():
        sent = await other.send_command("chips balance")
        await sent.shown()
        times.append(sent.result_seconds)
    return times


async def measure(rounds):
    async with rig.casino(stock.one_history(rounds)) as bot:
        history = await Member(bot.discord, stock.HEAVY_USER, stock.BIG_SERVER).command("blackjack history")
        reviews = await review_times(bot, history)
        quiet = await presses_during(bot, asyncio.create_task(asyncio.sleep(2)))
        busy = await presses_during(bot, asyncio.create_task(review_times(bot, history)))
    return [f"{rounds:,}", *(f"{ms(median(each))}, {ms(max(each))}" for each in (reviews, quiet, busy))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", nargs="?", type=int, default=stock.HEAVY_ROUNDS)
    sizes = (MOST_ROUNDS, parser.parse_args().rounds)
    report.machine()
    heads = ["Rounds played", "Review: median, worst", "Another's command", "The same, during reviews"]
    report.table(heads, [asyncio.run(measure(size)) for size in sizes])


if __name__ == "__main__":
    main()
