"""Looks at pages in other languages, while a test goes on driving them in English."""

from itertools import batched
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import expect

from tests.support.browser import PHONE, WALL

# For each width of page: how wide its pictures are drawn, and how many across and down a sheet.
_SHEETS = {PHONE["width"]: (280, 7, 3), WALL["width"]: (660, 3, 4)}
_CAPTION_PX = 16


class TranslatedPages:
    def __init__(self, languages, folder):
        self.languages = languages
        self.folder = Path(folder)
        self.too_wide = []
        self._pictures = {}

    async def look(self, page, name):
        """At 360 and 1920 px, in each language."""
        if "paused" not in name:  # A game is paused only to hold it still.
            await page.locator(".paused").evaluate_all("a => a.forEach(e => e.style.scale = 0)")
        before = page.viewport_size
        for language in self.languages:
            await read_in(page, language)
            await self.photograph(page, name, language)
        await read_in(page, "en")
        await page.set_viewport_size(before)

    async def photograph(self, page, name, language):
        for size in (PHONE, WALL):
            await page.set_viewport_size(size)
            file = self.folder / f"{language}-{name}-{size['width']}.jpg"
            await page.screenshot(path=file)
            self._pictures.setdefault((language, size["width"]), {})[name] = file
            if await page.evaluate(_TOO_WIDE):
                self.too_wide.append(file.name)

    def make_contact_sheets(self, title):
        for (language, page_width), files in self._pictures.items():
            width, across, down = _SHEETS[page_width]
            for number, some in enumerate(batched(files.items(), across * down, strict=False), 1):
                sheet = _contact_sheet(some, width, across)
                sheet.save(self.folder / f"sheet-{language}-{title}-{page_width}-{number}.png")


_TOO_WIDE = """[document.documentElement, ...document.querySelectorAll("dialog, .button")]
  .some((part) => part.scrollWidth > part.clientWidth + 1 && !part.closest(".peek"))"""


async def read_in(page, language):
    """As if the browser's own language had changed."""
    await page.evaluate(
        """(language) => {
          document.cookie = `language=${language}`;
          dispatchEvent(new Event("languagechange"));
        }""",
        language,
    )
    await expect(page.locator("html")).to_have_attribute("lang", language)


def _contact_sheet(files, width, across):
    pictures = {name: Image.open(file) for name, file in files}
    first = next(iter(pictures.values()))
    height = width * first.height // first.width
    rows = -(-len(pictures) // across)
    sheet = Image.new("RGB", (across * (width + 4), rows * (height + _CAPTION_PX)), "white")
    for place, (name, picture) in enumerate(pictures.items()):
        x, y = place % across * (width + 4), place // across * (height + _CAPTION_PX)
        ImageDraw.Draw(sheet).text((x, y + 2), name, "black")
        sheet.paste(picture.resize((width, height)), (x, y + _CAPTION_PX))
    return sheet
