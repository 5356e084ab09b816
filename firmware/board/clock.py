"""The board's clock turns negative after 2**30 ms, which a holiday on a charger would reach."""

from microbit import reset, running_time

LONGEST_RUN_MS = 1_000_000_000


def restart_before_clock_wraps() -> None:
    """Nothing is lost: the gestures are saved, and the server keeps the claim."""
    if running_time() > LONGEST_RUN_MS:
        reset()
