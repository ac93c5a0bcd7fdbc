"""Imports each sample balance file with the installed command. Usage: check_imports.py SHARED_DIR"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("blackjack-bot"))
MISSING_PAGES = {"unbelievaboat-one-page-of-three.json": 2}


def imported(file, server):
    """The status of the import, the balances after it, and how many pages it said were missing."""
    with tempfile.TemporaryDirectory() as folder:
        done, export = (
            subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, text=True, check=False)
            for words in (["import", str(file), "--server", server, "--apply"], ["export", "balances"])
        )
    warned = re.search(r"Pages missing from the file: (\d+)", done.stdout)
    return done.returncode, sorted(export.stdout.splitlines()[1:]), int(warned[1]) if warned else 0


def main(shared):
    samples = shared / "imports"
    readme = (samples / "README.md").read_text(encoding="utf-8")
    server = re.search(r"server `(\d+)`", readme)[1]
    balances = sorted(
        f"{server},{user},{chips}" for user, chips in re.findall(r"\| (\d+) \| (\d+) \|", readme)
    )
    expected = {"accept": (0, balances), "refuse": (2, []), "other-bots": (0, balances)}
    other_bots = [file for file in shared.glob("other-bots/*") if file.name != "README.md"]
    files = sorted([*samples.glob("*/*"), *other_bots])
    wrong = [
        file.name
        for file in files
        if imported(file, server) != (*expected[file.parent.name], MISSING_PAGES.get(file.name, 0))
    ]
    print(f"imports: {len(files) - len(wrong)} of {len(files)} files give the right result", *wrong)
    return bool(wrong) or not other_bots or not balances


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
