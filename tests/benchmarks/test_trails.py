from benchmarks.trails import render_s
from tests.lab.video.scenes import read_clip


def test_the_whole_clip_is_rendered_while_the_clock_runs(tmp_path):
    assert render_s(tmp_path, frames=3) > 0
    _, pictures = read_clip(tmp_path / "trails.mp4")
    assert [picture.shape for picture in pictures] == [(720, 1280, 3)] * 3
