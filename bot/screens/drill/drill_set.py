"""The drill as it goes: a word on the last answer, then the next question or the set's score."""

from collections.abc import Iterator

from bot.casino.coaching.charts import known_preset
from bot.casino.coaching.weak_spots import ANSWERS_TO_CLEAR
from bot.casino.drill.lessons import Lesson, Score
from bot.casino.drill.questions import CountMark, DeviationMark, Mark
from bot.casino.economy.drill_pay import PAYING_TOPIC, Offer, Unpaid
from bot.model.refusals import DRILL_ANSWERS, DRILL_PAYMENTS
from bot.model.settings import CardStyle
from bot.screens import options, steps, words
from bot.screens.coaching import strategy_chart
from bot.screens.drill import count_drill, deviation_drill, drill_hand, topic_list
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Rows, Screen, Style, Tone, button_id, dotted, lines
from bot.store.drills import SET_SIZE, Drill, Topic

_UNPAID = {
    Unpaid.ON_BREAK: later("The drill pays no chips during your break, but you're welcome to practise."),
    Unpaid.BARRED: later("The drill pays no chips while you're barred, but you're welcome to practise."),
    # Translators: {when} is a time that Discord words itself, such as "in 5 hours".
    Unpaid.JUST_BACK: later("You deleted your data today, so the drill starts paying {when}."),
    Unpaid.DAY_LIMIT: later("That's all {times} of today's payments. The drill pays again {when}."),
    Unpaid.OTHER_TOPIC: later("Out of chips? Only the topic “{topic}” pays."),
}
LESSONS = {Topic.COUNT: count_drill.LESSON, Topic.DEVIATIONS: deviation_drill.LESSON}
_LEAST_RUN = 3
_SQUARES = {"1": "🟩", "0": "🟥"}


def drill(lang: Language, lesson: Lesson) -> Screen:
    text = lines(
        _story(lang, lesson),
        _earnings(lang, lesson.offer, lesson.drill.earned) if lesson.offer else None,
    )
    return Screen(text, _buttons(lang, lesson), _tone(lesson), _small_print(lang, lesson))


def _story(lang: Language, lesson: Lesson) -> str:
    if lesson.mark is None:
        heading = lang.say("Drill: {topic}", topic=_topic(lang, lesson))
        return lines(f"## {heading}", *_opening(lang, lesson), "", _question(lang, lesson))
    return lines(
        f"## {_heading(lang, lesson, lesson.mark)}",
        lang.say("You're back in the game. Fancy a bet?") if lesson.back_in_play else None,
        *(f"> {line}" for line in _marking(lang, lesson.mark, lesson.cards)),
        "",
        _sequel(lang, lesson),
    )


def _sequel(lang: Language, lesson: Lesson) -> str:
    if lesson.put_right:
        return lang.say("**You have put them all right.** Now try them at the table!")
    return _score(lang, lesson.score) if lesson.score else _question(lang, lesson)


def _topic(lang: Language, lesson: Lesson) -> str:
    if lesson.drill.mistakes or lesson.put_right:
        return lang.say("Your mistakes")
    return topic_list.name(lang, lesson.drill.topic)


def _small_print(lang: Language, lesson: Lesson) -> str:
    if (to_go := len(lesson.drill.mistakes)) or lesson.put_right:
        return dotted(
            _topic(lang, lesson), lang.plural("{count} to go", "{count} to go", to_go) if to_go else None
        )
    now, left, preset = lesson.drill, lesson.weak_spots, known_preset(lesson.drill.preset)
    return dotted(
        topic_list.name(lang, now.topic),
        *(() if lesson.score else _progress(lang, now)),
        lang.plural("{count} weak spot left", "{count} weak spots left", left) if left else None,
        preset and options.preset_label(lang, preset),
    )


def _opening(lang: Language, lesson: Lesson) -> Iterator[str]:
    if lesson.drill.mistakes:
        yield lang.say("These are your own hands. Get each one right twice.")
    elif taught := LESSONS.get(lesson.drill.topic):
        yield from (f"- {lang.say(line)}" for line in taught)
    elif lesson.weak_spots:
        yield lang.plural(
            "Clear a weak spot with {count} right answer.",
            "Clear a weak spot with {count} right answers.",
            ANSWERS_TO_CLEAR,
        )
    elif lesson.weak_spots == 0:
        yield lang.say("You have no weak spots just now, so here's a bit of everything.")
    else:
        yield lang.say("Let's practise. You can't lose a chip here.")


def _heading(lang: Language, lesson: Lesson, mark: Mark) -> str:
    if lesson.paid:
        return lang.say("Right! Here's {chips}", chips=lang.chips(lesson.paid))
    if not mark.right:
        # Translators: a kind heading for a wrong answer.
        return lang.say("Not quite")
    marks = lesson.drill.marks
    if (run := len(marks) - len(marks.rstrip("1"))) >= _LEAST_RUN:
        # Translators: right answers, one after another.
        return lang.plural("Right! {count} in a row", "Right! {count} in a row", run)
    return lang.say("Right!")


def _marking(lang: Language, mark: Mark, style: CardStyle) -> Iterator[str]:
    if isinstance(mark, CountMark):
        return count_drill.marking(lang, mark, style)
    if isinstance(mark, DeviationMark):
        return deviation_drill.marking(lang, mark)
    return drill_hand.marking(lang, mark)


def _question(lang: Language, lesson: Lesson) -> str:
    now, mark = lesson.drill, lesson.mark
    if now.shoe:
        after_true_count = isinstance(mark, CountMark) and not mark.shoe.table
        return count_drill.question(lang, now.shoe, lesson.cards, remind=mark is None or after_true_count)
    assert lesson.spot
    if now.moves:
        return deviation_drill.question(lang, lesson, lesson.spot)
    return drill_hand.question(lang, lesson, lesson.spot)


def _progress(lang: Language, now: Drill) -> Iterator[str]:
    if now.marks:
        yield lang.say("{correct} of {answered} right", correct=now.marks.count("1"), answered=len(now.marks))
    # Translators: how many questions are left in a set of twenty.
    yield lang.plural("{count} to go", "{count} to go", SET_SIZE - len(now.marks))


def _score(lang: Language, score: Score) -> str:
    correct, half = score.marks.count("1"), SET_SIZE // 2
    squares = "".join(map(_SQUARES.__getitem__, score.marks))
    cheer = lang.say("Your best yet!") if score.record else None
    return lines(
        "## " + lang.say("You scored {correct} of {most}", correct=correct, most=SET_SIZE),
        squares[:half],
        squares[half:],
        lang.say("A perfect set!") if correct == SET_SIZE else cheer,
        lang.say("Your latest sets: {scores}", scores=topic_list.scores(lang, score.trend))
        if score.trend.sets > 1
        else None,
    )


def _earnings(lang: Language, offer: Offer, earned: int) -> str:
    if offer.unpaid:
        return lang.say(
            _UNPAID[offer.unpaid],
            times=DRILL_PAYMENTS,
            when=words.moment(offer.next_day, "R"),
            topic=topic_list.name(lang, PAYING_TOPIC),
        )
    return lang.plural(
        "{count} more right answer earns **{chips}**.",
        "{count} more right answers earn **{chips}**.",
        DRILL_ANSWERS - earned,
        chips=lang.chips(offer.pay),
    )


def _buttons(lang: Language, lesson: Lesson) -> Rows:
    now, last = lesson.drill, [topic_list.menu_button(lang)]
    if lesson.put_right:
        return [[*steps.offer(lang, steps.BET, steps.REVIEW), *last]]
    if lesson.back_in_play:
        last.append(steps.BET.button(lang, Style.GREEN))
    elif lesson.offer and lesson.offer.unpaid is Unpaid.OTHER_TOPIC:
        last.append(topic_list.topic_button(lang.say("Earn chips"), PAYING_TOPIC, Style.GREEN))
    if lesson.score:
        # Translators: a set is twenty questions of the drill.
        rows = [[Button(lang.say("Next set"), button_id(Action.NEXT_SET), Style.BLUE)]]
        if "0" in lesson.score.marks and now.topic not in LESSONS:
            rows[0].append(strategy_chart.mistakes_button(lang, now.preset))
    elif lesson.spot is None:
        rows = count_drill.buttons(lang, now)
    elif now.moves:
        rows = [deviation_drill.buttons(lang, now.number, lesson.spot)]
    else:
        rows = drill_hand.buttons(lang, now.number, lesson.spot)
        if len(last) == 1:  # a phone has no room for more beside Split and Surrender
            last = rows.pop() + last
    return [row for row in (*rows, last) if row]


def _tone(lesson: Lesson) -> Tone:
    if lesson.mark is None:
        return Tone.PLAIN
    if lesson.paid or (lesson.score and (lesson.score.record or "0" not in lesson.score.marks)):
        return Tone.GOLD
    return Tone.GOOD if lesson.mark.right else Tone.BAD
