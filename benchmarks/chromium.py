"""Headless Chromium, for benchmarks. HANDPLAY_CHROMIUM can name another Chromium or Chrome."""

import os
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Browser, Page, async_playwright


@asynccontextmanager
async def chromium(film: Path | None = None) -> AsyncIterator[Browser]:
    """Its camera plays `film`, which is JPEG frames laid end to end, or else a test pattern."""
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("HANDPLAY_CHROMIUM", "chromium")),
            args=[
                "--use-fake-device-for-media-stream",
                "--use-fake-ui-for-media-stream",
                "--enable-unsafe-swiftshader",
                "--no-proxy-server",
                *([f"--use-file-for-fake-video-capture={film}"] if film else []),
            ],
        ) as browser,
    ):
        yield browser


async def new_device(browser: Browser, script: str = "") -> Page:
    """A page with storage of its own, past the certificate warning. `script` runs at each load."""
    page = await browser.new_page(ignore_https_errors=True)
    if script:
        await page.add_init_script(script)
    return page
