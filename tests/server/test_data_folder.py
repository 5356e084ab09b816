import os
import sys

import pytest

from game_rules.errors import UserError
from server.data_folder import DataFolder, write_private
from server.network.certificate import ensure_certificate, fingerprint


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot sync a folder")
def test_the_content_is_synced_before_it_takes_the_name_and_the_folder_after(tmp_path, monkeypatch):
    path, synced, fsync = tmp_path / "list.csv", [], os.fsync
    path.write_bytes(b"old")

    def watched(descriptor):
        fsync(descriptor)
        synced.append((os.fstat(descriptor).st_ino, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", watched)
    write_private(path, [b"new"])
    assert synced == [(path.stat().st_ino, b"old"), (tmp_path.stat().st_ino, b"new")]


@pytest.mark.parametrize("content", [b"", bytes(32), b"\xff" * 32])
def test_a_damaged_key_is_refused_and_a_damaged_certificate_is_made_again(tmp_path, content):
    folder = DataFolder(tmp_path)
    (tmp_path / "teacher.key").write_bytes(content)
    with pytest.raises(UserError, match="empty or damaged; delete it"):
        folder.teacher_key()

    folder.certificate.write_bytes(content)
    ensure_certificate(folder.certificate, ["localhost"])
    made = fingerprint(folder.certificate)
    ensure_certificate(folder.certificate, ["localhost"])
    assert fingerprint(folder.certificate) == made
