import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.errors import UserError
from game_rules.model import Model
from server.lists.class_files import PUPILS
from server.lists.kind import Kind
from server.lists.layouts import Layout, Layouts
from server.lists.opening import FileOptions, Table, open_table
from server.lists.prompt_files import PROMPTS
from server.lists.reading import Picks, read_table
from tests.support.lists import labels, marks, read, workbook


def names(table, **picks):
    return [pupil.name for pupil in read_table(PUPILS, table, Picks(**picks)).items]


def opened(data, **options):
    return open_table(PUPILS, data, FileOptions(language="en", **options))


@pytest.mark.parametrize("kind", [PUPILS, PROMPTS], ids=lambda kind: kind.id)
@pytest.mark.parametrize(
    "text",
    [
        "Ann\n\nBo Li\n\nCy",
        "Names to learn:\n- Ann\n- Bo Li\n* Cy",
        "Robins\n1. Ann\n2) Bo Li\n3.Cy",
        "Robins\n\nAnn\nBo Li\nCy",
        "•\tAnn\n•\tBo Li\n•\tCy",
        "Robins\n1\tAnn\n2\tBo Li\n3\tCy",
        "Nr;Oquvchi\n1;Ann\n2;Bo Li\n3;Cy",
        "1 Ann\n2 Bo Li\n3 Cy",
        "Class 7B\n\nAnn,\nBo\u00a0Li,\nCy",
        "Ann, Bo Li,Cy",
        '["Ann", "Bo Li", null, "Cy"]',
    ],
)
def test_a_plain_list_loses_its_bullets_numbers_and_title(kind, text):
    assert labels(read(kind, text)) == ["Ann", "Bo Li", "Cy"]


def test_numbers_are_not_taken_for_numbering_or_bullets():
    assert labels(read(PROMPTS, "1.5\n-2\n3 pigs")) == ["1.5", "-2", "3 pigs"]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Total: 3,", "doubt.title"),
        ("Mrs Rao,", "doubt.title"),
        ("name,team", "doubt.heading"),
        ("Li,Wei,Red", "doubt.extra_cells"),
        ('"Di\nEd",Red', "doubt.several_lines"),
        ("#REF!,Red", "doubt.spreadsheet_error"),
        ("£ukasz,Red", "doubt.garbled"),
        (",Red", "classes.missing"),
        ("04/01/2027,", "classes.not_a_name"),
        ("di@x.example,", "classes.not_a_name"),
        ('"Di, Red",', "classes.not_a_name"),
    ],
)
def test_a_doubtful_row_is_marked_left_out_and_named(row, why):
    file = read(PUPILS, f"name,team\nAnn,Red\n{row}\nBo,Blue\nCy,Red")
    assert (labels(file), marks(file)) == (["Ann", "Bo", "Cy"], {3: why})
    assert str(next(file.left_out())).startswith("Row 3, ")


def test_unusual_names_are_not_doubted():
    unusual = ["Sam", "Sam 2", "Jimmy Page", "Rose Green", "Al King, Jr.", "Adi", "Anne-Marie d'Or"]
    assert labels(read(PUPILS, "\n".join(unusual))) == unusual
    assert labels(read(PUPILS, "Pupil 1\nPupil 2\nP3")) == ["Pupil 1", "Pupil 2", "P3"]


def test_a_weak_sign_counts_only_at_the_top_or_the_foot():
    pupils = ["Count Basie", "Franz List", "Ime", "Tom Male", "Sam okafor", "Alice Calliste"]
    rows = ["Computing club", "Robin Class", *pupils, "Grand Total", "For office use only"]
    assert labels(read(PUPILS, "\n".join(rows))) == pupils
    halves = "Surname,Forename\nDatum,\nLi,Bo\n,Wahyu\nWu,Al\n\nOwls,\nList,Franz\nFin,"
    assert labels(read(PUPILS, halves)) == ["Bo Li", "Wahyu", "Al Wu", "Franz List"]


def test_a_row_that_holds_words_of_headings_starts_no_other_table():
    text = "First name,Last name,Role\nAl,Child,student\nBo,Li,student"
    assert labels(read(PUPILS, text)) == ["Al Child", "Bo Li"]


def test_the_teacher_says_what_unknown_columns_hold_and_their_headings_are_no_pupil():
    table = opened(b"Ism;Familiya\nNodira;Aliyeva\nBek;Umarov")
    assert read_table(PUPILS, table, Picks()).problem.key == "classes.which_column"
    columns = ["first_name", "last_name"]
    assert names(table, columns=columns) == ["Nodira Aliyeva", "Bek Umarov"]
    assert names(table, columns=columns, ticks={1: True, 2: False}) == [
        "Ism Familiya",
        "Bek Umarov",
    ]
    assert names(table.model_copy(update={"heading_row": 2}), columns=columns) == ["Bek Umarov"]


def test_a_namesake_must_be_mended_or_unticked():
    file = read(PUPILS, "name\nSam\nsam\nAna")
    with pytest.raises(UserError, match="Row 3: Row 2 has the same name"):
        file.sound_items()
    assert names(file.table, ticks={2: False}) == ["sam", "Ana"]


def test_the_teacher_picks_the_encoding_separator_and_sheet():
    assert names(opened("Łukasz".encode("cp1250"), encoding="cp1250")) == ["Łukasz"]
    assert names(opened(b"Adams,Zoe\nLi,Bo", separator="")) == ["Zoe Adams", "Bo Li"]
    book = workbook(about=[["Read me"]], a=[["name"], ["Ann"]], b=[["name"], ["Bo"]])
    assert (names(opened(book)), names(opened(book, sheet="b"))) == (["Ann"], ["Bo"])
    assert 'Only the sheet "a" was read.' in read(PUPILS, book).choices()


cells = st.sampled_from(["", " ", "name", "word", "Ann", "1", "- a", "a, b", "x\ny", "prompt"])


@given(
    kind=st.sampled_from([PUPILS, PROMPTS]),
    rows=st.lists(st.lists(cells, max_size=3), max_size=5),
    heading_row=st.integers(0, 6),
    columns=st.none() | st.lists(st.sampled_from([*PUPILS.meanings, *PROMPTS.meanings, "", "id"])),
    ticks=st.dictionaries(st.integers(0, 6), st.booleans()),
)
def test_whatever_is_picked_gives_only_sound_items(kind, rows, heading_row, columns, ticks):
    table = Table(rows=rows, heading_row=heading_row)
    items = read_table(kind, table, Picks(columns=columns, ticks=ticks)).items
    assert not any(map(kind.fault, items))
    assert len({kind.key(item) for item in items}) == len(items)


@given(st.sampled_from([PUPILS, PROMPTS]), st.text('ab1,;\t\n" <@>-', max_size=20))
def test_any_text_is_read_or_refused_in_words(kind, text):
    try:
        assert all(labels(read(kind, text)))
    except UserError as error:
        assert str(error).startswith("Cannot use list.csv")  # noqa: PT017


class Card(Model):
    front: str
    back: str = ""


class Cards(Kind):
    id = "cards"
    columns = unheaded_columns = ("front", "back")
    main_columns = ("front",)
    most_items = 10
    drops_repeats = any_word_is_an_item = True
    layouts = Layouts([Layout(name="Cards", columns={"front": "question", "back": "answer 1"})])

    def item(self, cells):
        return Card(**cells)

    def label(self, item):
        return item.front

    key = label

    def fault(self, item):
        return None


@pytest.mark.parametrize(
    "text",
    [
        "sun\tstar\nMars\tplanet",
        '\n,Question - max 120 characters,"Answer 1\n(Optional)"\n1,sun,star\n2,Mars,planet\n3,,',
    ],
)
def test_another_kind_of_list_needs_only_its_layouts_and_its_class(text):
    cards = read(Cards(Model()), text).sound_items()
    assert cards == [Card(front="sun", back="star"), Card(front="Mars", back="planet")]
