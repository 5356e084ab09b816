import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def hand_data() -> Path:
    if not (folder := os.environ.get("HANDPLAY_DATA")):
        pytest.skip("set HANDPLAY_DATA to the folder of recorded hands")
    return Path(folder) / "hands"
