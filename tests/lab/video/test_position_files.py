import pytest

from game_rules.errors import UserError
from lab.video.geometry import Box
from lab.video.position_files import read_positions


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "p.csv").write_bytes(text.encode())
        return read_positions(tmp_path / "p.csv").boxes

    return read


@pytest.mark.parametrize(
    "text",
    [
        "frame,x,y\n0,1.5,-2\n1,,\n3,10,20\n",
        "\ufeffMy throw\r\n\r\nY;Frame;X (px);Note\r\n20;3;10;late\r\n-2;0;1,5\r\n;1;\r\n",
        "frame\tx\ty\n0.0\t1.5e0\t-2\n1\n3\t10\t20\n3\t10\t20\n",
    ],
)
def test_positions_are_read_as_spreadsheets_save_them(read, text):
    assert read(text) == {0: Box(1.5, -2), 1: None, 3: Box(10, 20)}


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("0,1,2\n1,left,2", 'row 3 has "left" for x'),
        ("0,nan,2", 'row 2 has "nan" for x'),
        ("0,1,1e999", "within 100000"),
        ('0,"1,234",2', "thousands"),
        ("0,1,", "row 2 has no y"),
        (",1,2", "row 2 has no frame"),
        ("-1,1,2", "whole number from 0"),
        ("0.5,1,2", "whole number from 0"),
        ("0,1,2\n0,3,4", "row 3 gives frame 0 a second place"),
        ("", "no positions"),
    ],
)
def test_a_bad_row_is_named(read, rows, complaint):
    with pytest.raises(UserError, match=f"^Cannot use .*p.csv: .*{complaint}"):
        read(f"frame,x,y\n{rows}")
