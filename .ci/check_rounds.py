"""Run the installed `blackjack-bot verify` on records from a second implementation of the rules.

Usage: check_rounds.py SHARED_DIR
"""

import json
import subprocess
import sys
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("blackjack-bot")), "verify"]


def verify(file: str, given: str = "") -> tuple[int, str]:
    done = subprocess.run([*COMMAND, file], input=given, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


def check(valid: Path, forged: Path) -> list[str]:
    rounds, forgeries = len(valid.read_text().splitlines()), forged.read_text().splitlines()
    failures = [] if forgeries else [f"{forged} is empty"]
    status, said = verify(str(valid))
    if status != 0 or f"All {rounds:,} rounds" not in said:
        failures.append(f"{valid} exited {status}: {said}")
    for number, line in enumerate(forgeries, 1):
        status, said = verify("-", line)
        if status != 1 or f"Round {json.loads(line)['id']} is false" not in said:
            failures.append(f"{forged}, line {number}, exited {status}: {said}")
    print(f"{valid.name} and {forged.name}: {rounds} true, {len(forgeries)} forged, {len(failures)} faults")
    return failures


def main(shared: str) -> None:
    rounds = Path(shared, "rounds")
    failures = [
        *check(rounds / "valid.jsonl", rounds / "forged.jsonl"),
        *check(rounds / "valid-2.jsonl", rounds / "forged-2.jsonl"),
    ]
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
