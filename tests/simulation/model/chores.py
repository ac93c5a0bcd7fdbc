"""What the casino should do unasked."""

from tests.simulation.model.books import DAY


def expire(books, round_id):
    waiting = books.open.get(round_id)
    if not waiting or books.now < waiting.deadline:
        books.tally["deadline beaten"] += 1
        return
    if not waiting.cards:
        books.tally["lobby time-out"] += 1
        waiting.deal()
    else:
        kind = "solo" if not waiting.table_bet else "insurance" if waiting.cards.insuring else "turn"
        books.tally[f"{kind} time-out"] += 1
        waiting.time_out(to_the_end=not waiting.table_bet)
    books.unpainted.add(round_id)


def reopen(books):
    for waiting in books.open.values():
        waiting.restart_clock()
        books.tally[f"restart with a {'table' if waiting.table_bet else 'hand'} open"] += 1


def retire_secrets(books):
    for waiting in list(books.open.values()):
        if waiting.cards:
            waiting.time_out(to_the_end=True)
        else:
            for seat in list(waiting.seats):
                waiting.unseat(seat)
    for purse in books.purses.values():
        purse.promised = None
    books.unpainted.clear()
    books.tally["secrets retired"] += 1


def sweep(books):
    books.done = {key: done for key, done in books.done.items() if done[0] >= books.now - DAY}
    for key in [key for key, hold in books.holds.items() if hold.lapsed(books.now)]:
        del books.holds[key]
    books.tally["sweep"] += 1


def catch_up(books):
    """Grades move no chips. That each round gets exactly one is checked at the close."""
    books.tally["late grading"] += 1


def painted(books, _):
    books.tally["last edit"] += 1
