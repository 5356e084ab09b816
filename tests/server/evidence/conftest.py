from contextlib import closing

import pytest

from server.evidence.store import Batch, Store


@pytest.fixture
def saved(tmp_path):
    """Puts a class's log in a new evidence file."""

    def save(group):
        path = tmp_path / "evidence.sqlite3"
        with closing(Store.writing(path)) as store:
            store.append([Batch("BCDFG", "2026-09-01T09:00:00.000+00:00", group.log)])
        return path

    return save
