"""The umpire of a turn with the computer in it. It is given the boards, and never the prompt."""

from collections.abc import Callable, Sequence

from game_rules.games.air_art.actions import ComputerGuess
from game_rules.games.air_art.computer_words import computer_words
from game_rules.games.air_art.visible_ink import visible_lines
from game_rules.ink.canvas import Canvas
from game_rules.sketches.guesser import SURE_FROM, Guesser

LOOK_EVERY_MS = 1_200


class ComputerUmpire:
    def __init__(
        self, open_canvases: Callable[[], Sequence[Canvas]], guesser: Guesser, language: str
    ) -> None:
        self.due_ms: int | None = LOOK_EVERY_MS
        self._open_canvases = open_canvases
        self._guesser = guesser
        self._translations = computer_words(language)
        self._looks = 0
        self._seen_bytes: dict[int, int] = {}
        self._said: set[tuple[int, str]] = set()

    def call(self, now: int) -> ComputerGuess | None:
        """One board at a time, so that a race's eight never hold up the ink together."""
        canvases = self._open_canvases()
        self.due_ms = now + LOOK_EVERY_MS // max(len(canvases), 1)
        if not canvases:
            return None
        self._looks += 1
        canvas = canvases[self._looks % len(canvases)]
        if self._seen_bytes.get(canvas.number) == (size := sum(map(len, canvas.strokes))):
            return None
        self._seen_bytes[canvas.number] = size
        for word, probability in self._guesser.guess(visible_lines(canvas))[:1]:
            if probability >= SURE_FROM and (canvas.number, word) not in self._said:
                self._said.add((canvas.number, word))
                said = self._translations.get(word, word)
                return ComputerGuess(board=canvas.number, word=said, probability=probability)
        return None
