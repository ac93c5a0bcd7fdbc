"""What the casino should do unasked."""

from tests.simulation.model.books import DAY


def expire(books, round_id):
    waiting = books.open.get(round_id)
    if not waiting or books.now < waiting.deadline:
        books.tally["deadline beaten"] += 1
        return
    if waiting.shown_at is None:
        books.tally[f"{'round' if waiting.cards else 'lobby'} given up unseen"] += 1
        waiting.end()
    elif not waiting.seats:
        waiting.close()
    elif not waiting.cards:
        books.tally["lobby time-out"] += 1
        waiting.deal()
    else:
        kind = "solo" if not waiting.table_bet else "insurance" if waiting.cards.insuring else "turn"
        books.tally[f"{kind} time-out"] += 1
        waiting.time_out(to_the_end=not waiting.table_bet)
    waiting.stay_open()
    books.unpainted.add(round_id)


def note(books, shown, _):
    for round_id, picture in shown.items():
        waiting = books.open.get(round_id)
        if (
            waiting
            and waiting.shown_at is None
            and books.drawn[round_id, picture.progress] == waiting.changes
        ):
            waiting.start_clock()
        else:
            books.tally["shown too late to count"] += 1


def reopen(books):
    for waiting in list(books.open.values()):
        books.tally[f"restart with a {'table' if waiting.table_bet else 'hand'} open"] += 1
        if waiting.choices_due is not None:
            waiting.choices_due = books.now + waiting.seconds
        if not waiting.cards and books.now - (waiting.deadline - waiting.seconds) > 600:
            waiting.end()
        elif waiting.shown_at is None:
            soonest, latest = books.now + waiting.seconds, books.now + waiting.patience
            waiting.deadline = sorted([soonest, waiting.deadline, latest])[1]
        else:
            waiting.deadline = books.now + waiting.seconds


def retire_secrets(books):
    for waiting in list(books.open.values()):
        waiting.end()
    for purse in books.purses.values():
        purse.withdrawn, purse.may_be_stopped = purse.withdrawn or bool(purse.promised), True
        purse.promised = None
    books.unpainted.clear()
    books.tally["secrets retired"] += 1


def sweep(books):
    now = min(books.now, max((at for at, _ in books.done.values()), default=0))
    books.done = {key: done for key, done in books.done.items() if done[0] >= now - DAY}
    for key in [key for key, hold in books.holds.items() if hold.lapsed(now)]:
        del books.holds[key]
    books.tally["sweep"] += 1


def catch_up(books):
    """Grades move no chips. That each round gets exactly one is checked at the close."""
    books.tally["late grading"] += 1


def painted(books, _):
    books.tally["last edit"] += 1
