"""What solo play, tables and the drill show alike: the dealer, a hand's name, the moves and the bet form."""

from collections.abc import Container

from bot.casino.play.views import View
from bot.engine.cards import ACE, Card, total, value
from bot.engine.hand import Hand, is_blackjack
from bot.engine.rules import Move
from bot.engine.shuffle import MAX_SEED
from bot.model.amounts import LONGEST
from bot.screens import art, words
from bot.screens.language import Language
from bot.screens.screen import Action, Button, Field, Form, Rows, Style, button_id

FIRST_ROW = (Move.HIT, Move.STAND, Move.DOUBLE)
STYLES = {Move.HIT: Style.BLUE, Move.STAND: Style.BLUE, Move.INSURE: Style.BLUE, Move.DECLINE: Style.BLUE}


def dealer(lang: Language, view: View) -> str:
    cards = view.dealer
    if len(cards) == 1:  # until the end, and after it if nobody was left to need a second card
        caption = dealer_shows(lang, cards[0])
        cards = art.dealer_shown(cards[0], view.rules)
    elif is_blackjack(cards):
        caption = lang.say("Dealer has blackjack")
    elif total(cards).points > 21:
        caption = lang.say("Dealer busts with {points}", points=total(cards).points)
    else:
        caption = lang.say("Dealer has {points}", points=words.points(lang, cards))
    return f"{caption}\n{art.picture(lang, cards, view.cards)}"


def dealer_shows(lang: Language, upcard: Card) -> str:
    if value(upcard) == ACE:
        return lang.say("Dealer shows an ace")
    return lang.say("Dealer shows {points}", points=value(upcard))


def holding(lang: Language, hand: Hand) -> str:
    """`soft 17`, `blackjack`, `24, bust`, `19, doubled`."""
    points = words.points(lang, hand.cards)
    if hand.blackjack:
        return lang.say_as("hand", "blackjack")
    if len(hand.cards) == 1:
        return lang.say_as("hand", "waiting")
    if hand.surrendered:
        # Translators: in this and the like, {points} is a hand's total, such as "16" or "soft 17".
        return lang.say("{points}, surrendered", points=points)
    if hand.total.points > 21:
        if hand.doubled:
            return lang.say("{points}, doubled and bust", points=points)
        return lang.say("{points}, bust", points=points)
    return lang.say("{points}, doubled", points=points) if hand.doubled else points


def move_rows(lang: Language, view: View, action: Action, open_moves: Container[Move]) -> Rows:
    """Hit, Stand and Double keep their places. Any other button is there only if it can be pressed."""
    stem = button_id(action, view.id, view.step)

    def buttons(*moves: Move) -> list[Button]:
        return [move_button(lang, move, f"{stem}:{move}", open_moves) for move in moves]

    hint = [Button(lang.say("Hint"), button_id(Action.HINT, view.id))] * view.hints
    if not view.insuring:
        others = hint + [each for each in buttons(Move.SURRENDER, Move.SPLIT) if each.live]
        return [row for row in (buttons(*FIRST_ROW), others) if row]
    insure, decline = buttons(Move.INSURE, Move.DECLINE)
    if not view.shared:
        insure = insure._replace(
            label=lang.say("Insure for {amount}", amount=lang.amount(view.seats[0].bet // 2))
        )
    answers = [each for each in (insure, decline) if each.live]
    return [row for row in (buttons(*FIRST_ROW), answers, hint) if row]


def move_button(lang: Language, move: Move, custom_id: str, open_moves: Container[Move]) -> Button:
    live = move in open_moves
    return Button(
        words.move_name(lang, move), custom_id, STYLES.get(move, Style.GREY) if live else Style.GREY, live
    )


def verify_button(lang: Language, view: View) -> Button:
    return Button(lang.say("Verify"), button_id(Action.VERIFY, view.id))


def bet_form(lang: Language, title: str, form_id: str) -> Form:
    amount = Field(
        "amount", lang.say("Your bet"), LONGEST, placeholder=lang.say("50, 1.5k, 25%, half or all")
    )
    about_seed = lang.say("If you like, any text of your own to mix into the shuffle.")
    return Form(
        title, form_id, (amount, Field("seed", lang.say("Seed"), MAX_SEED, False, description=about_seed))
    )
