import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po


@pytest.fixture(scope="session")
def template(tmp_path_factory):
    """The English texts, as `make messages` finds them in the source now."""
    path = tmp_path_factory.mktemp("template") / "messages.pot"
    command = ["make", "-s", "-o", ".venv/installed-dev", "template", f"TEMPLATE={path}"]
    subprocess.run(command, cwd=Path(__file__).parents[2], check=True)
    with path.open("rb") as file:
        return read_po(file)
