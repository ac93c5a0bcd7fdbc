"""The casino on real SQLite, with a clock, entropy and shoes that a test controls."""

import itertools
from random import Random

from bot.casino import agenda
from bot.casino.admin.audit import audit
from bot.casino.contests import endings
from bot.casino.economy import bank
from bot.casino.game import load
from bot.casino.play import clocks, solo
from bot.casino.play.views import View, view_of
from bot.casino.transaction import House, Subject, writing
from bot.engine.chips import CHIP
from bot.engine.rules import Move
from bot.engine.shuffle import ShuffledShoe
from bot.model.request import Person, Request
from bot.store.timers import Work

SERVER, CHANNEL = 910_000_000_000_000_011, 920_000_000_000_000_011
NOON = 1_800_014_400
ANN, BOB, CAT, MOD = (
    Person(310_000_000_000_000_121 + n, name) for n, name in enumerate(["Ann", "Bob", "Cat", "Mod"])
)

# Shoes start: player, upcard, player, hole card.
WINS_ON_STAND = "T 9 T 8"
LOSES_ON_STAND = "T T 7 9"


class Clock:
    def __init__(self, now=NOON):
        self.now = now

    def __call__(self):
        return self.now


class Shoes:
    """Deals each new round the next stacked shoe, or else the real shuffle."""

    def __init__(self):
        self._waiting, self._dealt = [], {}

    def stack(self, ranks):
        suits = itertools.cycle("SHDC")
        self._waiting.append([card if len(card) == 2 else card + next(suits) for card in ranks.split()])

    def __call__(self, secret, seeds, decks):
        if secret not in self._dealt:
            self._dealt[secret] = (
                self._waiting.pop(0) if self._waiting else ShuffledShoe(secret, seeds, decks)
            )
        return self._dealt[secret]


def stacked_house(**options):
    return House(clock=Clock(), entropy=Random(21).randbytes, shuffle=Shoes(), **options)


class Dealt:
    """A view, with the game behind it, which only a test may look at."""

    def __init__(self, tx, view):
        self.view, self.game = view, load(tx, view.id)

    def __getattr__(self, name):
        return getattr(self.view, name)


def with_game(tx, use_case, *arguments):
    """Run a use case, and make a `Dealt` of any view in its answer."""
    answer = use_case(tx, *arguments)
    if type(answer) is tuple and isinstance(answer[0], View):
        return Dealt(tx, answer[0]), *answer[1:]
    return Dealt(tx, answer) if isinstance(answer, View) else answer


def show_all(tx):
    unseen = [each for (each,) in tx.db.execute("SELECT round FROM pending WHERE unseen NOT NULL")]
    views = [view_of(tx, load(tx, round_id)) for round_id in unseen]
    clocks.note(tx, {view.id: view.shown for view in views}, {})


class Club:
    def __init__(self, db, house=None, first_interaction=10**18):
        self.db, self.house = db, house or stacked_house()
        self.clock, self.stack = self.house.clock, getattr(self.house.shuffle, "stack", None)
        self._interactions = itertools.count(first_interaction)
        self.delivering = True
        """Whether Discord shows each change at once."""

    def request(self, person, **details):
        usual = {
            "server": SERVER,
            "channel": CHANNEL,
            "message": 1,
            "at": self.clock(),
            "manager": person == MOD,
        }
        return Request(person=person, interaction=next(self._interactions), **usual | details)

    def do(self, who, use_case, *arguments):
        """`who` is a person, or a request to use as it is."""
        return self.work(use_case, who if isinstance(who, Request) else self.request(who), *arguments)

    def work(self, use_case, *arguments):
        with writing(self.house, self.db) as tx:
            answer = with_game(tx, use_case, *arguments)
            if self.delivering:
                show_all(tx)
                for subject, number in list(tx.outdated):
                    if subject is Subject.ROLL_CALL:  # nobody has left
                        endings.pay(tx, number)
            return answer

    def play(self, person, amount, shoe, moves=""):
        self.stack(shoe)
        return self.press(person, self.do(person, solo.bet, str(amount)), moves)

    def press(self, person, view, moves):
        for move in moves.split():
            view = self.do(person, solo.play, view.game.id, view.game.step, Move(move))
        return view

    def due_rounds(self):
        return [timer.subject for timer in self.work(agenda.due) if timer.work is Work.TURN]

    def do_due_work(self):
        """Also what falls due on the way, such as the round after one that ends at the deal."""
        while due := self.work(agenda.due):
            self.work(agenda.do, due[0])

    def chips(self, person):
        return self.do(person, bank.balance).chips / CHIP

    def findings(self):
        return self.work(audit).findings


def readable(text):
    """With each mention as a reader sees it."""
    for person in (ANN, BOB, CAT, MOD):
        text = text.replace(f"<@{person.user}>", f"@{person.name}")
    return text
