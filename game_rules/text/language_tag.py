"""The name of a language, as browsers and operating systems give it."""

from typing import Annotated

from pydantic import AfterValidator, Field


def _without_region(tag: str) -> str:
    return tag.replace("_", "-").partition("-")[0].lower()


LanguageTag = Annotated[
    str,
    Field(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,4}$"),
    AfterValidator(_without_region),
]
"""`fr-CA` is accepted, and kept as `fr`."""
