import shutil

import pytest

from tests.release.format_1_facts import FORMAT_1


@pytest.fixture
def data_dir(tmp_path):
    """A copy, since opening a folder may write to it."""
    return shutil.copytree(FORMAT_1 / "data", tmp_path / "data")
