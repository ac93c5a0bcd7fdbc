"""With a million wallets and 5 million ledger rows: the use cases behind the lists. Each has 50 ms."""

import time
from contextlib import closing
from statistics import median

from benchmarks import report, stock
from benchmarks.report import ms
from bot.casino.admin import statements
from bot.casino.players import standings
from bot.casino.transaction import House, Transaction
from bot.model.request import Person, Request
from bot.store import rankings
from bot.store.connection import open_reader, snapshot
from bot.store.rankings import Ranking
from tests.loopback import stored

LIMIT, TRIES = 0.05, 9


def request(user, at=None):
    return Request(
        stock.BIG_SERVER, Person(user, "Reader"), interaction=1, at=at or time.time(), manager=True
    )


def boards(db):
    """The reader is the member in last place, whose rank takes longest to count."""
    for by in Ranking:
        board = rankings.Leaderboard(stock.BIG_SERVER, by)
        size = board.size(db)
        (last,) = board.page(db, 1, size - 1)
        final = (size - 1) // standings.TOP_PAGE
        for name, number in (("first", 0), ("middle", final // 2), ("last", final)):
            yield f"top by {by} of {size:,}, {name} page", standings.top, request(last.user), by, number


def own_lists(db, user):
    def count(table):
        sql = (
            f"SELECT count(*) FROM {table} JOIN wallets ON wallets.id = wallet WHERE server = ? AND user = ?"
        )
        return db.execute(sql, (stock.BIG_SERVER, user)).fetchone()[0]

    rounds, rows, reader = count("seats"), count("ledger"), request(user)
    yield f"stats of {rounds:,}", standings.standing, reader, reader.person
    for name, number in _ends(rounds, standings.HISTORY_PAGE):
        yield f"history of {rounds:,}, {name} page", standings.history, reader, number
    for name, number in _ends(rows, statements.PAGE):
        yield f"ledger of {rows:,}, {name} page", statements.of_member, reader, user, number


def _ends(rows, page):
    return [("first", 0), ("last", (rows - 1) // page)] if rows > page else [("only", 0)]


def timed(path, use_case, *arguments, house=None):
    """Seconds for each try. The first is on a new connection, which has cached nothing."""
    seconds = []
    with closing(open_reader(path)) as db:
        for _ in range(TRIES):
            start = time.perf_counter()
            with snapshot(db):
                use_case(Transaction(house or House(), db), *arguments)
            seconds.append(time.perf_counter() - start)
    return seconds


def hold_to_limit(times):
    rows = [[name, ms(each[0]), ms(median(each)), ms(max(each))] for name, each in times.items()]
    report.table(["Use case", "First", "Median", "Slowest"], rows)
    if over := [name for name, each in times.items() if median(each) > LIMIT]:
        raise SystemExit(f"\nOver {ms(LIMIT)}: {'; '.join(over)}")


def main():
    path = stock.wallets()
    report.machine()
    [sizes] = stored.query(path, "SELECT (SELECT count(*) FROM wallets), (SELECT count(*) FROM ledger)")
    print("{:,} wallets and {:,} ledger rows".format(*sizes), f"in {report.mib(path.stat().st_size)}")
    with closing(open_reader(path)) as db:
        cases = [*boards(db), *own_lists(db, stock.user(1)), *own_lists(db, stock.HEAVY_USER)]
    times = {name: timed(path, *case) for name, *case in cases}
    hold_to_limit(times)


if __name__ == "__main__":
    main()
