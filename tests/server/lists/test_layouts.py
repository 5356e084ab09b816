"""The files that schools have are read rightly with nothing picked."""

import pytest

from game_rules.errors import UserError
from server.lists.class_files import PUPILS
from server.lists.prompt_files import PROMPTS
from tests.support.lists import labels, marks, read, workbook

TWO = ["Zoë Adams", "Sam de Wit"]
HALVES = [["Adams", "Zoë", "7B"], ["de Wit", "Sam", "7B"]]
WHOLES = [["Adams, Zoë", "F"], ["de Wit, Sam", "M"]]

SYSTEMS = {
    "Classroom": "Last Name,First Name,Email Address,Essay\nDate,,,1 Sep\nPoints,,,100\n"
    "Class average,,,81\nAdams,Zoë,z@x.example,80\nde Wit,Sam,s@x.example,82",
    "Classroom in French": "Nom,Prénom,Adresse e-mail,Dictée\nDate,,,1 sept.\nPoints,,,20\n"
    "Moyenne de la classe,,,14\nAdams,Zoë,z@x.example,12\nde Wit,Sam,s@x.example,16",
    "Canvas": "Student,ID,SIS User ID,Section,Quiz (1)\n,,,,Manual Posting\n"
    '  Points Possible,,,,10\n"Adams, Zoë",1,a,7B,8\n"de Wit, Sam",2,,7B,\n"Student, Test",3,,7B,',
    "Canvas in Spanish": "Estudiante,ID,SIS User ID\nPuntos posibles,,\n"
    '"Adams, Zoë",1,a\n"de Wit, Sam",2,b\n"de prueba, Estudiante",3,',
    "Moodle": '"First name","Last name","ID number","Email address",Groups\n'
    "Zoë,Adams,,z@x.example,A\nSam,de Wit,,s@x.example,\n,Overall average,,,",
    "Moodle's users": "username,firstname,lastname,email\nza,Zoë,Adams,z@x\nsw,Sam,de Wit,s@x",
    "Teams": (
        "1. Summary\nMeeting title\tComputing\nAttended participants\t3\n\n2. Participants\n"
        "Name\tFirst Join\tLast Leave\tEmail\tRole\nPia Rao\t9:00\t9:50\tp@x\tOrganizer\n"
        "Zoë Adams\t9:01\t9:50\tz@x\tPresenter\nSam de Wit (Guest)\t9:02\t9:50\t\tAttendee\n\n"
        "3. In-Meeting Activities\nName\tJoin Time\tLeave Time\tDuration\tEmail\tRole\n"
        "Pia Rao\t9:00\t9:50\t50m\tp@x\tOrganizer\nZoë Adams\t9:01\t9:50\t49m\tz@x\tPresenter"
    ).encode("utf-16"),
    "Teams' list": "Full Name\tUser Action\tTimestamp\nZoë Adams\tJoined\t9:01\n"
    "Sam de Wit\tJoined\t9:02\nZoë Adams\tLeft\t9:40",
    "SIMS": workbook(a=[["Preferred Surname", "Preferred Forename", "Reg"], *HALVES]),
    "SIMS, legal and preferred": workbook(a=[["Legal Surname", "Preferred Forename"], *HALVES]),
    "SIMS, forenames": workbook(a=[["Surname", "Forenames", "Form"], *HALVES]),
    "SIMS, footer": workbook(
        a=[["Group List"], [], ["Name", "Gender"], *WHOLES, [], ["Males: 1"], ["Oak Lane"]]
    ),
    "Arbor": "Arbor Student ID,Legal First Name,Legal Last Name,Preferred First Name\n"
    "1,Zoë,Adams,\n2,Samuel,de Wit,Sam",
    "OneRoster": "sourcedId,status,enabledUser,role,username,givenName,familyName\n"
    "1,,true,teacher,pr,Pia,Rao\n2,,true,student,za,Zoë,Adams\n3,active,true,student,s,Sam,de Wit\n"
    "4,tobedeleted,true,student,lw,Li,Wei\n5,,true,aide,jo,Jo,Bell",
    "Google Admin": "First Name [Required],Last Name [Required],Status [READ ONLY]\r\n"
    "Zoë,Adams,Active\r\nSam,de Wit,Active\r\nLi,Wei,Suspended\r\n",
    "a preamble": workbook(
        a=[["Teacher Name", "Mrs Rao"], ["Students", 2], [], ["Student's name", "Sex"], *WHOLES]
    ),
    "no gap before the footer": "Name,Sex,DOB\nZoë Adams,F,1\nSam de Wit,M,2\nOak Lane,,",
    "a footer under one column": "Name\nAdams,Zoë\nde Wit, Sam\n\nOak Lane",
    "a title alone": workbook(a=[["Robins"], ["Adams, Zoë"], ["de Wit, Sam"]]),
    "a mark book": "Name,Test\nOut of,20\nZoë Adams,1\nSam de Wit*,3\nMean score,2",
    "a leaver": "Name,Status\nZoë Adams,Active\nLi Wei,Withdrawn\nSam de Wit,Active",
    "addresses first": "z@x.example Zoë Adams\ns@x.example Sam de Wit",
    "Outlook": "To: Zoë Adams <z@x.example>; de Wit, Sam <s@x.example>",
    "Gmail": 'Zoë Adams <z@x.example>,\n"de Wit, Sam" <s@x.example>,\n',
    "addresses beside": "Zoë Adams\tz@x.example\nSam de Wit\ts@x.example",
    "Dutch": "Roepnaam;Tussenvoegsel;Achternaam\nZoë;;Adams\nSam;de;Wit",
    "Spanish": "Nombre;Primer apellido;Segundo apellido\nZoë;Adams;\nSam;de;Wit",
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_known_layout_gives_its_pupils_and_nobody_else(system):
    assert labels(read(PUPILS, SYSTEMS[system])) == TWO


@pytest.mark.parametrize(
    "heading",
    [
        "Schüler",
        "Élève",
        "Alumno/a",
        "Leerling",
        "Uczeń",
        "Имя",
        "ФИО",
        "ΟΝΟΜΑ",
        "Öğrenci",
        "الاسم",
        "שם",
        "氏名",
        "姓名",
        "이름",
    ],
)
def test_a_heading_in_another_language_is_no_pupil(heading):
    assert labels(read(PUPILS, f"{heading}\nAnna\nBen\nCem")) == ["Anna", "Ben", "Cem"]


@pytest.mark.parametrize(
    "headings",
    ["Name;Vorname", "NOM;Prénom", "Nazwisko;Imię", "Фамилия;Имя", "SOYADI;ADI", "اللقب;الاسم"],
)
def test_both_halves_of_a_name_are_found_in_other_languages(headings):
    assert labels(read(PUPILS, f"{headings}\nAdams;Zoë\nde Wit;Sam")) == TWO


@pytest.mark.parametrize(
    ("text", "prompts"),
    [
        ("term\nsequence\nratio", "term sequence ratio"),
        ("noun\nword\nverb", "noun word verb"),
        ("noun\nverb\n\nword\nprompt", "noun verb word prompt"),
        ("word\nnoun\nword", "noun word"),
        ("Keyword,Definition\nratio,a comparison\nterm,a part of a sum", "ratio term"),
        ("Key words\tMeaning\nratio\ta comparison", "ratio"),
        ("Week 3 spellings\nbecause\nfriend", "because friend"),
        ("Week 3\nbecause\nWeek 4\nfriend\n\nTotal: 2", "because friend"),
        ("Term\nratio\nsum", "ratio sum"),
        ("Words to learn\ncat\ndog", "cat dog"),
        ("keyword\nloop", "keyword loop"),
        ("word,definition\ncat,pet\n\nterm,example\ndog,pet", "cat term dog"),
        ("London\ncat\ndog", "London cat dog"),
        ("cat\n\ndog\nsun", "cat dog sun"),
        ("Week 3 spellings\ncat, dog, sun", "cat dog sun"),
        ("Term,Definition\nratio,a comparison\nword,a unit", "ratio word"),
        ("Mot;Traduction\nchat;cat", "chat"),
    ],
)
def test_a_word_list_keeps_its_words_and_loses_its_titles(text, prompts):
    assert labels(read(PROMPTS, text)) == prompts.split()


EIGHT = [
    *("Zoë Adams", "Samuel Okafor", "Siobhán O'Neil", "Thị Minh Nguyễn"),
    *("Pieter van der Berg", "Amelia Smith-Jones", "Łukasz Kowalski", "Rose Green"),
]
SAMPLES = {
    "western.csv": ["Zoë Adams", "José Núñez", "Chloé Müller"],
    "polish.csv": ["Łukasz Żak", "Małgorzata Świątek", "Paweł Wójcik", "Zofia Dąbrowska"],
    "czech.csv": ["Jiří Dvořák", "Tomáš Černý", "Eliška Růžičková"],
    "turkish.csv": ["Ayşe Yılmaz", "Çağla Öztürk", "İbrahim Şahin"],
    "canvas-grades.csv": ["Zoe Adams", "Sam Okafor"],
    "classroom-grades.csv": ["Zoe Adams", "Sam Okafor"],
    "footer.xlsx": EIGHT,
    "title-only.xlsx": EIGHT,
    "legal-and-preferred.xlsx": EIGHT,
    "forenames.xlsx": EIGHT,
    "preferred.xlsx": EIGHT,
    "preamble.xlsx": EIGHT,
    "google-admin.csv": EIGHT,
    "german-heading.csv": ["Anna", "Ben", "Cem"],
    "russian-heading.csv": ["Анна", "Борис", "Вера"],
    "addresses.txt": ["Zoe Adams", "Sam Okafor", "Li Wei"],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_sample_files(real_data, name):
    language = {"polish.csv": "pl", "czech.csv": "cs", "turkish.csv": "tr"}.get(name, "en")
    names = labels(read(PUPILS, (real_data / "lists" / name).read_bytes(), language))
    assert [each.lower() for each in names] == [each.lower() for each in SAMPLES[name]]


def test_the_sample_files_that_need_the_teacher(real_data):
    with pytest.raises(UserError, match="Which columns hold the name"):
        labels(read(PUPILS, (real_data / "lists/unknown-headings.csv").read_bytes()))
    namesakes = read(PUPILS, (real_data / "lists/namesakes.csv").read_bytes())
    assert marks(namesakes) == {3: "classes.repeat"}
