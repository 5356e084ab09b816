import pytest

from server.privacy.mentions import Mentions

NAMES = ["Zoë O'Neil", "Sam B", "Sam 2", "李明", "🦊", "สมชาย", "Ann", "Ana", "R2D2", "A.J."]
MENTIONS = Mentions([*NAMES, "Маша", "مريم", "Bo Li"], nicknames=["Big Cat"])


@pytest.mark.parametrize(
    "text",
    [
        *("ZOE's cat", "zoes hat", "zoehat", "sillyzoe", "xxneilxx", "oneil", "sam123"),
        *("z o e", "zo e", "z0e", "zooooe", "Z\u043e\u0435", "z\u200boe", "\uff3a\uff4f\uff45"),
        *("是李明吗", "a🦊", "รักสมชายมาก", "МАША!", "это\u043ca\u0448a", "ومريم"),
        *("r2d2 did", "and A.J. did", "bos hat", "a big cat"),
    ],
)
def test_a_name_is_found_in_any_script_and_disguise(text):
    assert MENTIONS.parts_in(text)


@pytest.mark.parametrize("text", ["a banner", "cannot", "b 2", "banana", "boat", "lion", "cat", ""])
def test_a_word_that_merely_holds_a_short_name_is_not_about_them(text):
    assert not MENTIONS.parts_in(text)


def test_the_teacher_is_told_only_of_prompts_that_plainly_name_the_pupil():
    mentions = Mentions(["Sam Fish"])
    assert all(map(mentions.plainly_in, ["Sam's hat", "sam fish"]))
    assert not any(map(mentions.plainly_in, ["sample", "fish"]))
