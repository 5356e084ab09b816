import pytest

from game_rules.errors import UserError
from lab.video.clip import Clip
from lab.video.geometry import Box
from lab.video.labelling import Labelling
from lab.video.position_files import read_positions


def test_answers_are_saved_at_once_and_can_be_corrected_later(tmp_path, yard_clip):
    clip, path = Clip(yard_clip), tmp_path / "labels.csv"
    work = Labelling(clip, path, hz=1)
    assert work.samples == [0, 30, 60, 74]
    work.click(100, 630)  # On the text below the picture.
    assert not path.exists()
    work.click(100, 500)  # The picture is shown 600 high.
    work.mark_absent()
    assert read_positions(path) == ({0: Box(30, 150), 30: None}, (320, 180))

    resumed = Labelling(clip, path, hz=1)
    assert resumed.status() == "3 of 4: frame 60"
    resumed.step(-5)
    assert resumed.status() == "1 of 4: frame 0, ball at 30,150"
    assert resumed.view()[500, 100].tolist() == [255, 255, 255]
    resumed.mark_absent()
    resumed.step(5)
    resumed.click(1, 1)
    assert resumed.status() == "That was the last. Saved: 2 of 4"
    assert read_positions(path).boxes == {0: None, 30: None}


def test_a_file_that_holds_something_else_is_left_alone(tmp_path, yard_clip):
    (tmp_path / "positions.csv").write_text("frame,x,y\n0,1,2\n")
    with pytest.raises(UserError, match="another name"):
        Labelling(Clip(yard_clip), tmp_path / "positions.csv", hz=10)
