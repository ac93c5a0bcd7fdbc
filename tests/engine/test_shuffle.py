import hmac
import random
from collections import Counter

import pytest

from bot.engine.cards import DECK
from bot.engine.rules import DECKS
from bot.engine.shuffle import ShuffledShoe, is_seed

SHUFFLES = 3000


def top(shoe, count):
    return [shoe[position] for position in range(count)]


def unevenness(shuffle):
    """Chi-squared of cards over positions, in standard deviations from what a fair shuffle gives."""
    secrets, size = random.Random(21), len(DECK)
    seen = Counter()
    for _ in range(SHUFFLES):
        seen.update(enumerate(top(shuffle(secrets.randbytes(32), ["seed"], 1), size)))
    expected = SHUFFLES / size
    squares = sum((seen[at, card] - expected) ** 2 / expected for at in range(size) for card in DECK)
    # A shuffle fills each row and column exactly once, which widens the sum by size / (size - 1).
    freedom = (size - 1) ** 2
    return (squares * (size - 1) / size - freedom) / (2 * freedom) ** 0.5


def swapping_with(partner):
    def shuffle(secret, seeds, decks):
        cards = list(DECK * decks)
        for i in range(len(cards) - 1):
            j = partner(i, len(cards), int.from_bytes(hmac.digest(secret, b"%d" % i, "sha256")))
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    return shuffle


def test_cards_fall_evenly_over_positions():
    assert abs(unevenness(ShuffledShoe)) < 4


@pytest.mark.parametrize(
    "partner",
    [lambda i, n, draw: draw % n, lambda i, n, draw: i + 1 + draw % (n - i - 1)],
    ids=["any position", "never itself"],
)
def test_the_same_measure_catches_a_biased_shuffle(partner):
    assert unevenness(swapping_with(partner)) > 4


def test_the_published_example():
    assert " ".join(top(ShuffledShoe(bytes(32), ["lucky 7"], 6), 8)) == "5H AS TD 8C 8H 8C 9H 8S"


@pytest.mark.parametrize("decks", DECKS)
def test_a_shoe_holds_each_card_once_for_each_deck(decks):
    shoe = ShuffledShoe(bytes(32), ["a"], decks)
    assert Counter(top(shoe, 52 * decks)) == dict.fromkeys(DECK, decks)
    with pytest.raises(IndexError):
        shoe[52 * decks]


def test_looking_ahead_changes_no_card():
    peeked = ShuffledShoe(bytes(32), ["a"], 2)
    peeked[40]
    assert top(peeked, 50) == top(ShuffledShoe(bytes(32), ["a"], 2), 50)


def test_every_seed_and_their_order_count():
    tables = (["a", "b"], ["b", "a"], ["ab"], ["a", "c"])
    assert len({tuple(top(ShuffledShoe(bytes(32), seeds, 6), 10)) for seeds in tables}) == len(tables)


def test_seeds_are_short_printable_ascii():
    assert all(map(is_seed, [" ", "lucky 7", "x" * 64]))
    assert not any(map(is_seed, ["", "a\nb", "é", "x" * 65]))
