import pytest

from server.evidence.mentions import Mentions

NAMES = ["Zoë O'Neil", "Sam B", "Sam 2", "李明", "🦊", "สมชาย", "Ann", "R2D2", "A.J."]
MENTIONS = Mentions(NAMES)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ZOE's cat", "[name]'s cat"),
        ("oneil, zoeoneil", "[name], [name]"),
        ("sam123", "[name]123"),
        ("是李明吗", "是[name]吗"),
        ("ann是🦊", "[name]是[name]"),
        ("รักสมชายมาก", "รัก[name]มาก"),
        ("r2d2 and A.J. did", "[name] and [name] did"),
        ("a banner, b 2 samples", "a banner, b 2 samples"),
    ],
)
def test_names_are_found_as_whole_words_in_any_script(text, expected):
    assert MENTIONS.replaced(text) == expected


def test_a_guess_that_wins_by_key_words_is_searched_beyond_them():
    prompt = {"text": "Ann in a box", "key_words": [["ann"], ["box"]]}
    assert not MENTIONS.found_in_guess("Ann box", "right", prompt)
    assert MENTIONS.found_in_guess("Ann box, Sam smells", "right", prompt)
