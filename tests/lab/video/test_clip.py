from fractions import Fraction

import av
import numpy as np
import pytest
from av.video.reformatter import ColorTrc

from game_rules.errors import UserError
from lab.video.clip import Clip
from lab.video.film import write_steady
from lab.video.geometry import Size
from tests.lab.video.scenes import greys, write_clip


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("a.mp4", "libx264"),
        ("a.ts", "libx264"),
        ("a.avi", "libx264"),
        ("a.h264", "libx264"),
        ("a.webm", "libvpx"),
    ],
)
def test_a_frame_has_one_number_whether_it_is_played_or_sought(tmp_path, name, codec):
    clip = Clip(write_clip(tmp_path / name, greys(45), codec=codec))
    played = dict(clip.frames())
    assert list(played) == list(range(45))
    assert clip.times_s[30] == pytest.approx(1, abs=0.001)
    for number in (0, 19, 20, 23, 44):
        assert played[number].mean() == pytest.approx(20 + 4 * number, abs=2.5)
        assert np.array_equal(clip.picture(number), played[number])


@pytest.mark.parametrize(
    ("degrees", "mirrored", "size", "corner"),
    [
        (-90, False, (48, 64), (0, -1)),
        (90, False, (48, 64), (-1, 0)),
        (180, False, (64, 48), (-1, -1)),
        (0, True, (64, 48), (0, -1)),
    ],
)
def test_a_phone_clip_is_stood_upright(tmp_path, degrees, mirrored, size, corner):
    pictures = greys(2)
    pictures[0][:16, :16] = 255
    path = write_clip(
        tmp_path / "a.mov", pictures, prepare=lambda v: v.set_display_rotation(degrees, mirrored)
    )
    clip = Clip(path)
    assert clip.size == size == clip.picture(0).shape[1::-1]
    assert clip.picture(0)[corner].min() > 200


def test_wide_pixels_are_made_square(tmp_path):
    def widen(video):
        video.codec_context.sample_aspect_ratio = Fraction(3, 2)

    clip = Clip(write_clip(tmp_path / "a.mp4", greys(2), prepare=widen))
    assert clip.picture(0).shape == (48, 96, 3)


@pytest.mark.long
def test_high_dynamic_range_is_brought_to_an_ordinary_screen(tmp_path):
    def as_hlg(video):
        encoder = video.codec_context
        encoder.pix_fmt, encoder.color_trc = "yuv420p10le", ColorTrc.ARIB_STD_B67
        encoder.colorspace = encoder.color_primaries = 9  # BT.2020

    papers = [np.full((48, 64, 3), 191, np.uint8)] * 2  # In HLG, white paper is at 75%.
    assert Clip(write_clip(tmp_path / "a.mov", papers, prepare=as_hlg)).picture(0).min() > 245


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("empty.mp4", lambda _: b""),
        ("half.mp4", lambda data: data[: len(data) // 2]),
        ("notes.txt", lambda _: b"Not a film.\n" * 500),
    ],
)
def test_what_is_not_a_whole_video_is_refused(tmp_path, yard_clip, name, damage):
    (tmp_path / name).write_bytes(damage(yard_clip.read_bytes()))
    with pytest.raises(UserError, match=name):
        Clip(tmp_path / name)


def test_a_film_that_was_cut_short_is_refused_though_its_start_would_play(tmp_path):
    path = tmp_path / "a.mp4"
    write_steady(path, greys(10), Size(64, 48), 30)
    with av.open(str(path)) as film:
        fifth = film.streams.video[0].index_entries[5].pos
    path.write_bytes(path.read_bytes()[:fifth])
    with pytest.raises(UserError, match="damaged"):
        Clip(path)


def test_a_still_picture_is_refused(tmp_path):
    with pytest.raises(UserError, match="no moving pictures"):
        Clip(write_clip(tmp_path / "a.mp4", greys(1)))
