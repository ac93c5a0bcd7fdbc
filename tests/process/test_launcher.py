"""The launcher lets a program reach its own imitation of Discord, and no other port."""

from tests.loopback.process import BotProcess
from tests.loopback.server import Discord

KNOCK = """
import socket, sys
for port in sys.argv[1:]:
    with socket.socket() as knocking:
        try:
            knocking.connect(("127.0.0.1", int(port)))
            print("reached")
        except PermissionError:
            print("refused")
"""


async def test_any_other_address_is_refused(discord, tmp_path):
    script = tmp_path / "knock.py"
    script.write_text(KNOCK)

    async with (
        Discord() as other,
        BotProcess(discord, tmp_path, (script, str(discord.port), str(other.port))) as program,
    ):
        await program.spawn()
        assert await program.status() == 0

    assert program.log.split()[-2:] == ["reached", "refused"]
