import cv2
import numpy as np
import pytest

from game_rules.errors import UserError
from lab.video.colour import Colour
from lab.video.geometry import Box
from lab.video.overlays import Sticker, Trail, overlay_radius


def drawn(overlay, frame):
    picture = np.full((300, 400, 3), 100, np.uint8)
    overlay.draw(picture, frame)
    return picture


def trail(boxes):
    return Trail(boxes, [frame / 10 for frame in range(30)], Colour.named("white"), 1, 0.9)


def test_a_trail_fades_and_a_missing_row_breaks_it():
    line = trail({frame: Box(20 + 40 * frame, 50) for frame in (0, 1, 2, 3, 5, 6)})
    along = drawn(line, 6)[50, 40::40, 0].tolist()
    assert 100 < along[0] < along[1] < along[2] < along[5] == 255
    assert along[3] == along[4] == along[6] == 100
    assert drawn(line, 16).max() == 100


def test_a_trail_may_leave_the_picture():
    line = trail({0: Box(200, 50), 1: Box(99_000, 50), 20: Box(-500, -500)})
    assert drawn(line, 1)[50, 399, 0] == 255
    assert drawn(line, 20).max() == 100


def test_the_overlay_radius_follows_the_longer_side_of_the_box():
    assert overlay_radius(Box(400, 200, 100, 80), 0.9) == pytest.approx(49.5)


def test_a_sticker_is_sized_by_its_box_and_keeps_its_transparency(tmp_path):
    image = np.full((20, 40, 4), 65535, np.uint16)
    image[:, 20:, 3] = 0
    cv2.imwrite(tmp_path / "s.png", image)
    boxes = {0: Box.around(200, 150, 100, 80), 2: Box(0, 0), 3: Box(900, 0)}
    sticker = Sticker(boxes, tmp_path / "s.png", 0.9)
    rows, columns = np.nonzero(drawn(sticker, 0)[..., 0] > 180)
    extent = (columns.min(), columns.max(), rows.min(), rows.max())
    assert extent == pytest.approx((150, 199, 125, 174), abs=1)
    assert drawn(sticker, 0).min() == 100
    assert all(drawn(sticker, frame).max() == 100 for frame in (1, 3))


def test_a_photo_is_cut_to_a_disc_and_may_hang_over_the_edge(tmp_path):
    cv2.imwrite(tmp_path / "s.jpg", np.full((60, 90), 255, np.uint8))
    picture = drawn(Sticker({0: Box.around(0, 0, 100, 100)}, tmp_path / "s.jpg", 0.9), 0)
    assert picture[[0, 45, 45], [45, 0, 45], 0].tolist() == [255, 255, 100]


@pytest.mark.parametrize("content", [b"", b"<svg/>"])
def test_an_unreadable_sticker_is_refused(tmp_path, content):
    (tmp_path / "s.png").write_bytes(content)
    with pytest.raises(UserError, match="PNG or JPEG"):
        Sticker({}, tmp_path / "s.png", 1)
