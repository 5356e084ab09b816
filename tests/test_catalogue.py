"""The catalogue is whole in every language, and holds every word that a page or report shows."""

import json
import re
from functools import cache

import pytest

from game_rules.text.catalogue import ENGLISH, languages
from scripts.missing_translations import (
    PAGES_PARTS,
    ROOT,
    SERVERS_PARTS,
    counts_by_form,
    english_files,
    file_in,
    missing,
    plural_stem,
    read,
    translated_languages,
    wanted,
)
from tests.support.text_in_code import HOLE, read_source

SIDES = {
    "pages": (PAGES_PARTS, ("clients/**/*.py", "clients/web/src/**/*.ts*")),
    "server": (
        SERVERS_PARTS,
        (
            "game_rules/**/*.py",
            "server/**/*.py",
            "lab/**/*.py",
            "game_rules/**/*.html",
            "server/**/*.html",
        ),
    ),
}
READ_BY_THE_BUILD = {"language.name"}


@cache
def sources(side):
    # The command line borrows from both sides.
    files = (file for pattern in (*SIDES[side][1], "handplay/*.py") for file in ROOT.glob(pattern))
    return {
        file.relative_to(ROOT).as_posix(): read_source(file.name, file.read_text("utf-8"))
        for file in files
        if "node_modules" not in file.parts and not file.name.endswith(".d.ts")
    }


def english(side):
    return {key: each for file in english_files(SIDES[side][0]) for key, each in read(file).items()}


def placeholders(sentence):
    return set(re.findall(r"\{([^{}]*)\}", sentence))


def wrong_translations(source, translated, language):
    """Keys that English lacks, or whose placeholders differ. One number may be spelt out."""
    needed = wanted(source, language)
    spelt_out = [form for form, counts in counts_by_form(language).items() if len(counts) == 1]
    for key, sentence in translated.items():
        stem = plural_stem(key)
        model = needed.get(f"{stem}_other" if stem else key)
        optional = {"count"} if stem and key.rpartition("_")[2] in spelt_out else set()
        has_stray_brace = re.search("[{}]", re.sub(r"\{\w+\}", "", sentence))
        if (
            model is None
            or has_stray_brace
            or (sentence and placeholders(sentence) | optional != placeholders(model) | optional)
        ):
            yield key


def wrong_calls(sentences, reading):
    for key, given in reading.calls:
        sentence = sentences.get(key) or sentences.get(f"{key}_other")
        if sentence is None or (given is not None and placeholders(sentence) - given):
            yield key


def unused_keys(keys, strings, known_words):
    """A key that is put together as the code runs counts if each piece is a word of the code."""
    patterns = [
        re.compile(r"([\w.-]*)".join(map(re.escape, each.split(HOLE))))
        for each in strings
        if HOLE in each and "." in each and re.fullmatch(r"[\w.\0-]+", each)
    ]

    def is_put_together(key):
        fits = filter(None, (pattern.fullmatch(key) for pattern in patterns))
        return any(all(p in known_words or p.isdigit() for p in fit.groups()) for fit in fits)

    stems = {plural_stem(key) or key for key in keys}
    return sorted(key for key in stems if key not in strings and not is_put_together(key))


@pytest.mark.parametrize("language", translated_languages())
def test_no_key_is_missing(language):
    lacking = [
        key
        for file in english_files()
        for key in missing(read(file), read(file_in(language, file)), language)
    ]
    assert not lacking, f"See: python scripts/missing_translations.py {language}"


@pytest.mark.parametrize("language", [ENGLISH, *translated_languages()])
def test_each_sentence_has_the_key_and_placeholders_of_its_english(language):
    for file in english_files():
        assert not [*wrong_translations(read(file), read(file_in(language, file)), language)], file


@pytest.mark.parametrize("language", [ENGLISH, *translated_languages()])
def test_a_key_that_is_in_two_parts_says_the_same_in_both(language):
    said = {}
    for file in english_files():
        for key, sentence in read(file_in(language, file)).items():
            assert said.setdefault(key, sentence) == sentence, f"{key} in {file}"


def test_only_plurals_end_as_plurals_do():
    keys = english("pages") | english("server")
    assert not [key for key in keys if (stem := plural_stem(key)) and f"{stem}_other" not in keys]


def test_the_server_and_the_pages_speak_the_same_languages():
    assert set(languages()) == {ENGLISH, *translated_languages()}


@pytest.mark.parametrize("side", SIDES)
def test_the_code_asks_for_keys_that_exist_and_gives_their_values(side):
    own, both = english(side), english("pages") | english("server")
    assert not [
        (name, key)
        for name, reading in sources(side).items()
        for key in wrong_calls(both if name.startswith("handplay/") else own, reading)
    ]


@pytest.mark.parametrize("side", SIDES)
def test_no_key_is_unused(side):
    def strings(*sides):
        return {text for each in sides for read in sources(each).values() for text in read.strings}

    schema = (ROOT / "docs/protocol.schema.json").read_text("utf-8")
    constants = json.dumps(read(ROOT / "clients/web/src/constants.json"))
    banks = {file.name.partition(".")[0] for file in ROOT.glob("game_rules/data/prompts/*")}
    fields = {name for each in sources(side).values() for name in each.fields}
    known = strings(*SIDES) | fields | banks | set(re.findall(r'"([\w-]+)"', schema + constants))
    assert not unused_keys(english(side), strings(side) | READ_BY_THE_BUILD, known)


@pytest.mark.parametrize("side", SIDES)
def test_no_visible_text_is_outside_the_catalogue(side):
    keys = english(side).keys()  # Some components take a key as their title.
    assert not [
        (name, words) for name, each in sources(side).items() for words in each.loose_words - keys
    ]


def test_no_page_takes_its_words_before_it_draws():
    assert not {name: e.early_calls for name, e in sources("pages").items() if e.early_calls}


def test_a_missing_key_or_plural_form_is_caught():
    source = {"go": "Go", "cats_one": "1 cat", "cats_other": "{count} cats"}
    assert [*missing(source, {"go": "", "cats_other": "x"}, "de")] == ["go", "cats_one"]
    assert {"cats_two", "cats_few"} < missing(source, {}, "ar").keys()


@pytest.mark.parametrize(
    "translated",
    [
        {"hi": "Salut {nom}"},
        {"hi": "Salut"},
        {"hi": "{name} {"},
        {"bye": "Adieu"},
        {"cats_one": "1 chat"},
    ],
)
def test_a_wrong_placeholder_or_a_key_left_over_is_caught(translated):
    source = {"hi": "Hi {name}", "cats_one": "1 cat", "cats_other": "{count} cats"}
    assert [*wrong_translations(source, translated, "fr")] == [*translated]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.tsx", 'const A = () => t("hi", { who })'),
        ("a.py", 'Phrase("hi")'),
        ("a.py", 'Phrase("ho", name=1)'),
        ("a.html", '{{ t("hi", who=1) }}'),
    ],
)
def test_a_wrong_call_is_caught(name, source):
    assert [*wrong_calls({"hi": "Hi {name}"}, read_source(name, source))]


def test_an_unused_key_is_caught():
    strings = read_source("a.ts", 'f("go", `team.${colour}`, "cats")').strings
    keys = ["go", "stop", "team.red", "team.mauve", "cats_other", "dogs_other"]
    assert unused_keys(keys, strings, {"red"}) == ["dogs", "stop", "team.mauve"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.tsx", "<p>Hello</p>"),
        ("a.tsx", '<img alt="cat" />'),
        ("a.tsx", '<p>{on ? "yes" : t("no")}</p>'),
        ("a.tsx", "<b title={`${count} points`} />"),
        ("a.ts", 'announce("saved")'),
        ("a.ts", 'const label = "Try again"'),
        ("a.html", "<p>{{ count }} points</p>"),
        ("a.html", '<table aria-label="Teams">'),
        ("a.html", '{{ " (late)" if late }}'),
    ],
)
def test_visible_text_in_code_is_caught(name, source):
    assert read_source(name, source).loose_words


def test_words_taken_as_a_module_loads_are_caught():
    assert read_source("a.ts", 'const a = { b: t("c"), d: () => t("e") }').early_calls == ['t("c")']
