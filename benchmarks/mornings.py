"""2,000 servers' mornings come at once, at the real Discord's pace, while people play.

Each post honours a week and names six people, and Discord is asked about each of them.

python -m benchmarks.mornings [--servers N] [--minutes M]
"""

import argparse
import asyncio
import time
from bisect import bisect_left
from contextlib import closing
from datetime import UTC, datetime

from benchmarks import report, rig
from benchmarks.report import ms
from bot.casino.admin import scheduling
from bot.casino.economy import bank
from bot.casino.play import solo
from bot.casino.transaction import House
from bot.engine.rules import Move, Rules
from bot.model.periods import Period, season_on
from bot.model.request import DAY, Person
from bot.model.zones import Zone
from bot.store import calendars, puzzles, schema, season_totals, timers
from bot.store.timers import Work
from tests.loopback import crowd, wire
from tests.loopback.members import members
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.support.club import MOD, Clock, Club

PLAYERS, START_SECONDS = 50, 20
REGULARS = [Person(number, f"Regular{number}") for number in range(1, 7)]


def stock(club, server, zone, today):
    """A calendar, a win yesterday, two perfect puzzles, and three others who led last week."""

    def do(person, use_case, *arguments):
        return club.do(club.request(person, server=server), use_case, *arguments)

    do(MOD, scheduling.choose, scheduling.Choices(zone.name))
    winner, *others = REGULARS
    hand = None
    while not hand or hand.seats[0].net <= 0:
        hand = do(winner, solo.bet, "10")
        while not hand.finished:
            move = Move.STAND if Move.STAND in hand.seats[0].affordable else Move.DECLINE
            hand = do(winner, solo.play, hand.id, hand.step, move)
    first, second, rich, sharp, keen = (do(each, bank.wallet_of).id for each in others)
    db, week = club.db, season_on(Period.LAST_WEEK, today)
    season_totals.count_round(db, server, rich, week.key, 900_00, 0, 0)
    season_totals.count_round(db, server, sharp, week.key, 0, 60, 60)
    for day, solvers in {week.days[0]: [keen], week.days[1]: [keen], today - 1: [first, second]}.items():
        puzzle = puzzles.add(db, server, day, Rules(), [])
        for wallet in solvers:
            puzzles.save_try(db, wallet, puzzle.id, puzzles.Try(day, marks="11111"))
    calendars.save(db, calendars.Calendar(server, server, done_day=today - 1, posted_day=week.days.start))


def prepare(path, servers, seconds_apart=0):
    """The zone is one where it is about noon, so a post is due as soon as its timer is."""
    zone = Zone(f"Etc/GMT{datetime.now(UTC).hour - 12:+}")
    with closing(schema.in_memory()) as db, closing(schema.open_current(path)) as file:
        club = Club(db, House(clock=Clock(time.time() - DAY)))
        for server in servers:
            stock(club, server, zone, zone.day_at(time.time()))
        morning = time.time() + START_SECONDS
        for number, server in enumerate(servers):
            timers.put(db, Work.MORNING, server, morning + number * seconds_apart)
        db.backup(file)
    return morning


async def main(count, minutes):
    report.machine()
    servers, options = range(1, count + 1), {"BLACKJACK_ACTIONS_PER_MINUTE": "1000000"}
    with rig.scratch() as folder:
        async with Discord(rig.DEADLINE) as discord, BotProcess(discord, folder, **options) as bot:
            morning, rest = prepare(bot.database, servers), discord.rest
            discord.gateway.servers += [wire.server(id=str(each)) for each in servers]
            await bot.start()
            discord.slow_down()
            async with crowd.playing(members(discord, PLAYERS), turns=10**6) as sent:
                await asyncio.sleep(morning - time.time())
                before = len(sent)
                while len(rest.posts) < count and time.time() < morning + 60 * minutes:
                    await asyncio.sleep(0.5)
                seconds, served, during = time.time() - morning, len(rest.posts), sent[before:]
                await asyncio.sleep(rig.DEADLINE + 1)
    tally, requests = rig.Tally(during), sorted(rest.channel_requests + rest.look_ups)
    busiest = max(bisect_left(requests, at + 1) - index for index, at in enumerate(requests))
    rows = [
        ["Servers served", f"{served:,} of {count:,} in {seconds:.0f} s"],
        ["Requests for each", f"{len(requests) / len(rest.posts):.1f}"],
        ["Most requests in a second, of the 50 allowed", busiest],
        ["Presses meanwhile, and those past 3 s", f"{tally.count:,} and {tally.late:,}"],
        ["Slowest first answer, with 250 to 500 ms on the way", ms(tally.firsts[-1])],
    ]
    report.table(["", "Measured"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--servers", type=int, default=2000)
    parser.add_argument("--minutes", type=float, default=15, help="when to stop waiting")
    given = parser.parse_args()
    asyncio.run(main(given.servers, given.minutes))
