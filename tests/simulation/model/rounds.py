"""A round in the model: who may sit, and the chips that go in and come out."""

from hashlib import sha256

from bot.model import refusals as no
from tests.simulation.model.amounts import BAD, meant
from tests.simulation.model.blackjack import Cards, Seat
from tests.simulation.model.books import DAY, RULES
from tests.simulation.model.verdicts import forbid, same

IDLE_SECONDS, LOBBY_SECONDS, BETWEEN_SECONDS, TURN_SECONDS = 120, 30, 15, 20
RENEWALS = 4
BAD_SEED = "naïve"


class Round:
    def __init__(self, books, server, row, table_bet=None):
        same("this secret has dealt before", row.secret in books.secrets, False)
        books.secrets.add(row.secret)
        self.books, self.server, self.table_bet = books, server, table_bet
        self.id, self.secret, self.opened_at = row.id, row.secret, int(books.now)
        self.rules = {rule: books.settings[server][rule] for rule in RULES}
        self.rules["surrender"] &= self.rules["hole_card"] == "peek"
        self.seats, self.cards, self.next, self.deadline = [], None, None, None
        self.choices_due = None
        self.sitting, self.expected = [self], []
        """The rounds of its message, and the purses that it keeps a seat for."""
        self.changes, self.shown_at = 0, None
        """How often there has been something new to show, and when the newest was shown."""
        books.rounds[self.id] = books.open[self.id] = self

    @property
    def state(self):
        if self.cards:
            return "finished" if self.cards.over else "open"
        return "lobby" if self.id in self.books.open else "closed"

    @property
    def follows(self):
        return self is not self.sitting[0]

    @property
    def awaited(self):
        return [
            purse for purse in dict.fromkeys(self.expected) if purse.user and not self.seat_of(purse.user)
        ]

    @property
    def commitment(self):
        return sha256(self.secret).hexdigest()

    def full(self, purse=None):
        kept = 0 if purse in self.awaited else len(self.awaited)
        return len(self.seats) + kept >= {1: 2, 2: 5}.get(self.rules["decks"], 7)

    def seat_of(self, user):
        return next((seat for seat in self.seats if seat.purse.user == user), None)

    def affordable(self, seat):
        return [move for move in self.cards.choices(seat) if seat.cost(move) <= seat.purse.chips]

    def sit(self, purse, bet, seed):
        purse.chips -= bet
        purse.seated_in = self
        self.seats.append(Seat(purse, bet, seed, staked=bet))

    def unseat(self, seat):
        seat.purse.chips += seat.bet
        seat.purse.seated_in = None
        self.seats.remove(seat)
        self.books.unpainted.add(self.id)
        if not self.seats and not self.follows:
            self.close()

    def close(self):
        self.books.tally["lobby closed"] += 1
        self.books.unpainted.add(self.id)
        self.books.open.pop(self.id, None)

    def stay_open(self):
        if self.table_bet and self.state == "finished":
            lobby = Round(self.books, self.server, self.books.newest_row, self.table_bet)
            lobby.sitting, lobby.expected = self.sitting, [seat.purse for seat in self.seats] + self.awaited
            self.sitting.append(lobby)
            lobby.await_showing()

    def deal(self):
        if self.follows:
            self.seats.sort(key=lambda seat: self.expected.index(seat.purse))
        self.expected = []
        self.cards = Cards(self.rules, self.secret, self.seats)
        self.books.tally["no hole card"] += self.rules["hole_card"] == "none"
        for seat in self.seats:
            if self.affordable(seat) == ["decline"]:
                seat.unasked = True
                self.cards.play(seat, "decline")
        self._carry_on()

    def move(self, seat, move):
        forbid({no.MoveUnaffordable: seat.cost(move) > seat.purse.chips})
        if self.cards.insuring or seat is self.cards.turn:
            self._make(seat, move)
            if not self.cards.insuring:
                self._go_round()
        else:
            self.books.tally["choice changed" if seat.chosen else "choice noted"] += 1
            seat.chosen = move

    def time_out(self, *, to_the_end):
        cards = self.cards
        while to_the_end and not cards.over:
            if cards.turn and cards.turn.chosen in self.affordable(cards.turn):
                self._make(cards.turn, cards.turn.chosen)
            else:
                self._idle()
        if not cards.over:
            self._idle()
        self._go_round()

    def _make(self, seat, move):
        seat.purse.chips -= seat.cost(move)
        seat.staked += seat.cost(move)
        self.cards.play(seat, move)
        self.books.tally[f"{'table' if self.table_bet else 'solo'} {move}"] += 1

    def _idle(self):
        cards = self.cards
        waited_for = cards.turn
        while not cards.over and cards.turn is waited_for:
            cards.play(seat := cards.awaited()[0], cards.idle_move(seat))

    def _go_round(self):
        """Seats that have chosen, or have missed their time, keep nobody waiting."""
        while (seat := self.cards.turn) and not seat.moved_at:
            if seat.chosen in self.affordable(seat):
                self._make(seat, seat.chosen)
                self.books.tally["choice played"] += 1
            elif seat.chosen or self.choices_due is None:
                seat.chosen = None
                break
            elif self.books.now >= self.choices_due:
                self._idle()
                self.books.tally["played out at once"] += 1
            else:
                self.deadline = self.choices_due
                self.shown_at = self.deadline - TURN_SECONDS
                return
        self._carry_on()

    @property
    def seconds(self):
        if not self.cards:
            return BETWEEN_SECONDS if self.follows else LOBBY_SECONDS
        return TURN_SECONDS if self.table_bet else IDLE_SECONDS

    @property
    def patience(self):
        return DAY if self.cards else LOBBY_SECONDS

    def await_showing(self):
        self.changes, self.shown_at, self.deadline = self.changes + 1, None, self.books.now + self.patience

    def start_clock(self):
        self.shown_at, self.deadline = self.books.now, self.books.now + self.seconds
        if self.table_bet and self.cards and not self.cards.insuring and self.choices_due is None:
            self.choices_due = self.deadline

    def end(self):
        if self.cards:
            self.time_out(to_the_end=True)
            return
        for seat in list(self.seats):
            self.unseat(seat)
        self.close()

    def show_again(self):
        """Showing a hand anew buys it time, but only so much."""
        renewed = min(self.books.now, self.opened_at + RENEWALS * IDLE_SECONDS) + IDLE_SECONDS
        if self.shown_at is not None:
            self.deadline = max(self.deadline, renewed)

    def _carry_on(self):
        if not self.cards.over:
            self.await_showing()
            return
        for seat in self.seats:
            payout, purse = self.cards.payout(seat), seat.purse
            net = seat.net = payout - seat.staked
            purse.chips += payout
            purse.seated_in = None
            purse.stats.update(
                rounds=1, wins=net > 0, losses=net < 0, blackjacks=seat.blackjack, staked=seat.staked, won=net
            )
        self.books.tally[f"table of {len(self.seats)}" if self.table_bet else "solo round"] += 1
        del self.books.open[self.id]


def find(books, request, round_id):
    found = books.rounds.get(round_id)
    forbid({no.UnknownRound: found is None or found.server != request.server})
    return found


def led_to(books, request):
    """The round that a repeated interaction started or joined, unless it has been deleted since."""
    return find(books, request, books.done[request.interaction][1])


def admit(books, request, amount, seed):
    """The purse, bet and seed of a player who may sit down."""
    purse, settings = books.own_purse(request), books.settings[request.server]
    hold, channels = books.holds[request.server, request.person.user], settings["channels"]
    unreadable = {BAD[amount]: True} if amount in BAD else {}
    bet = settings["min_bet"] if unreadable else meant(amount, purse.chips, settings["max_bet"])
    forbid(
        {
            no.SeatedAtTable: purse.seated_in and purse.seated_in.table_bet,
            no.HandOpen: purse.seated_in and not purse.seated_in.table_bet,
            no.OnBreak: request.at < hold.break_until,
            no.Barred: hold.barred,
            no.WrongChannel: channels and not {request.channel, request.parent} & set(channels),
            no.OutOfChips: purse.chips < settings["min_bet"],
            no.UnderMinimum: bet < settings["min_bet"],
            no.OverMaximum: bet > settings["max_bet"],
            no.Unaffordable: bet > purse.chips,
            no.BadSeed: seed == BAD_SEED,
            **unreadable,
        }
    )
    return purse, bet, seed or str(request.interaction)


def lobby_stake(purse):
    seated_in = purse.seated_in
    return seated_in.seat_of(purse.user).bet if seated_in and not seated_in.cards else 0


def leave_lobby(books, server, user):
    purse = books.purses.get((server, user))
    if purse and lobby_stake(purse):
        purse.seated_in.unseat(purse.seated_in.seat_of(user))
        books.tally["unseated"] += 1
