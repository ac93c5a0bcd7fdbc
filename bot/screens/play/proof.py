"""The verdict on one round, and the evidence for it."""

import json

from bot.casino.play.proofs import Proof
from bot.screens import art, words
from bot.screens.language import Language
from bot.screens.play import discrepancies
from bot.screens.screen import LONGEST_TEXT, File, Screen, Tone, lines

_FAULTS_SHOWN = 3


def proof(lang: Language, shown: Proof, *, attach: bool) -> Screen:
    record = shown.record
    verdict, evidence = _verdict(lang, shown), _evidence(lang, shown)
    offline = lang.say("I could not attach the round's record. I may need the Attach Files permission here.")
    if attach:
        # Translators: "blackjack-bot verify" is a command, and stays as it is.
        offline = lang.say("Check the attached record yourself with: blackjack-bot verify FILE")
    closing = lines(
        "",
        lang.say("This table's next deal is sealed with `{commitment}`.", commitment=shown.table_commitment)
        if shown.table_commitment
        else None,
        lang.say("Your next solo deal is already sealed, with this commitment:"),
        f"`{shown.next_commitment}`",
    )
    text = lines(verdict, "", _cards(lang, shown), "", evidence, closing)
    if len(text) > LONGEST_TEXT:
        text = lines(verdict, "", evidence, closing)
    file = File(f"round-{record.id}.json", json.dumps(record.as_json()).encode() + b"\n") if attach else None
    return Screen(text, tone=Tone.BAD if shown.wrong else Tone.GOOD, file=file, footer=offline)


def _verdict(lang: Language, shown: Proof) -> str:
    if shown.wrong:
        faults = (discrepancies.describe(lang, each) for each in shown.wrong[:_FAULTS_SHOWN])
        return lines(
            "## ❌ " + lang.say("This round does not check out"),
            lang.say("Please tell the bot's host."),
            *(f"- {words.literal(fault)}" for fault in faults),
        )
    return lines(
        "## ✅ " + lang.say("Fair deal"),
        lang.say("I dealt this round again from its secret, and got the same cards and payouts."),
        lang.say(
            "That is proof only if the commitment below is the one that you saw before you bet,"
            " and any seed that you typed is there."
        ),
    )


def _cards(lang: Language, shown: Proof) -> str:
    record, style = shown.record, shown.cards
    seats = (
        lang.say(
            "{name}: {cards}",
            name=words.named(lang, name),
            cards=" / ".join(art.inline(lang, hand, style) for hand in seat.hands),
        )
        for name, seat in zip(shown.names, record.seats, strict=True)
    )
    return lines(
        *seats,
        lang.say("**Dealer**: {cards}", cards=art.inline(lang, record.dealer, style)),
        lang.say("The shoe, dealt again: {cards}", cards=art.inline(lang, shown.shoe, style)),
    )


def _evidence(lang: Language, shown: Proof) -> str:
    record = shown.record
    seeds = (
        lang.say("Seed of {name}: {seed}", name=words.named(lang, name), seed=_verbatim(seat.seed))
        for name, seat in zip(shown.names, record.seats, strict=True)
    )
    facts = (
        lang.say("Round: `{round}`", round=record.id),
        lang.say("Commitment: `{commitment}`", commitment=record.commitment),
        lang.say("Secret: `{secret}`", secret=record.secret.hex()),
        *seeds,
    )
    return lines(*facts)


def _verbatim(seed: str) -> str:
    """As code, where every space and sign survives to be copied. Code cannot hold a backtick."""
    return words.literal(seed) if "`" in seed else f"`{seed}`"
