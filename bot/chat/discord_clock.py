"""Discord's clock, as far as it can be told from here."""

import discord

ANSWER_SECONDS = 3
"""Discord takes a first answer for this long."""
_DRIFT = 1e-4
"""How fast a host's clock may gain, in seconds a second."""


class DiscordClock:
    """An id holds its time by Discord's clock, and an answer that is taken proves the id to be recent."""

    def __init__(self) -> None:
        self._host_ahead = 0.0
        self._learned_at: float | None = None

    def now(self) -> float:
        return self.from_host(host_time())

    def from_host(self, moment: float) -> float:
        return moment - self._host_ahead

    def learn(self, made_at: float, arrived_at: float) -> None:
        """Discord has taken the answer to an interaction. `arrived_at` is by the host's clock."""
        ahead = arrived_at - made_at
        if self._learned_at is not None and ahead - self._host_ahead <= ANSWER_SECONDS:
            # The quickest arrival is the best guide.
            ahead = min(ahead, self._host_ahead + abs(arrived_at - self._learned_at) * _DRIFT)
        self._host_ahead, self._learned_at = ahead, arrived_at


def host_time() -> float:
    return discord.utils.utcnow().timestamp()
