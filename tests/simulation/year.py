"""A server's calendar over a year, with quiet spells, breaks and times when the bot is away.

What each post should say is worked out here from a plain list of what was played.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from bot.casino import agenda
from bot.casino.admin import moderation, scheduling
from bot.casino.admin.scheduling import Choices
from bot.casino.contests import crowning, entry, heats, series, stages
from bot.casino.play import solo
from bot.casino.players import breaks
from bot.model.periods import date_of
from bot.model.refusals import Refusal
from bot.screens.language import ENGLISH
from bot.screens.players import morning_post
from bot.store import timers, tournaments
from bot.store.crowns import RoleStep
from bot.store.tournaments import Stage
from tests.casino.test_puzzle import play
from tests.simulation.crowd import PEOPLE
from tests.simulation.drawing import check_limits
from tests.simulation.model.verdicts import same
from tests.support.club import CHANNEL, MOD, SERVER
from tests.support.mornings import send_post

_MEMBERS, _ONE_DAY = PEOPLE[:5], timedelta(1)


def simulate_year(club, seed, zone):
    """How often each kind of thing happened. The club needs the coach's table."""
    year = _Year(club, Random(seed), ZoneInfo(zone))
    for number in range(366):
        day = date(2027, 1, 15) + timedelta(number)
        try:
            year.live(day)
        except AssertionError as error:
            raise AssertionError(f"Seed {seed} failed on {day} in {zone}: {error}") from error
    return year.tally


class _Year:
    def __init__(self, club, random, zone):
        self.club, self.random, self.zone, self.tally = club, random, zone, Counter()
        self.rounds, self.solved, self.contests = defaultdict(list), defaultdict(dict), set()
        self.breaks, self.posted, self.stages, self.holders = {}, [], {}, set()
        self.back_at = self.quiet_days = 0
        self.last_morning = date(2027, 1, 14)
        club.clock.now = self._at(self.last_morning, 22)
        for person in _MEMBERS:
            club.do(MOD, moderation.grant, person, "1m")
        club.do(MOD, scheduling.choose, Choices(zone.key, CHANNEL, role=7))
        self.posted.append(date_of(send_post(club).day))
        terms = {"minutes": 1, "hands": 1, "final_hands": 1}
        club.do(MOD, series.begin, terms, "Friday 20:00", series.Repeat.WEEKLY)

    def live(self, day):
        self.quiet_days = (
            self.random.choice([1, 2, 25]) if self._chance(0.04) else max(self.quiet_days - 1, 0)
        )
        for hour in (0, 8, 9, 19, 20, 23):
            if not self._pass_time(self._at(day, hour)):
                continue
            if hour >= 9 and self.last_morning != day:
                self._check_morning(day)
            if not self.quiet_days:
                self._play(day)
            if self._chance(0.2 if (day.weekday(), hour) == (4, 19) else 0.02):
                self.back_at = self.club.clock.now + self.random.choice([60, 4200, 7200, 3 * 86_400])

    def _pass_time(self, until):
        """False if the bot is away then."""
        club = self.club
        if self.back_at > until:
            return False
        if self.back_at:
            club.clock.now, self.back_at = self.back_at, 0
            club.work(agenda.reopen)
            self.tally["restart"] += 1
            self._paint()
        while due := timers.due(club.db, until):
            club.clock.now = max(club.clock.now, due[0].due)
            club.work(agenda.do, due[0])
            self._paint()
        club.clock.now = until
        return True

    def _paint(self):
        club, now = self.club, datetime.fromtimestamp(self.club.clock.now, self.zone)
        while step := club.work(crowning.next_step, SERVER):
            giving = step[0].step is RoleStep.GIVE
            (self.holders.add if giving else self.holders.discard)(step[0].user)
            club.work(crowning.confirmed, step[0], giving)
        for each in tournaments.unannounced(club.db):
            if self.stages.get(each.id) is not each.stage:
                self.stages[each.id] = each.stage
                club.work(stages.board_shown, each.id, each.stage, 1)
                self._check_stage(each, now)
        if told := send_post(club):
            same("a post came before nine", now.hour < 9, False)
            same("the post's date", date_of(told.day), now.date())
            same("a second post", now.date() in self.posted, False)
            self._check_news(told, now.date())
            self.posted.append(now.date())

    def _play(self, day):
        club, person = self.club, self.random.choice(_MEMBERS)
        club.do(MOD, series.resume)
        with suppress(Refusal):
            private = self._chance(0.2)
            view = self._stand(
                person, club.do(person, solo.bet, str(self.random.randint(1, 999)), None, private)
            )
            club.work(solo.note_seen, view.id)
            self.rounds[day].append((person.user, view.game.round.net(0), private))
        if person.user not in self.solved[day] and self._chance(0.3):
            marks = self.random.choice(["11111", "11011", "00100"])
            self.solved[day][person.user] = play(club, person, marks).score
        if self._chance(0.01):
            ticket, _ = club.do(person, breaks.ask, breaks.Length.WEEK)
            self.breaks[person.user] = club.do(person, breaks.start, ticket, breaks.Length.WEEK)
        if found := tournaments.open_in(club.db, SERVER):
            for each in self.random.sample(_MEMBERS, 2):
                with suppress(Refusal):
                    club.do(each, entry.enter, found.id)
                    self._stand(each, club.do(each, heats.bet, found.id, 0, "50"))

    def _stand(self, person, view):
        while not getattr(view, "finished", True):
            view = self.club.press(
                person, view, "decline" if "decline" in view.seats[0].affordable else "stand"
            )
        return view

    def _check_stage(self, tournament, now):
        self.tally["missed" if tournament.missed else tournament.stage.value] += 1
        entrants = tournaments.entrants(self.club.db, tournament.id)
        if tournament.stage is Stage.HEATS:
            same(
                "a start on Friday from 20:00 to 20:31",
                (now.weekday(), now.hour, now.minute <= 31),
                (4, 20, True),
            )
        if tournament.ended_at and any(each.hands for each in entrants):
            self.contests.add(now.date())
        if tournament.stage is Stage.OVER:
            same("the role's holders", self.holders, {each.user for each in entrants if each.place == 1})
        self.tally["paused"] += self.club.do(MOD, scheduling.overview).series.paused

    def _check_morning(self, day):
        since = [self.last_morning + timedelta(each) for each in range((day - self.last_morning).days)]
        played = any(self.rounds[each] or self.solved[each] or each in self.contests for each in since)
        same("whether there was a post", self.posted[-1] == day, played)
        self.tally["post" if played else "quiet morning"] += 1
        self.last_morning = day

    def _check_news(self, told, day):
        check_limits(morning_post.post(ENGLISH, told, True))
        resting = {user for user, until in self.breaks.items() if until > self.club.clock.now}
        same("named on a break", told.users & resting, set())
        self.tally["post during a break"] += bool(resting)
        wins = [net for user, net, private in self.rounds[day - _ONE_DAY] if not (private or user in resting)]
        same("the best win", told.win.net if told.win else 0, max([0, *wins]))
        same("the solvers", told.solvers, len(self.solved[day - _ONE_DAY]))
        same(
            "the streak",
            told.streak,
            next(back for back in range(400) if not self.solved[day - timedelta(back + 1)]),
        )

        monday, first = day - timedelta(day.weekday()), day.replace(day=1)
        seasons = [(True, monday - timedelta(7), monday), (False, (first - _ONE_DAY).replace(day=1), first)]
        for is_week, start, stop in seasons:
            days = [start + timedelta(each) for each in range((stop - start).days)] * (self.posted[-1] < stop)
            won, right = Counter(), Counter()
            for each in days:
                right.update(self.solved[each])
                for user, net, _ in self.rounds[each]:
                    won[user] += net
            best = next((each for each in told.seasons if each.season.is_week == is_week), None)
            same("the best winnings", _score(best and best.winnings), _best(won, resting))
            same("the best at the puzzle", _score(best and best.puzzle), _best(right, resting))
            self.tally["week honoured" if is_week else "month honoured"] += bool(best)

    def _at(self, day, hour):
        return datetime.combine(day, time(hour), self.zone).timestamp()

    def _chance(self, share):
        return self.random.random() < share


def _score(honour):
    return honour.score if honour else 0


def _best(scores, resting):
    most = max([0, *scores.values()])
    return most if {user for user in scores if scores[user] == most} - resting else 0
