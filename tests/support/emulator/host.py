"""The server's end of the protocol, wired straight to emulated boards in simulated time."""

from firmware.radio_link.lines import LineSplitter
from firmware.radio_link.radio import Radio


class Host:
    def __init__(self, bench, **cables):
        """Each keyword names a pipe, and gives the board on the end of it."""
        self.link = Radio(bytes(range(32)))
        self.events = []
        self._bench = bench
        self._cables = {pipe: (board, LineSplitter()) for pipe, board in cables.items()}
        for pipe, board in cables.items():
            board.read()
            self.link.open(pipe, self.now_ms)
        bench.after_each_step.append(self._exchange)

    @property
    def now_ms(self):
        return self._bench.seconds * 1000

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def claim(self, board, **options):
        """By the pattern on its lights. Returns its id once it has answered."""
        assert self._bench.run(10, board.is_ready)
        self._bench.run(0.1)
        pattern = board.pattern()
        assert self._bench.run(5, lambda: self.link.showing(pattern))
        (board_id,) = self.link.showing(pattern)
        self.link.claim(board_id, self.now_ms, **options)
        assert self._bench.run(5, lambda: self.state(board_id).presence == "connected")
        self._bench.run(0.1)
        return board_id

    def state(self, board_id):
        return next(state for state in self.link.microbits() if state.microbit == board_id)

    def _exchange(self):
        for pipe, (board, splitter) in self._cables.items():
            for line in splitter.feed(board.read()):
                self.events += self.link.receive(pipe, line, self.now_ms)
        self.events += self.link.advance(self.now_ms)
        for pipe, line in self.link.lines_to_write(self.now_ms):
            self._cables[pipe][0].write(line.encode() + b"\n")
