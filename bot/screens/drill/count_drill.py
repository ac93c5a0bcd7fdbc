"""The drill's counting topic: a round to count, or a true count to work out."""

from collections.abc import Iterator, Sequence

from bot.casino.drill import counting
from bot.casino.drill.questions import COUNTS_OFFERED, CountMark
from bot.coach.indices import hi_lo
from bot.engine.cards import Card
from bot.model.settings import CardStyle
from bot.screens import art
from bot.screens.language import Language, later
from bot.screens.screen import Action, Button, Style, button_id, dotted, lines
from bot.store.drills import CountedShoe, Drill

LESSON = (
    later("Count **+1** for 2 to 6, **0** for 7 to 9, and **−1** for tens, face cards and aces."),
    # Translators: "running count" and "true count" are card counters' terms; use those of your language.
    later("The **running count** is the sum since the shuffle. A high one favours you."),
    later("The **true count** is the running count divided by the decks left."),
)
_IN_A_ROW = 4


def signed(lang: Language, count: float, decimals: int = 0) -> str:
    """`+3`, `0`, `−1.5`."""
    shown = round(count, decimals) or 0
    return "+" * (shown > 0) + lang.number(shown, decimals)


def question(lang: Language, shoe: CountedShoe, style: CardStyle, *, remind: bool) -> str:
    """`remind` gives the count so far, for a player who cannot be expected to have it in mind."""
    so_far = signed(lang, counting.running_count(shoe.earlier))
    if not shoe.table:
        return lines(
            lang.say("Running count: **{count}**", count=so_far),
            lang.say("Decks left: **{decks}**", decks=_decks_left(lang, shoe)),
            lang.say("What's the **true count**?"),
        )
    fresh = lang.plural(
        "A fresh shoe of {count} deck. Start from **0**.",
        "A fresh shoe of {count} decks. Start from **0**.",
        shoe.decks,
    )
    reminder = lang.say("The running count so far is **{count}**.", count=so_far) if remind else None
    dealer, *hands = shoe.table
    return lines(
        reminder if shoe.earlier else fresh,
        lang.say("Dealer"),
        art.picture(lang, dealer, style),
        lang.say("Players"),
        *_rows(lang, hands, style),
        lang.say("What's the **running count** now?"),
    )


def marking(lang: Language, mark: CountMark, style: CardStyle) -> Iterator[str]:
    """A right running count is not repeated, as keeping it in mind is the skill."""
    shoe, now = mark.shoe, signed(lang, counting.running_count(mark.shoe.seen))
    if not shoe.table:
        # Translators: for example, "+8 ÷ 2.5 is a true count of +3.2."
        yield lang.say(
            "{count} ÷ {decks} is a true count of {true_count}.",
            count=now,
            decks=_decks_left(lang, shoe),
            true_count=signed(lang, exact := counting.true_count(shoe), 0 if exact.is_integer() else 1),
        )
    elif not mark.right:
        for hand in shoe.table:
            yield dotted(
                *(f"{art.inline(lang, [card], style)}\u00a0{signed(lang, hi_lo(card))}" for card in hand)
            )
        tags = [hi_lo(card) for hand in shoe.table for card in hand]
        # Translators: {low} and {high} are numbers of cards; the other two are counts such as +3.
        yield lang.say(
            "Low cards: {low}. High cards: {high}. The count was {before}, and is now **{after}**.",
            low=tags.count(1),
            high=tags.count(-1),
            before=signed(lang, counting.running_count(shoe.earlier)),
            after=now,
        )


def buttons(lang: Language, drill: Drill) -> list[list[Button]]:
    counts = [
        Button(signed(lang, count), button_id(Action.DRILL_COUNT, drill.number, count), Style.BLUE)
        for count in range(drill.lowest, drill.lowest + COUNTS_OFFERED)
    ]
    return [counts[at : at + _IN_A_ROW] for at in range(0, len(counts), _IN_A_ROW)]


def _decks_left(lang: Language, shoe: CountedShoe) -> str:
    decks = counting.decks_left(shoe)
    return lang.number(decks, 0 if decks.is_integer() else 1)


def _rows(lang: Language, hands: Sequence[Sequence[Card]], style: CardStyle) -> Iterator[str]:
    rows: list[list[Sequence[Card]]] = []
    for hand in hands:
        if rows and art.fit_in_a_row([*rows[-1], hand]):
            rows[-1].append(hand)
        else:
            rows.append([hand])
    for row in rows:
        yield art.side_by_side(lang, row, style) if len(row) > 1 else art.picture(lang, row[0], style)
