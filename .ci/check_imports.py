"""Imports each sample balance file with the installed command. Usage: check_imports.py SHARED_DIR"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("blackjack-bot"))


def imported(file, server):
    """The status of the import, and the balances after it."""
    with tempfile.TemporaryDirectory() as folder:
        done, export = (
            subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, text=True, check=False)
            for words in (["import", str(file), "--server", server, "--apply"], ["export", "balances"])
        )
    return done.returncode, sorted(export.stdout.splitlines()[1:])


def main(samples):
    readme = (samples / "README.md").read_text(encoding="utf-8")
    server = re.search(r"server `(\d+)`", readme)[1]
    balances = sorted(
        f"{server},{user},{chips}" for user, chips in re.findall(r"\| (\d+) \| (\d+) \|", readme)
    )
    expected = {"accept": (0, balances), "refuse": (2, [])}
    files = sorted(samples.glob("*/*"))
    wrong = [file.name for file in files if imported(file, server) != expected[file.parent.name]]
    print(f"imports: {len(files) - len(wrong)} of {len(files)} files give the right result", *wrong)
    return bool(wrong) or not files or not balances


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve() / "imports"))
