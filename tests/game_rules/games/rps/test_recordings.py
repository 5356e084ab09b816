import numpy as np

from game_rules.games.rps.recordings import MOST_FRAMES, Recorder, Recordings, arrivals
from game_rules.protocol.frames import HandsFrame


def frame(*hands, world=False, height=480):
    """Each hand has one value for all its coordinates."""
    image = np.ones((len(hands), 21, 3), np.float32) * np.reshape(hands, (-1, 1, 1))
    return HandsFrame.of(image, 640, height, 0, image / 8 if world else None)


def recording(*frames):
    recorder = Recorder()
    for captured_ms, received_ms, each in frames:
        recorder.add(each, captured_ms, received_ms)
    return recorder.recording


def test_each_recording_is_cut_at_the_cutoff_and_by_arrival_whatever_its_frames_claim():
    recorder = recording(
        (-400, -121, frame(0.25)),
        (-400, -120, frame(0.5)),
        (-120, -100, frame(0.75)),
        (-400, 50, frame(1)),
    )
    traces = Recordings.of([recorder] * 2).frozen(-120, [0, 170]).traces()
    assert [trace.image[:, 0, 0].tolist() for trace in traces] == [[0.25], [0.25, 0.5]]


def test_recordings_in_a_batch_stay_apart_and_come_in_order_of_capture():
    late_first = recording((20, 30, frame(0.5, 0.75)), (10, 40, frame(0.25)), (15, 50, frame()))
    square = recording((5, 6, frame(1, height=640)))
    batch = Recordings.of([late_first, b"", square])
    assert batch.times_ms(with_hand=True) == [[10, 20], [], [5]]
    assert batch.times_ms(with_hand=False) == [[15], [], []]
    assert [trace.image[:, 0, 1].tolist() for trace in batch.traces()] == [[0.25, 0.5], [], [1]]
    assert batch.hands()[:, 0, 1].tolist() == [0.25 * 0.75, 0.5 * 0.75, 1]
    last, none, only = batch.one_hand_each(1)
    assert (last[0, 0], none, only[0, 0]) == (0.5, None, 1)
    assert batch.captured_between(6, 10).times_ms(with_hand=True) == [[10], [], []]
    assert [each.captured_ms for each in arrivals(late_first)] == [10, 15, 20]


def test_world_landmarks_are_used_only_if_every_hand_has_them():
    whole = recording((2, 2, frame(0.5, world=True)), (1, 3, frame(1, world=True)), (4, 4, frame()))
    patchy = recording((1, 1, frame(0.5, world=True)), (2, 2, frame(0.5)))
    with_world, without = Recordings.of([whole, patchy]).traces()
    assert with_world.world[:, 0, 0].tolist() == [1 / 8, 0.5 / 8]
    assert without.world is None
    assert [bool(each.world_landmarks) for each in arrivals(patchy)] == [True, False]


def test_a_flood_of_frames_is_not_kept():
    flood = recording(*[(0, 0, frame(0.5, world=True))] * (MOST_FRAMES + 1))
    assert len(arrivals(flood)) == MOST_FRAMES
