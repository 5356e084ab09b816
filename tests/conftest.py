import os
from pathlib import Path

import pytest
from hypothesis import settings

from benchmarks.local_server import LocalServer
from tests.support.sockets import Lessons

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="add the slow tests")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    settings.load_profile("long" if config.getoption("--long") else "quick")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if "long" in item.keywords])
        items[:] = [item for item in items if "long" not in item.keywords]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("HANDPLAY_DATA")):
        pytest.skip("HANDPLAY_DATA does not name a folder of real hands")
    return Path(folder)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that only open rooms on it. None may leave a traceback in its log."""
    with LocalServer(tmp_path_factory.mktemp("shared") / "data") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_server(tmp_path):
    with LocalServer(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
async def lessons():
    opened = Lessons()
    yield opened
    await opened.close()


@pytest.fixture
async def lesson(lessons, server):
    return await lessons.open(server)
