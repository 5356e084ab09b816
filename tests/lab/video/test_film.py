import av
import numpy as np
import pytest

from game_rules.errors import UserError
from lab.files import check_output
from lab.video.clip import Clip
from lab.video.film import write_over
from tests.lab.video.scenes import ORANGE, greys, read_clip, write_clip


def copied(path):
    clip, output = Clip(path), path.with_name("out.mp4")
    write_over(output, clip, clip.frames())
    return output


def test_odd_sides_uneven_times_and_colours_survive_in_a_form_that_browsers_play(tmp_path):
    times_ms = [0, 33, 50, 400, 433, 1000]
    pictures = [np.full((47, 65, 3), ORANGE, np.uint8)] * 6
    output = copied(write_clip(tmp_path / "a.mkv", pictures, times_ms=times_ms))
    times_s, pictures = read_clip(output)
    assert times_s == pytest.approx([ms / 1000 for ms in times_ms])
    assert pictures[0].shape == (48, 66, 3)
    assert np.abs(pictures[-1].astype(int) - ORANGE).max() <= 5
    with av.open(str(output)) as film:
        decoder = film.streams.video[0].codec_context
        assert (decoder.name, decoder.pix_fmt) == ("h264", "yuv420p")
        assert film.duration / av.time_base == pytest.approx(1.033, abs=0.002)
    assert output.read_bytes().index(b"moov") < output.read_bytes().index(b"mdat")


@pytest.mark.parametrize(
    ("name", "sound"),
    [
        ("a.mp4", "aac"),
        ("a.ts", "aac"),
        ("a.mkv", "libopus"),
        ("a.mov", "pcm_s16le"),
        ("a.avi", "mp3"),
    ],
)
def test_sound_is_kept_and_stays_in_step(tmp_path, name, sound):
    output = copied(write_clip(tmp_path / name, greys(45), sound=sound))
    with av.open(str(output)) as film:
        assert film.streams.audio[0].codec_context.name == "aac"
        assert film.streams.video[0].average_rate == pytest.approx(30, abs=0.02)
        loud_s = [f.time for f in film.decode(audio=0) if np.abs(f.to_ndarray()).max() > 0.3]
    assert (loud_s[0], loud_s[-1]) == pytest.approx((1, 2), abs=0.04)
    assert read_clip(output)[0][0] == 0


def test_an_interrupted_film_leaves_the_old_one_and_nothing_else(tmp_path, yard_clip):
    clip, output = Clip(yard_clip), tmp_path / "out.mp4"
    output.write_bytes(b"old")

    def interrupted():
        yield from clip.frames(range(40))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_over(output, clip, interrupted())
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out.mp4", b"old")]


def test_a_bad_place_for_the_result_is_refused_before_any_work(tmp_path, yard_clip):
    (tmp_path / "link.mp4").hardlink_to(yard_clip)
    for name, complaint in [
        ("link.mp4", "also an input"),
        ("out.gif", "end the name"),
        ("nowhere/out.mp4", "Cannot write"),
    ]:
        with pytest.raises(UserError, match=complaint):
            check_output(tmp_path / name, ".mp4", yard_clip)
