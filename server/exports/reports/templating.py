"""The templates, ready to be filled in one language. They escape everything."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from babel.dates import format_date, format_time
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from game_rules.history.game_history import Section
from game_rules.history.team_names import team_name
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.text.catalogue import Phrase, isolated, locale_of
from server.exports.lessons import history_of, local_time


@cache
def templates(language: str) -> Environment:
    locale = locale_of(language)

    def worded(value: object) -> object:
        return value.worded(language) if isinstance(value, Phrase) else value

    def t(key: str, /, **values: object) -> str:
        return Phrase(key, **values).worded(language)

    def listed(items: Iterable[Phrase | str]) -> str:
        comma = t("report.comma")
        return comma.join(isolated(str(worded(each)), comma) for each in items)

    def rendered(section: Section) -> str:
        return _game_template(language, section.package, section.template).render(section.values)

    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=worded,
    )
    environment.globals.update(
        t=t,
        language=language,
        direction=locale.text_direction,
        history_of=history_of,
        team_name=team_name,
        team_names=TEAM_NAMES,
    )
    environment.filters.update(
        listed=listed,
        rendered=rendered,
        day=lambda logged: format_date(local_time(logged), "full", locale),
        time=lambda logged: format_time(local_time(logged), "short", locale=locale),
    )
    return environment


@cache
def _game_template(language: str, package: str, name: str) -> Template:
    return templates(language).from_string(files(package).joinpath(name).read_text("utf-8"))
