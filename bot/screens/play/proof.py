"""The evidence for one round."""

import json

from bot.casino.play.proofs import Proof
from bot.screens import art, words
from bot.screens.language import ENGLISH
from bot.screens.play import discrepancies
from bot.screens.screen import File, Screen, Tone, lines

_LONGEST_TEXT = 4096
_FAULTS_SHOWN = 3


def proof(shown: Proof, *, attach: bool) -> Screen:
    record = shown.record
    verdict = (
        "**Fair**, if the commitment below is the one shown before the bet, and any seed that you typed is"
        " there. The secret and seeds give exactly these cards and payouts."
    )
    if shown.wrong:
        faults = (f"- {words.literal(discrepancies.describe(each))}" for each in shown.wrong[:_FAULTS_SHOWN])
        verdict = lines("**This round does not check out.** Tell the bot's host.", *faults)
    seeds = [
        f"{words.named(ENGLISH, name)}: {_verbatim(seat.seed)}"
        for name, seat in zip(shown.names, record.seats, strict=True)
    ]
    head = lines(
        f"Round `{record.id}`",
        verdict,
        "",
        f"Commitment\n`{record.commitment}`",
        f"Secret\n`{record.secret.hex()}`",
        "Seeds" if len(seeds) > 1 else "Seed",
        *seeds,
    )
    tail = f"Your next solo round's commitment\n`{shown.next_commitment}`"
    text = lines(head, "", _cards(shown), "", tail)
    return Screen(
        text=text if len(text) <= _LONGEST_TEXT else lines(head, "", tail),
        tone=Tone.BAD if shown.wrong else Tone.GOOD,
        footer="Check the file offline with: blackjack-bot verify FILE"
        if attach
        else "With the Attach Files permission I would add the record as a file.",
        file=File(f"round-{record.id}.json", json.dumps(record.as_json()).encode() + b"\n")
        if attach
        else None,
    )


def _cards(shown: Proof) -> str:
    record, letters = shown.record, shown.cards
    return lines(
        f"The shoe, recomputed\n{art.inline(ENGLISH, shown.shoe, letters)}",
        "As dealt",
        *(
            f"{words.named(ENGLISH, name)} {' / '.join(art.inline(ENGLISH, hand, letters) for hand in seat.hands)}"
            for name, seat in zip(shown.names, record.seats, strict=True)
        ),
        f"Dealer {art.inline(ENGLISH, record.dealer, letters)}",
    )


def _verbatim(seed: str) -> str:
    """As code, where every space and sign survives to be copied. Code cannot hold a backtick."""
    return words.literal(seed) if "`" in seed else f"`{seed}`"
