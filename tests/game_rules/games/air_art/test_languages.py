"""Air Art in a room whose teacher, pupils or bank are not English."""

import pytest

from game_rules.games.air_art.computer_words import computer_words
from game_rules.library import Library
from game_rules.prompts import Judging, Prompt
from game_rules.protocol.messages import Join
from game_rules.round import SCREEN
from game_rules.text.judge import Judge, Judgement
from game_rules.text.names import made_up_names
from game_rules.text.rude_words import is_rude
from tests.support.rooms import LIBRARY, Class, refused

TRANSLATED = ["fr", "es", "de", "ar"]


@pytest.mark.parametrize(
    ("teacher", "settings", "played"),
    [
        ("de", {}, "easy.de"),
        ("pl", {}, "easy"),
        ("de", {"bank_language": "en"}, "easy"),
        ("en", {"bank": "computer", "bank_language": "ar"}, "computer.ar"),
        ("de", {"bank": "hard"}, "hard"),
    ],
)
def test_a_bundled_bank_follows_the_teachers_page_unless_they_choose(teacher, settings, played):
    group = Class(2)
    group.room.languages.note(teacher, is_teacher=True)
    group.room.languages.note("es", is_teacher=False)
    group.start(**settings)
    assert group.room.lesson.round.setup["settings"]["bank"] == played
    assert group.prompt in [prompt.text for prompt in LIBRARY.banks[played]]


@pytest.mark.parametrize(
    ("prompt", "backwards"), [("قطة", True), ("שלום", True), ("3 cats", False)]
)
def test_a_hint_runs_the_way_that_its_prompt_is_read(prompt, backwards):
    group = Class(2, library=Library({"easy": [Prompt(text=prompt)]}, LIBRARY.recogniser))
    group.start()
    assert group.view(SCREEN).stage.hint_right_to_left is backwards


def test_a_pupils_language_makes_up_their_name_and_is_filtered_for_everyone():
    group = Class(2)

    def join(name, language):
        attempt = f"{name} in {language}".ljust(16)
        ticket = group.room.admit(Join(names=[name], attempt=attempt, language=language))
        return group.room.lesson.roster.seat(ticket.seat).names[0]

    assert join("", "ar") in made_up_names("ar")
    assert join("", "pl") in made_up_names("en")
    with refused("name_not_allowed"):
        join("Merde", "fr")
    group.room.languages.note("de", is_teacher=False)
    with refused("name_not_allowed"):
        join("Arschloch", "en")

    group.start(bank="giraffe", share_any_guess=True)
    for text in ("Kacke", "con queso"):
        group.guess(group.guessers[0], text)
    assert [each.text for each in group.view(group.artist).stage.guessing.guesses] == ["con queso"]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translated_bank_is_whole_and_polite(language):
    for name in ("easy", "computer"):
        bank = LIBRARY.banks[f"{name}.{language}"]
        assert len(bank) == len(LIBRARY.banks[name])
        assert bank[0].judging == Judging(language=language, forgiving_spelling=name == "easy")
        answers = [text for prompt in bank for text in (prompt.text, *prompt.other_answers)]
        assert [text for text in answers if is_rude(text, [language])] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_of_the_computers_words_wins_its_own_prompt_and_no_other(language):
    said = [*computer_words(language).values()]
    for prompt in LIBRARY.banks[f"computer.{language}"]:
        judge = Judge(prompt)
        assert [word for word in said if judge.verdict(word) is Judgement.RIGHT] == [prompt.text]


@pytest.mark.long
@pytest.mark.parametrize("bank", ["easy", *(f"easy.{language}" for language in TRANSLATED)])
def test_forgiving_spelling_lets_no_easy_prompt_win_another(bank):
    prompts = LIBRARY.banks[bank]
    for prompt in prompts:
        judge = Judge(prompt)
        alike = [each.text for each in prompts if abs(len(each.text) - len(prompt.text)) <= 2]
        winners = {text for text in alike if judge.verdict(text) is Judgement.RIGHT}
        assert winners <= {prompt.text, *prompt.other_answers}
