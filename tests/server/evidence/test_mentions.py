import pytest

from server.evidence.mentions import Mentions

NAMES = ["Zoë O'Neil", "Sam B", "Sam 2", "李明", "🦊", "สมชาย", "Ann", "R2D2", "A.J."]
MENTIONS = Mentions((name, f"<{number}>") for number, name in enumerate(NAMES))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ZOE's cat", "<0>'s cat"),
        ("oneil, zoeoneil", "<0>, <0>"),
        ("sam123", "[name]123"),
        ("是李明吗", "是<3>吗"),
        ("ann是🦊", "<6>是<4>"),
        ("รักสมชายมาก", "รัก<5>มาก"),
        ("r2d2 and A.J. did", "<7> and <8> did"),
        ("a banner, b 2 samples", "a banner, b 2 samples"),
    ],
)
def test_names_are_found_as_whole_words_in_any_script(text, expected):
    assert MENTIONS.replaced(text) == expected
