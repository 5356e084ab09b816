import cv2
import numpy as np
import pytest

from game_rules.errors import UserError
from lab.hands.poses import Pose
from lab.teaching import fingers, outline
from lab.teaching.photos import Photo, moved, read_photos, split_by_person

SKIN = (110, 150, 210)


def drawn_hand(count):
    photo = np.full((200, 200, 3), 235, np.uint8)
    cv2.circle(photo, (100, 105), 32, SKIN, -1)
    cv2.line(photo, (100, 105), (100, 175), SKIN, 36)
    for degrees in (0, 30, -30, 60, -60)[:count]:
        tip = 100 + 105j - 85j * np.exp(1j * np.radians(degrees))
        cv2.line(photo, (100, 105), (round(tip.real), round(tip.imag)), SKIN, 11)
    return photo


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5])
def test_the_outline_counts_crossings_less_the_wrist(count):
    assert outline.count_fingers(drawn_hand(count)) == count


def test_the_outline_gives_no_answer_without_skin():
    assert outline.count_fingers(np.zeros((50, 50, 3), np.uint8)) is None


def photos_of(source, people):
    return [Photo(drawn_hand(2), source, f"{source}{number}", 2) for number in people]


def test_no_held_out_person_reaches_either_network():
    split = split_by_person(photos_of("class", range(10, 30, 2)) + photos_of("adult", [1]))
    assert [[photo.person for photo in part] for part in split] == [
        ["class10", "class12", "class14", "class16", "class18", "class20"],
        ["class22"],
        ["class24", "class26", "class28", "adult1"],
    ]
    people = [("class", "class11"), ("class", "class24"), ("class", "class25"), ("class", None)]
    people += [("adult", "adult1"), ("other", None), ("other", "adult1")]
    poses = [Pose(image=None, source=source, person=person) for source, person in people]
    kept = [(pose.source, pose.person) for pose in fingers.without_held_out(poses, split)]
    assert kept == [("class", "class11"), ("other", None)]


def test_every_method_is_shown_the_same_photos_upright_and_then_tilted():
    shown = {"first": [], "second": []}
    methods = {name: photos.append for name, photos in shown.items()}
    upright, tilted = fingers.compare(methods, photos_of("class", [1]))
    assert (upright.tilted, tilted.tilted) == (False, True)
    assert np.array_equal(shown["first"], shown["second"])
    assert np.array_equal(shown["first"][0], drawn_hand(2))
    assert any(np.array_equal(shown["first"][1], moved(drawn_hand(2), way)) for way in (-45, 45))
    assert tilted.confusions["first"][2].tolist() == [0, 0, 0, 0, 0, 0, 1]  # No answer.


@pytest.mark.parametrize(
    ("index", "problem"),
    [
        ("file,fingers\na.png,1\n", "has no full row"),
        ("file,source,person,fingers\na.png,s,p,six\n", "write 0 to 5"),
        ("file,source,person,fingers\ngone.png,s,p,1\n", "Cannot read .*gone.png"),
        ("File;Source;Person;Fingers\na.png;s;p;1\n", "nobody can be held out"),
    ],
)
def test_a_bad_index_is_explained(tmp_path, index, problem):
    cv2.imwrite(tmp_path / "a.png", drawn_hand(1))
    (tmp_path / "index.csv").write_text(index)
    with pytest.raises(UserError, match=problem):
        split_by_person(read_photos(tmp_path))
