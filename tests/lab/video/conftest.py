import cv2
import pytest

from tests.lab.video.scenes import write_clip, yard

# The pictures are tiny, so threads would only spin.
cv2.setNumThreads(1)


@pytest.fixture(scope="session")
def yard_clip(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("yard") / "yard.mp4", yard())
