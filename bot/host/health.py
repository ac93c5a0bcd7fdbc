"""How the bot is doing, as another process can tell from the files beside its database."""

from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

from bot.host.lock import InUse, require_idle
from bot.host.safe_files import make_file
from bot.host.timestamps import Timestamp

BEAT_SECONDS = 15
SILENCE_SECONDS = 60


class Health(Enum):
    STOPPED = auto()
    DISCONNECTED = auto()
    RUNNING = auto()


def heartbeat(database: Path) -> Timestamp:
    """When the bot was last connected to Discord. deploy/common.sh reads the file too."""
    return Timestamp(database, "heartbeat")


def health_of(database: Path, now: float) -> Health:
    try:
        require_idle(database)
    except InUse:
        silence = abs(now - (heartbeat(database).read() or 0))
        return Health.RUNNING if silence < SILENCE_SECONDS else Health.DISCONNECTED
    return Health.STOPPED


class BackupTrouble:
    """Why the last automatic backup failed. Only the bot can know: its user and its sandbox are its own."""

    def __init__(self, database: Path) -> None:
        real = database.resolve()
        self._path = real.with_name(f"{real.name}.backup-failed")

    def read(self) -> str | None:
        if not self._path.exists():
            return None
        # A full disk may have taken the file and not its text.
        return self._path.read_text(encoding="utf-8", errors="replace") or "The backup failed."

    def write(self, trouble: str | None) -> None:
        with suppress(OSError):
            if trouble:
                make_file(self._path)
                self._path.write_text(trouble, encoding="utf-8", errors="replace")
            else:
                self._path.unlink(missing_ok=True)
