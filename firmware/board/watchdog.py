"""The chip's watchdog, which restarts a board whose program has hung or stopped."""

from machine import mem32

WATCHDOG = 0x40010000
START, TIMEOUT, RELOAD = 0, 0x504, 0x600
RELOAD_WORD = 0x6E524635
TICKS_A_SECOND = 32768


def start_watchdog(seconds: int) -> None:
    """It counts through sleeps too, and the program cannot stop it again."""
    mem32[WATCHDOG + TIMEOUT] = seconds * TICKS_A_SECOND
    mem32[WATCHDOG + START] = 1


def feed_watchdog() -> None:
    mem32[WATCHDOG + RELOAD] = RELOAD_WORD
