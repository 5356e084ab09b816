import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.errors import UserError
from lab.gestures.microbit import SensedRecording
from lab.gestures.recordings import Recording, read_recordings

LINE = '{"label": 7, "samples": [[1, 2, 3.4], [9000, 0, 0]], "source": "ours"}'


@pytest.mark.parametrize(
    "data", [f"\ufeff{LINE}\r\n\r\n".encode(), gzip.compress(LINE.encode(), mtime=0)]
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    (recording,) = read_recordings(tmp_path / "file")
    assert (recording.label, recording.at_50_hz()) == ("7", [(1, 2, 3), (4000, 0, 0)])


def test_names_are_tidied():
    recording = Recording(samples=[(0, 0, 0)], person=" Zoe\u0308 ", label="")
    assert (recording.person, recording.label) == ("Zo\u00eb", None)


@pytest.mark.parametrize(("rate_hz", "xs"), [(100, [0, 20]), (25, [0, 5, 10, 15, 20])])
def test_other_rates_are_resampled(rate_hz, xs):
    recording = Recording(samples=[(x, 0, 0) for x in (0, 10, 20)], rate_hz=rate_hz)
    assert [x for x, _, _ in recording.at_50_hz()] == xs


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (f"{LINE}\n[1]", "Line 2 .* not a JSON object"),
        ('{"samples": []}', "samples"),
        ('{"samples": [[1, 2]]}', "samples"),
        ('{"samples": [[1, 2, NaN]]}', "samples"),
        ('{"samples": [[1, 2, 3]], "rate_hz": 0}', "rate_hz"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "file").write_text(text)
    with pytest.raises(UserError, match=message):
        read_recordings(tmp_path / "file")


numbers = st.integers(-9000, 9000) | st.floats()
samples = st.lists(st.lists(numbers, min_size=3, max_size=3), max_size=8)
lines = st.fixed_dictionaries({"samples": samples}, optional={"rate_hz": numbers}).map(json.dumps)


@given(lines | st.text())
def test_any_line_is_described_or_refused(tmp_path_factory, line):
    file = tmp_path_factory.getbasetemp() / "any.jsonl"
    file.write_text(line)
    try:
        recordings = read_recordings(file)
    except UserError:
        return
    assert all(len(SensedRecording(recording).example) == 72 for recording in recordings)
