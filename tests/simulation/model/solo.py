"""What solo play, hints and proofs should do."""

from bot.casino import refusals as no
from tests.simulation.model import bank, views
from tests.simulation.model.rounds import Round, admit, find, led_to
from tests.simulation.model.verdicts import forbid, same

DOUBLE_TAP_SECONDS = 3


def bet(books, visit, amount, seed):
    shown = led_to(books, visit) if books.repeated(visit) else _bet(books, visit, amount, seed)
    views.check(books.answer, shown)


def again(books, visit, round_id, times):
    before = _own(books, visit, round_id)
    if before.next is None:
        forbid({no.HandOpen: (seated := books.own_purse(visit).seated_in) and not seated.table_bet})
        before.next = _bet(books, visit, before.seats[0].bet * times, None)
        books.unpainted.discard(before.id)
        books.tally["solo again"] += 1
    elif visit.message is None and not (newest := _present(before)).cards.over:
        forbid({no.PlayedOn: books.now - newest.opened_at < DOUBLE_TAP_SECONDS})
        newest.show_again()
    views.check(books.answer, _present(before))


def play(books, visit, round_id, step, move):
    shown = _own(books, visit, round_id)
    if step == shown.cards.step and move in shown.cards.legal(shown.seats[0]):
        shown.move(shown.seats[0], move)
    else:
        shown = _present(shown)
        books.tally["solo stale press"] += 1
    views.check(books.answer, shown)


def refill(books, visit, round_id):
    shown = _present(_own(books, visit, round_id))
    bank.pay_daily(books, visit)
    views.check(books.answer, shown)


def hint(books, visit, round_id):
    asked = find(books, visit, round_id)
    seat = asked.seat_of(visit.person.user)
    forbid({no.NotSeated if asked.table_bet else no.NotYourHand: seat is None})
    if asked.state != "open":
        views.check(books.answer, asked if asked.table_bet else _present(asked))
        return
    hand = seat.hands[0] if asked.cards.insuring and not seat.moves else seat.hand
    forbid({no.HintsOff: not books.settings[visit.server]["hints"], no.NothingToHint: hand is None})
    if not asked.table_bet:
        asked.show_again()
    spot = books.answer.spot
    same("the hinted hand and upcard", (list(spot.hand), spot.upcard), (hand.cards, asked.cards.dealer[0]))
    books.tally["hint"] += 1


def set_coaching(books, visit, _):
    books.own_purse(visit)


def prove(books, visit, name):
    purse = books.own_purse(visit)
    books.keep_purses()
    asked = find(books, visit, int(name, 16))
    forbid({no.UnfinishedRound: asked.id in books.open, no.LobbyClosed: asked.state == "closed"})
    proof = books.answer
    same("the proof's secret and faults", (proof.record.secret, proof.wrong), (asked.secret, []))
    views.promise(purse, proof.next_commitment)
    books.tally["proof"] += 1


def _bet(books, visit, amount, seed):
    shown = books.own_purse(visit).seated_in
    if shown and not shown.table_bet:
        shown.show_again()
        books.tally["hand shown again"] += 1
    else:
        purse, stake, seed = admit(books, visit, amount, seed)
        shown = Round(books, visit.server, books.answer.game.sheet)
        if purse.promised:
            same("the commitment of the secret that dealt", shown.commitment, purse.promised)
            books.tally["commitment kept"] += 1
        purse.promised = None
        purse.solo_rounds.append(shown)
        shown.sit(purse, stake, seed)
        shown.deal()
    books.receipt(visit.interaction, shown.id)
    return shown


def _own(books, visit, round_id):
    found = find(books, visit, round_id)
    forbid({no.NotYourHand: not found.seat_of(visit.person.user)})
    return found


def _present(pressed):
    return pressed.seats[0].purse.solo_rounds[-1] if pressed.next else pressed
