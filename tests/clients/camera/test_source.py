import time

import cv2
import numpy as np
import pytest

from clients.camera.source import FileEndedError, open_source
from clients.connection import local_ms
from game_rules.errors import UserError

FRAMES, FPS = 10, 50


@pytest.fixture
def video(tmp_path):
    """Each frame is brighter than the last."""
    file = str(tmp_path / "video.avi")
    writer = cv2.VideoWriter(file, cv2.VideoWriter.fourcc(*"MJPG"), FPS, (64, 48))
    for number in range(FRAMES):
        writer.write(np.full((48, 64, 3), 20 * number, np.uint8))
    writer.release()
    return file


def number_of(picture):
    return round(picture.pixels.mean() / 20)


def test_a_video_plays_at_its_own_speed_and_a_slow_reader_gets_the_newest_frame(video):
    began_ms = local_ms()
    with open_source(video, loop=False) as source:
        time.sleep(5 * FRAMES / FPS)
        newest = source.take()
        assert number_of(newest) == FRAMES - 1
        assert began_ms + (FRAMES - 1) * 1000 / FPS <= newest.captured_ms < local_ms() - 100
        with pytest.raises(FileEndedError):
            source.take()


def test_a_looped_video_starts_again_while_time_runs_on(video):
    with open_source(video, loop=True) as source:
        pictures = [source.take() for _ in range(2 * FRAMES)]
    numbers, times = [*map(number_of, pictures)], [picture.captured_ms for picture in pictures]
    assert numbers != sorted(numbers)
    assert times == sorted(set(times))


def test_a_large_photo_is_shrunk_and_shown_again_and_again(tmp_path):
    cv2.imwrite(str(tmp_path / "photo.jpg"), np.zeros((1920, 2560, 3), np.uint8))
    with open_source(str(tmp_path / "photo.jpg"), loop=False) as source:
        assert [source.take().pixels.shape for _ in range(3)] == [(960, 1280, 3)] * 3


@pytest.fixture
def webcam(video, monkeypatch):
    """A video in a webcam's place. It is unplugged when its frames run out."""
    device = cv2.VideoCapture(video)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: device)
    return device


def test_an_unplugged_webcam_is_reported(webcam):
    with open_source("0", loop=False) as source, pytest.raises(UserError, match="plug it back"):
        [source.take() for _ in range(FRAMES + 1)]


def test_an_error_releases_the_source(video, monkeypatch):
    opened, real = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda name: opened.append(real(name)) or opened[-1])
    with pytest.raises(KeyboardInterrupt), open_source(video, loop=True):
        raise KeyboardInterrupt
    assert not opened[-1].isOpened()
