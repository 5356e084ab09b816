import gzip

import pytest
from pydantic import BaseModel

from game_rules.errors import UserError
from lab.records import MOST_LINE_CHARACTERS, read_records


class Note(BaseModel):
    text: str


def test_an_endless_line_is_refused_without_unzipping_the_rest(tmp_path):
    megabyte = gzip.compress(b" " * 1_000_000)
    (file := tmp_path / "notes").write_bytes(megabyte * (MOST_LINE_CHARACTERS // 100_000))
    with pytest.raises(UserError, match=r"Line 1 .* has over"):
        list(read_records(file, Note, "note"))
