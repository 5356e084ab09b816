"""A bank's language and settings decide which guesses win."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game_rules.prompts import Judging, Prompt
from game_rules.text.judge import Judge, Judgement
from game_rules.text.language_rules import known_languages


def verdict(language, prompt, guess, **settings):
    judging = Judging(language=language, **settings)
    return Judge(Prompt(text=prompt, judging=judging)).verdict(guess)


def cases(**by_language):
    """Each is written `prompt>guess`, with semicolons between them."""
    return pytest.mark.parametrize(
        ("language", "prompt", "guess"),
        [
            (language, *pair.strip().split(">"))
            for language, pairs in by_language.items()
            for pair in pairs.split(";")
        ],
    )


@cases(
    en="""cat>cats; cats>cat; fox>foxes; baby>babies; knife>knives; mouse>mice; snowman>snowmen;
        salt and pepper>salt & pepper; R&D>r and d; seven>7; 21>twenty-one; three pigs>3 pigs;
        colour>color; center>centre; neighbours>neighbor; grey>gray; 1,000>1000; ½>1/2;
        3.5>3.5.; -5>−5; C++>c ++; Covid-19>covid 19; don't>dont; 2 + 3>2+3; 5 - 3>5-3;
        quiz>quizzes; vertex>vertices; hundred>100; 101>one hundred and one; odour>odor; 0.5>.5;
        x²>x^2; H₂O>h2o; 2×3>2 x 3; x − 2>X-2; R2-D2>r2d2; bat (animal)>bat; 5>5!""",
    fr="""le chat>chat; l'école>ecole; chat>un chat; école>l’école; l'eau>de l'eau; cheval>chevaux;
        pomme de terre>pommes de terre; chat noir>les chats noirs; œuf>oeuf; sept>7; 3,5>3.5;
        sel et poivre>sel & poivre; 1 000>1000""",
    es="el perro>perro; perro>los perros; lápiz>lapices; árbol>arbol; AÑO>año; siete>7",
    de="""der Hund>hund; Bäume>baeume; Bäume>baume; Baum>Baeume; Haus>Häuser; Straße>strasse;
        eins>1; 1.000>1000""",
    ar="قِطَّة>قطة; أسد>اسد; الشمس>شمس; قمر>القمر; قطة>قطه; سيارة>سيارات; سبعة>٧; 7>٧; كتاب>كتـاب",
    he="שָׁלוֹם>שלום; הכלב>כלב; ילד>ילדים",
    ja="ボーナス>ぼーなす; ねこ>ネコ; ガム>ｶﾞﾑ",
    el="γάτα>ΓΑΤΑ; ο σκύλος>ΣΚΥΛΟΣ; γάτα>γάτες; σκύλος>σκύλοι",
    ru="ёлка>елка; стол>столы; кошка>кошки; окно>окна",
    tr="ışık>IŞIK; inek>İNEK; kedi>kediler",
    it="il gatto>gatti",
    nl="de hond>honden; huis>huizen; boom>bomen; kat>katten",
    fa="کتاب>كتاب",
    uk="м'яч>мʼяч",
    pl="ryba>ryby",
    ro="școală>şcoală",
    no="en hund>hund",
    ca="l'escola>escoles",
    xx="cat>CAT",
)
def test_wins(language, prompt, guess):
    assert verdict(language, prompt, guess) is Judgement.RIGHT


@cases(
    en="elephant>elefant; car>care; four>for; universe>univers; new>news; hi>his",
    es="año>ano; ano>año; casa>caso",
    fr="porte>port",
    de="Hund>Hand",
    ja="かき>かぎ",
    ru="мой>мои; йод>иод",
    pl="żółć>zolc",
    vi="bàn>bán",
    lt="šuo>suo",
    tr="kale>kalem",
)
def test_is_only_close(language, prompt, guess):
    assert verdict(language, prompt, guess) is Judgement.CLOSE


@cases(
    en="""3.5>35; -5>5; 5>-5; 1/2>12; C++>c; C#>c; C++>C#; 50%>50; $5>5; 10²>102; 1½>11/2; .5>5;
        2:30>230; 3,5>35; 1 2>12; 2+3>23; ≠>=; Cl->Cl; (2+3)×4>2+3×4; 16>15; 007>seven;
        x-2>x2; 1/x>1x; y=-x>y=x; 5!>5; f(x)>fx; a/b>ab; 2x>2-x""",
    fr="3,5>35; 106>110; un chat>a chat noir",
    ar="٣٫٥>٣٥",
)
def test_digits_and_signs_are_never_folded_away_or_forgiven(language, prompt, guess):
    found = verdict(language, prompt, guess, forgiving_spelling=True)
    assert found in (Judgement.WRONG, Judgement.WITHHELD)


@cases(
    en="""elephant>elefant; elephant>elifant; giraffe>jiraf; rabbit>rabit; dinosaur>dinosor;
        pencil>pensil; scissors>sizzors; turtle>turtel; duck>duk; kite>kight; flower>flowr""",
    fr="éléphant>éléfan; bateau>bato",
    es="vaca>baca; huevo>uebo",
    de="Vogel>fogel; Hund>hunt",
)
def test_forgiving_spelling_takes_what_sounds_right(language, prompt, guess):
    assert verdict(language, prompt, guess, forgiving_spelling=True) is Judgement.RIGHT
    assert verdict(language, prompt, guess) is not Judgement.RIGHT


@cases(
    en="""house>horse; house>mouse; cat>hat; pear>bear; carrot>parrot; bridge>fridge; boat>bot;
        mountain>fountain; glasses>classes; bear>beer""",
    es="año>ano; araña>arana; montaña>montana",
)
def test_forgiving_spelling_takes_no_other_word(language, prompt, guess):
    assert verdict(language, prompt, guess, forgiving_spelling=True) is not Judgement.RIGHT


@cases(
    fr="élève>eleve; l'école>ecole; éléphant>elephant",
    de="Bäume>baeume; Straße>strasse",
    el="γάτα>γατα",
    ru="ёлка>елка",
)
def test_exact_accents_leaves_a_guess_without_them_close(language, prompt, guess):
    for forgiving in (False, True):
        settings = {"exact_accents": True, "forgiving_spelling": forgiving}
        assert verdict(language, prompt, guess, **settings) is Judgement.CLOSE
        assert verdict(language, prompt, prompt.title(), **settings) is Judgement.RIGHT


def test_a_region_makes_no_difference():
    assert verdict("fr-CA", "le chat", "chat") is Judgement.RIGHT


@given(st.sampled_from(known_languages()), st.text(min_size=1), st.text(), st.booleans())
def test_any_prompt_wins_itself_and_any_guess_is_judged(language, prompt, guess, strict):
    settings = {"exact_accents": strict, "forgiving_spelling": not strict}
    assert verdict(language, prompt, prompt, **settings) is Judgement.RIGHT
    assert verdict(language, prompt, guess, **settings) in Judgement
