import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.errors import UserError
from game_rules.text.folding import tidy
from lab.spreadsheets import sheets
from lab.spreadsheets.tables import Row, read_table, write_table
from lab.spreadsheets.workbooks import MOST_UNPACKED_BYTES
from tests.support.lists import workbook

COLUMNS = {"name": ("name", "pupil"), "team": ("team",)}
CLEAN = [{"name": "Zoë", "team": "Red"}, {"name": "Søren", "team": "2"}, {"name": "José"}]
GRID = [["name", "team"], ["Zoë", "Red"], ["Søren", 2.0], ["José"]]


def cells(data):
    rows = read_table(data.encode() if isinstance(data, str) else data, COLUMNS)
    return [row.cells for row in rows]


def archive(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/workbook.xml", content)
    return file.getvalue()


SAVED = {
    "clean": "name,team\nZoë,Red\nSøren,2\nJosé,\n",
    "Excel CSV": "name;team\r\nZoë;Red\r\nSøren;2\r\nJosé;\r\n".encode("cp1252"),
    "Unicode text": "name\tteam\r\nZoë\tRed\r\nSøren\t2\r\nJosé\r\n".encode("utf-16"),
    "sep": "\ufeffsep=;\nNAME;Team\nZoë;Red\nSøren;2\nJosé",
    "old Mac": "name,team\rZoë,Red\rSøren,2\rJosé",
    "titled": "Name:,Class 7B\n,,\n,Pupil,Team (optional)\n,Zoë,Red\n,,\n,Søren,2\n,José,,,\n",
    "extra columns": 'team, id, pupil, name\nRed, 1, x, Zoë\n2, 2, y, "Søren"\n, 3, z, José',
    "two pages": "name,team\nZoë,Red\nname,team\nSøren,2\nJosé",
    "Markdown": "```md\n| Name | Team |\n|---|:-:|\n| Zoë | Red |\n| Søren | 2 |\n| José | |\n```",
    "JSON objects": json.dumps({"pupils": [CLEAN[0], {"team": 2, "name": "Søren"}, CLEAN[2]]}),
    "JSON rows": json.dumps(GRID),
    "xlsx": workbook(about=[["Read me"]], hidden=GRID[:2], pupils=[["7B"], [], *GRID]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it_reads_the_same(form):
    assert cells(SAVED[form]) == CLEAN


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    data = b'Title\n\nname,team\nAnn,"a\nb"\nBo\n'
    assert read_table(data, COLUMNS) == [
        Row(4, {"name": "Ann", "team": "a, b"}),
        Row(5, {"name": "Bo"}),
    ]


def test_a_formula_that_was_never_calculated_is_not_lost():
    assert cells(workbook(one=[["name"], ["=1+1"]])) == [{"name": "=1+1"}]


REFUSED = {
    'no row is headed "name"': "Team\nRed\nBlue",
    "row 3 has more cells": "name,team\nAnn,Red\nLi,Bo,Red",
    "row 2 opens a quote": 'name,team\n"Ann,Red\nBo,Blue\n',
    'two columns headed "name"': "name,team,Name\nAnn,Red,Bo",
    "line 2 is not valid JSON": '["Ann",\nBo]',
    "line 1 is not valid JSON": '// exported\n["Ann"]',
    "exactly one list": '{"Red": ["Ann"], "Blue": ["Bo"]}',
    'sheets "a" and "b"': workbook(a=GRID, b=GRID),
    "save it as .xlsx": b"\xd0\xcf\x11\xe0 an old workbook",
    "damaged": SAVED["xlsx"][:900],
    "over 4 MB": b"a" * (sheets.MOST_BYTES + 1),
    "over 100,000 rows": b"\n" * (sheets.MOST_ROWS + 1),
    "over 100 columns": b"a," * 200,
    "unpacks to over 10 MB": archive(bytes(MOST_UNPACKED_BYTES + 1)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_ambiguous_or_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(UserError, match=cause):
        cells(REFUSED[cause])


texts = st.text(st.sampled_from("ab é李=+-@',;|\t\"1.") | st.characters(), max_size=8).map(tidy)
records = st.lists(st.tuples(texts.filter(bool), texts), min_size=1, max_size=6)


def as_cells(pairs):
    return [{"name": name} | ({"team": team} if team else {}) for name, team in pairs]


@given(records)
def test_what_is_written_reads_back_and_holds_no_formula(pairs):
    data = write_table(COLUMNS, pairs)
    assert cells(data) == as_cells(pairs)
    written = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert not any(cell.startswith(tuple("=+-@")) for row in written for cell in row)


@given(
    pairs=records.filter(lambda pairs: not any(text[:1] == "'" for p in pairs for text in p)),
    delimiter=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    above=st.lists(st.sampled_from([[], ["Class 7B"], ["", ""]]), max_size=3),
    order=st.permutations(range(3)),
)
def test_no_way_of_saving_changes_a_table(
    pairs, delimiter, ending, quoting, encoding, above, order
):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    rows = [("NAME", "Team", "Notes"), *((*pair, "x") for pair in pairs)]
    writer.writerows([*above, *([row[place] for place in order] for row in rows)])
    assert cells(text.getvalue().encode(encoding)) == as_cells(pairs)


@given(st.sampled_from(list(SAVED.values())), st.integers(0, 9_999), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(saved, at, noise):
    data = saved.encode() if isinstance(saved, str) else saved
    at %= len(data)
    try:
        rows = cells(data[:at] + noise + data[at + 2 :])
    except UserError:
        return
    assert all(text and text == tidy(text) for row in rows for text in row.values())
