import gzip
from collections import Counter

import numpy as np
import pytest

from game_rules.errors import UserError
from lab.sketches.files import Part, Sketch, read_sketches


def test_raw_and_simplified_drawings_are_read_from_a_data_folder(tmp_path):
    (folder := tmp_path / "hands" / "sketches").mkdir(parents=True)
    (folder / "a.ndjson").write_text(
        '\ufeff{"word": " Cat", "drawing": [[[1,2],[3,4]]]}\n\n', "utf-8"
    )
    raw = b'{"key_id": 1, "drawing": [[[],[]], [[1.0,2],[3,4],[0,16]]]}\r\n'
    (folder / "b.ndjson.gz").write_bytes(gzip.compress(raw))
    read = [(word, np.array(strokes).tolist()) for word, strokes in read_sketches(tmp_path)]
    assert read == [("cat", [[[1, 3], [2, 4]]]), (None, [[[1, 3], [2, 4]]])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('{"drawing": []}\n[1]', "Line 2 .* not a JSON object"),
        ('{"word": "cat"}', "drawing: Field required"),
        ('{"drawing": [[[1, 2], [3]]]}', "equally long"),
        ('{"drawing": [[]]}', "equally long"),
        ('{"drawing": [[[NaN], [3]]]}', "not a sketch"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, text, cause):
    (file := tmp_path / "bad.ndjson").write_text(text)
    with pytest.raises(UserError, match=cause):
        read_sketches(file)


def test_known_words_are_split_by_drawing_and_others_are_kept_whole():
    sketches = [Sketch("cat", [ink]) for ink in np.random.default_rng(0).random((2000, 3, 2))]
    parts = Counter(sketch.part({"cat"}) for sketch in sketches)
    assert [parts[part] for part in Part] == pytest.approx([1680, 160, 160], abs=40)
    assert len({sketch.part({"dog"}) for sketch in sketches}) == 1
