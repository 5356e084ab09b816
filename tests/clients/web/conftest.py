import pytest
from playwright.async_api import async_playwright

from tests.support.browser import Devices, launch


@pytest.fixture(scope="session")
async def playwright():
    async with async_playwright() as running:
        yield running


@pytest.fixture(scope="session")
async def browser(playwright):
    async with await launch(playwright) as running:
        yield running


@pytest.fixture
async def devices(browser):
    opened = Devices(browser)
    yield opened
    await opened.close()
    assert not opened.faults


@pytest.fixture
async def devices_with(playwright):
    """Makes devices in a browser of their own, started with these arguments."""
    started = []

    async def start(*arguments):
        browser = await launch(playwright, *arguments)
        started.append((browser, Devices(browser)))
        return started[-1][1]

    yield start
    for browser, opened in started:
        await browser.close()
        assert not opened.faults
