"""A zip file of the log, class lists and prompts, taken at one moment even while lessons run."""

import re
import zlib
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from game_rules.errors import UserError
from server.evidence.store import Store
from server.folder import DataFolder, write_private

_LISTS = ("classes", "prompts")
_LIST_FILE = re.compile(rf"({'|'.join(_LISTS)})/[^./\\:][^/\\:]*")
_CHUNK_BYTES = 1024 * 1024


def back_up(folder: DataFolder, output: Path) -> None:
    """The teacher's key and the certificate are left out: they are made anew."""
    if not output.parent.is_dir():
        raise UserError(f"There is no folder {output.parent}; choose another place.")
    # Made beside the output, so that if this is cut short no copy is left where nobody looks.
    with Store.reading(folder.evidence) as store, TemporaryDirectory(dir=output.parent) as scratch:
        copy, packed = Path(scratch, folder.evidence.name), Path(scratch, "backup.zip")
        copy.touch(mode=0o600)
        packed.touch(mode=0o600)
        store.copy_to(copy)
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zipped:
            zipped.write(copy, copy.name)
            for file in sorted(folder.path.glob("*/*")):
                name = file.relative_to(folder.path).as_posix()
                if _LIST_FILE.fullmatch(name) and file.is_file():
                    zipped.write(file, name)
        packed.replace(output)


def restore(backup: Path, folder: DataFolder) -> int:
    """Returns the number of lessons. Nothing reaches the folder until all has been read."""
    with folder.hold(), TemporaryDirectory(dir=folder.path) as scratch:
        staged = DataFolder(Path(scratch))
        names = _unpack(backup, staged)
        # SQLite would apply another file's write-ahead log to this one.
        in_the_way = (*names, f"{folder.evidence.name}-wal")
        if taken := [name for name in in_the_way if (folder.path / name).exists()]:
            raise UserError(
                f"{folder.path} already has {taken[0]}; move that folder aside, "
                "or restore into a new --data-dir."
            )
        with Store.reading(staged.evidence) as store:
            lessons = len(store.heads())
        for name in names:
            (folder.path / name).parent.mkdir(mode=0o700, exist_ok=True)
            (staged.path / name).replace(folder.path / name)
    return lessons


def _unpack(backup: Path, staged: DataFolder) -> list[str]:
    try:
        with ZipFile(backup) as zipped:
            names = [staged.evidence.name, *filter(_LIST_FILE.fullmatch, set(zipped.namelist()))]
            for name in names:
                (staged.path / name).parent.mkdir(exist_ok=True)
                with zipped.open(name) as source:
                    write_private(staged.path / name, iter(partial(source.read, _CHUNK_BYTES), b""))
    except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError):  # The last is a password.
        raise UserError(
            f"{backup} is not a whole backup; choose a file that `handplay backup` made."
        ) from None
    return names
