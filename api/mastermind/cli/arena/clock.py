"""The time that a program takes over a guess, without the time that it waits for a core."""

from time import monotonic

from mastermind.cli.arena.family import Family

LONGEST_TICK_SECONDS = 0.25
TICKS = 10
PATIENCE = 20  # however busy the machine, a guess is given up after this many times its timeout


class GuessClock:
    """While a program computes, it is charged its processor time; otherwise, the time that passes.

    So a busy machine slows a run down, but does not turn thinking into a timeout.
    """

    def __init__(self, family: Family, timeout: float) -> None:
        self.tick = min(timeout / TICKS, LONGEST_TICK_SECONDS)
        self._family, self._left = family, timeout
        self._read_at = monotonic()
        self._deadline = self._read_at + PATIENCE * timeout
        self._used: float | None = None  # first read after a tick, which most guesses never reach

    def has_run_out(self) -> bool:
        """Charge the time since the last reading. It may be asked at any rate."""
        now = monotonic()
        if (passed := now - self._read_at) < self.tick:
            return False
        used, is_ready = self._family.usage()
        computed = 0.0 if self._used is None else max(0.0, used - self._used)
        # A program that only wakes up now and then is waiting, though it uses a little time.
        is_computing = is_ready or computed > passed / PATIENCE
        # If the arena itself was held up, it did not see what the program did meanwhile.
        self._left -= min(computed, passed) if is_computing else min(passed, 2 * self.tick)
        self._read_at, self._used = now, used
        return self._left <= 0 or now >= self._deadline
