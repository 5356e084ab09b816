from random import Random

from game_rules.games.air_art.hints import choose_hints, hint_times_ms, mask


def test_punctuation_shows_and_never_costs_a_hint():
    assert mask("AC/DC", ()) == [None, None, "/", None, None]
    given = {place for seed in range(50) for place in choose_hints("AC/DC", Random(seed))}
    assert given == {0, 1, 3, 4}


def test_at_most_a_third_of_the_letters_are_given():
    assert [len(choose_hints(word, Random(0))) for word in ("ox", "cat", "ice cream")] == [0, 1, 2]


def test_a_mark_stays_with_its_letter():
    assert mask("कि ब", [0]) == ["कि", " ", None]


def test_a_prompt_with_no_letters_is_hidden_whole():
    assert mask("🦒", ()) == [None]


def test_hints_come_in_the_later_part_of_the_turn():
    assert hint_times_ms(2, 60_000) == [24_000, 39_000]
