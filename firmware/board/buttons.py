"""Turns the two buttons into presses of A, B or both."""

from microbit import button_a, button_b

A, B, BOTH, LONG_A = 1, 2, 3, 4
SPENT = 4
LONG_PRESS_MS = 1500


class Buttons:
    def __init__(self) -> None:
        self.held = self.chord = self.pressed_ms = 0

    def spend(self) -> None:
        """A press that is under way will count for nothing."""
        self.chord |= SPENT

    def poll(self, now_ms: int) -> int:
        """A press counts when the last finger lifts: until then it might become both."""
        was_held, self.held = self.held, button_a.is_pressed() * A + button_b.is_pressed() * B
        if self.held and not was_held:
            self.chord, self.pressed_ms = 0, now_ms
        self.chord |= self.held
        if self.chord == A and self.held and now_ms - self.pressed_ms > LONG_PRESS_MS:
            self.spend()
            return LONG_A
        return self.chord if was_held and not self.held and self.chord < SPENT else 0
