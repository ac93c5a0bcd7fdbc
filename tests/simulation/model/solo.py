"""What solo play, hints and proofs should do."""

from bot.model import refusals as no
from tests.simulation.model import bank, views
from tests.simulation.model.rounds import Round, admit, find, led_to
from tests.simulation.model.verdicts import forbid, same

DOUBLE_TAP_SECONDS = 3


def bet(books, request, amount, seed):
    shown = led_to(books, request) if books.repeated(request) else _bet(books, request, amount, seed)
    views.check(books.answer, shown)


def again(books, request, round_id, bet, in_place):
    before = _own(books, request, round_id)
    if before.next is None:
        forbid({no.HandOpen: (seated := books.own_purse(request).seated_in) and not seated.table_bet})
        amount = bet if isinstance(bet, str) else before.seats[0].bet * bet
        before.next = _bet(books, request, amount, None)
        books.unpainted.discard(before.id)
        books.tally["solo again"] += 1
    elif not in_place and not (newest := _present(before)).cards.over:
        forbid({no.PlayedOn: books.now - newest.opened_at < DOUBLE_TAP_SECONDS})
        newest.show_again()
    views.check(books.answer, _present(before))


def play(books, request, round_id, step, move):
    shown = _own(books, request, round_id)
    if step == shown.cards.step and move in shown.cards.legal(shown.seats[0]):
        shown.move(shown.seats[0], move)
    else:
        shown = _present(shown)
        books.tally["solo stale press"] += 1
    views.check(books.answer, shown)


def refill(books, request, round_id):
    shown = _present(_own(books, request, round_id))
    bank.pay_daily(books, request)
    views.check(books.answer, shown)


def hint(books, request, round_id):
    asked = find(books, request, round_id)
    seat = asked.seat_of(request.person.user)
    forbid({no.NotSeated if asked.table_bet else no.NotYourHand: seat is None})
    if asked.state != "open":
        views.check(books.answer, asked.sitting[-1] if asked.table_bet else _present(asked))
        return
    hand = seat.hands[0] if asked.cards.insuring and not seat.moves else seat.hand
    forbid({no.HintsOff: not books.settings[request.server]["hints"], no.NothingToDecide: hand is None})
    if not asked.table_bet:
        asked.show_again()
    spot = books.answer.spot
    same("the hinted hand and upcard", (list(spot.hand), spot.upcard), (hand.cards, asked.cards.dealer[0]))
    books.tally["hint"] += 1


def set_coaching(books, request, _):
    books.own_purse(request)


def prove(books, request, name):
    purse = books.own_purse(request)
    books.keep_purses()
    asked = find(books, request, int(name, 16))
    forbid({no.UnfinishedRound: asked.id in books.open, no.LobbyClosed: asked.state == "closed"})
    proof = books.answer
    same("the proof's secret and faults", (proof.record.secret, proof.wrong), (asked.secret, []))
    views.promise(purse, proof.next_commitment)
    books.tally["proof"] += 1


def _bet(books, request, amount, seed):
    shown = books.own_purse(request).seated_in
    if shown and not shown.table_bet:
        shown.show_again()
        books.tally["hand shown again"] += 1
    else:
        typed, (purse, stake, seed) = seed is not None, admit(books, request, amount, seed)
        stopped = typed and (purse.withdrawn or (purse.may_be_stopped and books.was_refused(no.Resealed)))
        purse.withdrawn = purse.may_be_stopped = False
        forbid({no.Resealed: stopped})
        shown = Round(books, request.server, books.answer.game.row)
        if purse.promised:
            same("the commitment of the secret that dealt", shown.commitment, purse.promised)
            books.tally["commitment kept"] += 1
        purse.promised = None
        purse.solo_rounds.append(shown)
        shown.sit(purse, stake, seed)
        shown.deal()
    books.receipt(request, shown.id)
    return shown


def _own(books, request, round_id):
    found = find(books, request, round_id)
    forbid({no.NotYourHand: not found.seat_of(request.person.user)})
    return found


def _present(pressed):
    return pressed.seats[0].purse.solo_rounds[-1] if pressed.next else pressed
