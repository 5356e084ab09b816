"""Gathers the licence of everything in the download, from the packages that it was made of."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_NOT_TEXT = (".rtf", ".docx", ".py", ".pyc")
_LEFT_OUT = ("pip", "tk", "tzdata", "ca-certificates")
_WEIGHTS = (
    "The trained weights carry the credits and licences of their data, which hand-model.md,\n"
    "throw-model.md and sketch-model.md in the Manual folder give."
)


def all_licences(root: Path, conda_prefix: Path, packages: Path) -> str:
    own = _section("Handplay", _WEIGHTS, [root / "LICENSE", *packages.glob("**/NOTICES.txt")])
    return "\n\n".join([own, *_of_conda(conda_prefix), *_of_wheels(packages)])


def _of_conda(prefix: Path) -> Iterator[str]:
    for file in sorted(prefix.glob("conda-meta/*.json")):
        record = json.loads(file.read_bytes())
        if record["name"] not in _LEFT_OUT:
            texts = Path(record["extracted_package_dir"]).glob("info/licenses/**/*")
            yield _section(f"{record['name']} {record['version']}", record["license"], texts)


def _of_wheels(packages: Path) -> Iterator[str]:
    for each in sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower()):
        if each.name != "handplay":
            stated = each.metadata.get("License-Expression") or each.metadata.get("License", "")
            texts = (
                packages / file for file in each.files or () if _LICENCE_FILE.search(str(file))
            )
            author = each.metadata.get("Author") or each.metadata.get("Author-email")
            title = f"{each.name} {each.version}" + (f", by {author}" if author else "")
            yield _section(title, stated, texts)


def _section(title: str, stated: str, files: Iterable[Path]) -> str:
    texts = [
        file.read_text("utf-8", "replace").strip()
        for file in files
        if file.is_file() and file.suffix.lower() not in _NOT_TEXT
    ]
    if not (stated or texts):
        raise SystemExit(f"{title} states no licence, so it cannot be passed on.")
    return "\n\n".join([f"########## {title} ##########", *filter(None, [stated, *texts])])
