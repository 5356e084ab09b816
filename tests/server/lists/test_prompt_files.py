from random import Random

import pytest

from game_rules import limits
from game_rules.errors import UserError
from game_rules.prompts import Judging, Prompt, next_prompt
from game_rules.text.judge import Judge, Judgement
from game_rules.text.rude_words import is_rude
from server.lists.prompt_files import WordList, WrittenPrompt, read_bank, read_word_list
from tests.support.rooms import LIBRARY

CLEAN = [Prompt(text="café", other_answers=("coffee shop", "diner")), Prompt(text="ice cream")]


@pytest.mark.parametrize("name", ["easy", "medium", "hard"])
def test_a_bundled_bank_is_large_clean_and_winnable(name):
    bank = LIBRARY.banks[name]
    assert len(bank) >= 100
    for prompt in bank:
        assert prompt.other_answers
        assert bool(prompt.key_words) == (name != "easy")
        assert not any(map(is_rude, (prompt.text, *prompt.other_answers)))
        if prompt.key_words:
            key_words = " and ".join(group[-1] for group in prompt.key_words)
            assert Judge(prompt).verdict(key_words) is Judgement.RIGHT


@pytest.mark.parametrize(
    "text",
    [
        "prompt,other answers\ncafé,coffee shop|diner\nice cream,\n",
        "\ufeffPROMPT;Other Answers\r\ncafé;coffee shop|diner\r\n;\r\nice cream;\r\n",
        "Week 3\n\nanswers\tword\ncoffee shop, diner\t café \n\tice cream\n\tIce-Cream",
        'word,answers,notes\n"cafe\u0301","coffee shop; diner",x\nice cream',
    ],
)
def test_a_file_as_people_save_it_reads_the_same(text):
    assert read_bank("list.csv", text.encode()) == CLEAN


def test_a_plain_list_needs_no_header():
    assert [prompt.text for prompt in read_bank("list.txt", b"cat\n\ndog\n")] == ["cat", "dog"]
    assert read_bank("list.txt", b"cat\nready, steady, go\ndog")[1].text == "ready, steady, go"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Term 1\nweek 3\nword bank\ncat", "utf-8"),
        ("London\n\nParis\nRome", "utf-8"),
        ("Item\nねこ\nネコ\nR&D\nR and D", "utf-8"),
        ("mot\nchat", "utf-32"),
        ("Zoë\ncafé\nforêt", "cp1252"),
        ("кошка\nсобака\nсолнце\nмашина", "cp1251"),
        ("ねこ\nいぬ\n太陽\n自動車", "cp932"),
    ],
)
def test_a_kept_bank_loses_no_prompt_to_its_looks_or_to_the_servers_language(text, encoding):
    bank = read_bank("list.txt", text.encode(encoding))
    assert [prompt.text for prompt in bank] == [*filter(None, text.splitlines())]


@pytest.mark.parametrize("title", ["Pets:", "# Pets", "Week 3\n", "Term"])
def test_a_kept_bank_still_loses_a_marked_title(title):
    assert len(read_bank("list.txt", f"{title}\ncat\ndog".encode())) == 2


def test_a_word_list_downloads_and_imports_unchanged():
    items = """[{"word": "=1+1", "answers": ["-2", "two"], "key words": "a,b+c", "level": 1},
        {"word": "1. a, b"}, {"word": "=1 + 1"}]"""
    prompts = read_word_list("list.json", items.encode()).prompts
    assert [each.cells() for each in prompts] == [
        ["=1+1", "-2|two", "a|b + c", "1"],
        ["1. a, b", "", "", ""],
    ]
    like_titles = [WrittenPrompt(prompt=text) for text in ("Week 3", "word", "note:")]
    kept = WordList([*prompts, *like_titles], Judging(language="fr", exact_accents=True))
    assert read_word_list("list.csv", kept.as_csv()) == kept


def test_the_banks_language_says_which_prompts_repeat():
    def kept(language):
        file = read_word_list("list", "año\nano\n3.5\n35".encode(), Judging(language=language))
        return [each.prompt for each in file.prompts]

    assert (kept("es"), kept("en")) == (["año", "ano", "3.5", "35"], ["año", "3.5", "35"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no prompts"),
        (b"cat, dog, fish\nsun, moon", "Which column"),
        (b"cat,kitten\ndog,puppy", "Which column"),
        (b"prompt,answers\ncat,kitten,kitty", "Row 2.* more cells"),
        (b"prompt,bank language\ncat,French", '"French" is not a setting'),
        (b"cat\n" + b"x" * 61, "Row 2: .* at most 60"),
        (b"".join(b"%d\n" % n for n in range(limits.PROMPTS_IN_BANK + 1)), "more than 5000"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_with_its_cause(data, cause):
    with pytest.raises(UserError, match=f"list.csv.*{cause}"):
        read_bank("list.csv", data)


def test_no_prompt_repeats_until_the_bank_is_used_up():
    bank, chance, earlier = [Prompt(text=letter) for letter in "abcde"], Random(0), ["elsewhere"]
    for _ in range(20):
        earlier.append(bank[next_prompt(bank, earlier, chance)].text)
    assert all(sorted(earlier[at : at + 5]) == list("abcde") for at in range(1, 21, 5))
