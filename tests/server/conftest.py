import pytest

from tests.support.whole_lesson import log_in


@pytest.fixture
def saved(tmp_path):
    """Puts a class's log in a new evidence file."""
    return lambda group: log_in(tmp_path, group.log).evidence


@pytest.fixture
def folder(tmp_path):
    """A data folder with the whole lesson in it."""
    return log_in(tmp_path / "data")
