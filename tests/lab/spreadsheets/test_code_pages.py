import pytest

from lab.spreadsheets.code_pages import likely_encoding, system_language

NAMES = {
    ("en-GB", "cp1252"): "Zoë Adams\nJosé Núñez\nChloé Müller\nAndré",
    ("pl", "cp1250"): "Łukasz Żak\nMałgorzata Świątek\nPaweł Wójcik",
    ("cs-CZ", "cp1250"): "Jiří Dvořák\nTomáš Černý\nEliška Růžičková",
    ("sr-Latn-RS", "cp1250"): "Đorđe Petrović\nŽeljka Ilić",
    ("sr", "cp1251"): "Ђорђе\nЖељка",
    ("tr", "cp1254"): "Ayşe Yılmaz\nÇağla Öztürk\nİbrahim Şahin",
    ("el", "cp1253"): "Ελένη\nΝίκος",
    ("he", "cp1255"): "נועה\nיוסי",
    ("ar-EG", "cp1256"): "ليلى\nعمر",
    ("lt", "cp1257"): "Eglė\nŽygimantas",
    ("ja", "cp932"): "山田 太郎\n佐藤 花子",
    ("zh-CN", "gbk"): "王小明\n李华",
    ("zh-TW", "cp950"): "王小明\n陳華",
    ("ko", "cp949"): "김민준\n이서연",
}


@pytest.mark.parametrize(("language", "code_page"), NAMES)
def test_the_teachers_language_settles_the_code_page_and_unicode_needs_none(language, code_page):
    for text in (NAMES[language, code_page], *NAMES[language, code_page].splitlines()):
        for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16"):
            data = f"name\n{text}".encode(encoding)
            assert data.decode(likely_encoding(data, language)) == f"name\n{text}"


def test_an_accent_far_down_a_file_counts():
    assert likely_encoding(b"Ann\n" * 100_000 + b"Zo\xeb\n", "en") == "cp1252"


@pytest.mark.parametrize(("setting", "tag"), [("pl_PL.UTF-8", "pl-PL"), ("C.UTF-8", "en")])
def test_the_systems_language_is_a_tag(monkeypatch, setting, tag):
    monkeypatch.setenv("LC_ALL", setting)
    assert system_language() == tag
