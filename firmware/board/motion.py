"""Cuts the stream of samples into movements, and describes each in 72 bytes.

A movement is whatever lies between two pauses, and a pause is judged against the movement's own
strength. So a flick of a finger and a swing of an arm are found alike, and each is found once.
A tilt that is held for two seconds is a pose, and is described in the same way.
"""

from array import array
from math import copysign, log, sqrt

from firmware.board.gesture_kernels import deviation
from firmware.board.layout import MOMENTS, RING_SAMPLES

SAMPLE_MS = 20
PAUSE_SAMPLES = 21
LEAD_IN_SAMPLES = 5
MOST_LAG_SAMPLES = 14
"""How long the smoothed activity can stay up after the hand has stopped."""
SHORTEST_SAMPLES = 8
LONGEST_SAMPLES = RING_SAMPLES - PAUSE_SAMPLES - LEAD_IN_SAMPLES - 3
LEAST_ACTIVITY_MG = 14
LEAST_STRENGTH_MG = 18
"""Anything weaker is not recorded as an example."""
MOST_TREMOR_MG = 40
HOLD_SAMPLES = 100
STEADY_MG = 100
BELOW_ANY_MG = -8192
JERK, ACTIVITY = 3, 4


def as_byte(value: float) -> int:
    return min(max(round(value), 0), 255)


class Motion:
    def __init__(self) -> None:
        # x, y and z; how much they changed since the last sample; and how active the hand is.
        self.rings = [array("h", bytearray(2 * RING_SAMPLES)) for _ in range(5)]
        self.clock = RING_SAMPLES
        self.activity = self.tremor = self.ended = self.steady_samples = 0
        self.steady_trend = [0, 0, 0]
        self.is_holding = False
        self.restart()

    def restart(self) -> None:
        """Forgets any movement under way, and takes the board's present tilt as its rest."""
        self.began = self.last_active = self.clock
        self.peak = self.effort = 0
        self.found: tuple[int, int, int] | None = None
        self.trend = [16 * ring[(self.clock - 1) % RING_SAMPLES] for ring in self.rings[:3]]

    def is_stale(self, sample: tuple[int, int, int]) -> bool:
        """A board that is moving never gives the very same reading twice."""
        last = (self.clock - 1) % RING_SAMPLES
        moving = self.rings[JERK][last] > MOST_TREMOR_MG
        return moving and list(sample) == [ring[last] for ring in self.rings[:3]]

    def feed(self, sample: tuple[int, int, int]) -> tuple[bytes, int] | None:
        """Takes milli-g. Gives each movement's description and strength, and each pose, with 0."""
        now = self.clock % RING_SAMPLES
        jerk = swing = drift = 0
        # The running averages are kept 16 times too large, so that whole numbers will do.
        for axis in range(3):
            ring, value = self.rings[axis], sample[axis]
            if self.clock == RING_SAMPLES:
                self.trend[axis] = 16 * value
                for index in range(RING_SAMPLES):
                    ring[index] = value
            ring[now] = value
            jerk += abs(value - ring[now - 1])
            # Two samples averaged calm the sensor's noise, and the trend takes out gravity.
            calmed = 8 * (value + ring[now - 1])
            self.trend[axis] += (calmed - self.trend[axis]) >> 3
            swing += abs(calmed - self.trend[axis])
            drift += abs(self.trend[axis] - self.steady_trend[axis])
        self.activity += (swing - self.activity) >> 1
        self.effort += (swing - self.effort) >> 4
        self.peak = max(self.peak, self.effort >> 4)
        # Even a hand at rest trembles. This follows the lowest activity, and rises only slowly.
        self.tremor = min(self.tremor + 2, self.activity, 16 * MOST_TREMOR_MG)
        self.rings[JERK][now] = jerk
        self.rings[ACTIVITY][now] = self.activity >> 4
        threshold = max(self.peak // 4, LEAST_ACTIVITY_MG + self.tremor // 6)
        self.clock += 1
        if self.activity >> 4 > threshold:
            self.last_active = self.clock
        self.steady_samples += 1
        if max(drift, self.activity) > 16 * STEADY_MG:
            self.steady_samples, self.steady_trend, self.is_holding = 0, self.trend[:], False
        # A movement is found in one step and described in the next, so that neither runs long.
        found, self.found = self.found, None
        if found:
            return self.describe(found[0], found[1]), found[2]
        if self.steady_samples >= HOLD_SAMPLES and not self.is_holding:
            self.is_holding = True
            return self.pose(), 0
        if self.last_active > self.began and self.clock - self.last_active >= PAUSE_SAMPLES:
            start = self.start_of_movement(threshold) - LEAD_IN_SAMPLES
            self.ended = self.end_of_movement(start)
            found = start, self.ended, self.peak
            self.restart()
            self.found = found
        return None

    def pose(self) -> bytes:
        return self.describe(self.clock - HOLD_SAMPLES // 2, self.clock, True)

    def start_of_movement(self, threshold: int) -> int:
        """Looks back for the last pause, now that the movement's strength is known."""
        start = index = self.last_active - 1
        earliest = max(self.began, start - LONGEST_SAMPLES)
        activity = self.rings[ACTIVITY]
        while index > earliest and start - index < PAUSE_SAMPLES:
            index -= 1
            if activity[index % RING_SAMPLES] > threshold:
                start = index
        return start

    def end_of_movement(self, start: int) -> int:
        """Looks back for the last sample that differed much from the one before."""
        end = self.last_active
        earliest = max(start + SHORTEST_SAMPLES, end - MOST_LAG_SAMPLES)
        while end > earliest and 12 * self.rings[JERK][(end - 1) % RING_SAMPLES] < self.peak:
            end -= 1
        return end

    def mean_of(self, channel: int, start: int, end: int) -> int:
        end = max(end, start + 1)
        total = deviation(self.rings[channel], start, end, BELOW_ANY_MG)
        return total // (end - start) + BELOW_ANY_MG

    def describe(self, start: int, end: int, is_pose: bool = False) -> bytes:
        """The summary holds tilt, size and length. The moments hold only the shape."""
        length = end - start
        centre = [self.mean_of(axis, start, end) for axis in range(3)]
        summary = [128 + 0.024 * mean for mean in centre]
        for axis in range(3):
            spread = deviation(self.rings[axis], start, end, centre[axis]) / length
            summary.append(36 * log(1 + spread / 20))
        summary += [48 * log(length / 2), int(is_pose)]
        moments = []
        for moment in range(MOMENTS):
            first = start + moment * length // MOMENTS
            last = start + (moment + 1) * length // MOMENTS
            moments += [self.mean_of(axis, first, last) - centre[axis] for axis in range(3)]
            moments.append(2 * self.mean_of(JERK, first, last))
        size = sum(map(abs, moments)) / (6 * MOMENTS) + 10
        # Square roots keep one sharp knock from outweighing the rest of the shape.
        for index, value in enumerate(moments):
            root = copysign(sqrt(abs(value) / size), value)
            summary.append(42 * root if index % 4 == JERK else 128 + 24 * root)
        return bytes(map(as_byte, summary))
