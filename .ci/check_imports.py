"""Imports each sample balance file with the installed command. Usage: check_imports.py SHARED_DIR"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("blackjack-bot"))
MISSING_PAGES = {"unbelievaboat-one-page-of-three.json": 2}


def imported(file, server, fields=()):
    """The status, the balances afterwards and the pages said to be missing; and the errors printed."""
    named = [word for field in fields for word in ("--field", field)]
    with tempfile.TemporaryDirectory() as folder:
        done, export = (
            subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, text=True, check=False)
            for words in (
                ["import", str(file), "--server", server, "--apply", *named],
                ["export", "balances"],
            )
        )
    warned = re.search(r"Pages missing from the file: (\d+)", done.stdout)
    return (
        done.returncode,
        sorted(export.stdout.splitlines()[1:]),
        int(warned[1]) if warned else 0,
    ), done.stderr


def needs_its_fields(file, server, balances):
    """Whether its refusal lists the fields that its README gives, and it is read once they are named."""
    readme = file.with_name("README.md").read_text(encoding="utf-8")
    fields = re.findall("`(.+?)`", re.search(rf"\| `{re.escape(file.name)}` \|(.+?)\|", readme)[1])
    unnamed, refusal = imported(file, server)
    listed = all(re.search(rf"(?m)^ {re.escape(field)} +[0-9]", refusal) for field in fields)
    return unnamed == (2, [], 0) and listed and imported(file, server, fields)[0] == (0, balances, 0)


def main(shared):
    samples = shared / "imports"
    readme = (samples / "README.md").read_text(encoding="utf-8")
    server = re.search(r"server `(\d+)`", readme)[1]
    balances = sorted(
        f"{server},{user},{chips}" for user, chips in re.findall(r"\| (\d+) \| (\d+) \|", readme)
    )
    expected = {"accept": (0, balances), "refuse": (2, []), "other-bots": (0, balances)}
    other_bots, named = (
        [file for file in shared.glob(f"{folder}/*") if file.name != "README.md"]
        for folder in ("other-bots", "named-fields")
    )
    files = sorted([*samples.glob("*/*"), *other_bots])
    wrong = [
        file.name
        for file in files
        if imported(file, server)[0] != (*expected[file.parent.name], MISSING_PAGES.get(file.name, 0))
    ]
    wrong += [file.name for file in named if not needs_its_fields(file, server, balances)]
    count = len(files) + len(named)
    print(f"imports: {count - len(wrong)} of {count} files give the right result", *wrong)
    return bool(wrong) or not (other_bots and named and balances)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
