import hashlib
import io
import zipfile

from clients.camera.tracker import _bundled_model
from scripts.camera_files import SHA256


def test_the_two_parts_give_back_mediapipes_own_networks():
    with zipfile.ZipFile(io.BytesIO(_bundled_model())) as task:
        hashes = {hashlib.sha256(task.read(name)).hexdigest() for name in task.namelist()}
    assert hashes == {digest for name, digest in SHA256.items() if name.endswith("_full.tflite")}
