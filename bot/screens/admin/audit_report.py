"""The audit's report, as plain text. Only the host reads it, so it is always in English."""

from bot.casino.admin.audit import Altered, Audit, Damage, FalseRecord, Finding, MissingRows, Stuck
from bot.engine.chips import decimal
from bot.screens.language import ENGLISH
from bot.screens.play import discrepancies
from bot.screens.screen import lines
from bot.screens.words import counted
from bot.store.audit_queries import StrayRow, WrongBalance, WrongEntry, WrongGift, WrongRound
from bot.store.encoding import round_name
from bot.store.records import DamagedRound


def report(audit: Audit) -> str:
    unlisted = audit.wrong - len(audit.findings)
    return lines(
        f"{counted(audit.wallets, 'wallet')} with {ENGLISH.chips(audit.chips)}",
        f"{counted(audit.ledger_rows, 'ledger row')} and {counted(audit.rounds, 'finished round')}",
        f"{counted(audit.open_seats, 'open seat')} with {ENGLISH.chips(audit.open_stakes)} staked",
        _contests(audit) if audit.tournaments or audit.duels else None,
        *(f"WRONG: {_describe(finding)}" for finding in audit.findings),
        f"... and {unlisted:,} more" if unlisted else None,
        f"The books are wrong: {counted(audit.wrong, 'problem')}." if audit.wrong else "The books balance.",
    )


def _contests(audit: Audit) -> str:
    counts = {"open tournament": audit.tournaments, "open duel": audit.duels}
    contests = " and ".join(counted(number, noun) for noun, number in counts.items() if number)
    pools, stacks = ENGLISH.chips(audit.pools), ENGLISH.amount(audit.stacks)
    return f"{contests} with {pools} in pools and {stacks} in stacks"


def _describe(finding: Finding) -> str:
    match finding:
        case Damage(detail):
            return f"the file is damaged: {detail}"
        case Altered(name):
            return f"{name} is missing from the schema, or altered"
        case StrayRow(row, wallet, kind):
            return f"ledger row {row}, a {kind!r} for wallet {wallet}, belongs to nothing that happened"
        case MissingRows(rows):
            return f"{counted(rows, 'row')} removed from the ledger"
        case WrongBalance(wallet, server, user, balance, ledger):
            owner = f"user {user or '(deleted)'} in server {server}"
            return (
                f"wallet {wallet} ({owner}) holds {decimal(balance)}, but its ledger gives {decimal(ledger)}"
            )
        case WrongRound(round_id, wallet, excess):
            return f"round {round_name(round_id)}: the ledger of wallet {wallet} is off by {decimal(excess)}"
        case WrongGift(memo, excess):
            return f"gift {memo}: what was given and what was received differ by {decimal(excess)}"
        case WrongEntry(wallet, excess):
            return f"the buy-ins and prizes of wallet {wallet} are off by {decimal(excess)}"
        case FalseRecord(name, wrong):
            return f"round {name}: {discrepancies.describe(ENGLISH, wrong)}"
        case DamagedRound(round_id):
            return f"round {round_name(round_id)} cannot be read as a round"
        case Stuck(round_id):
            return f"round {round_name(round_id)} is open, but has no deadline"
