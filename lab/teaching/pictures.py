"""Pictures to learn from: a folder of images for each class, or CIFAR-10's binary files."""

import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game_rules.errors import UserError
from lab.teaching.blueprints import picture_network
from lab.teaching.experiment import Examples, Experiment

MOST_PICTURES = 100_000
MOST_CLASSES = 100
FEWEST_IN_CLASS = 5

_SIDE = picture_network().side
_SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_CIFAR_CLASSES = "airplane automobile bird cat deer dog frog horse ship truck"
_CIFAR_RECORD_BYTES = 1 + 3 * _SIDE * _SIDE


def experiment(folder: Path, epochs: int, seed: int) -> tuple[Experiment, Examples]:
    """With the test set. Each class is split 60 / 20 / 20."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder; give one that has a folder for each class.")
    cifar_files = sorted(folder.glob("*_batch*.bin"))
    classes, examples = _read_cifar(cifar_files) if cifar_files else _read_folders(folder)
    rng = np.random.default_rng(seed)
    parts = []
    for label, name in enumerate(classes):
        rows = rng.permutation(np.flatnonzero(examples.labels == label))
        if len(rows) < FEWEST_IN_CLASS:
            raise UserError(
                f"Class {name} has only {len(rows)} pictures; give it {FEWEST_IN_CLASS} or more."
            )
        parts.append(np.split(rows, [len(rows) * 3 // 5, len(rows) * 4 // 5]))
    training, validation, test = (
        examples.rows(np.concatenate(part)) for part in zip(*parts, strict=True)
    )
    blueprint = picture_network(len(classes))
    return Experiment(blueprint, classes, training, validation, epochs, 32, 0.001, seed), test


def read_picture(path: Path, longest_side: int) -> Image.Image:
    """Upright, in colour, on white where it was transparent, and shrunk to fit."""
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(path) as file,
        ):
            file.thumbnail((longest_side, longest_side))
            picture = ImageOps.exif_transpose(file).convert("RGBA")
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise UserError(f"{path} is too large a picture; shrink or remove it.") from None
    except OSError, SyntaxError, ValueError:
        raise UserError(f"Cannot read {path} as a picture; replace or remove it.") from None
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _read_folders(folder: Path) -> tuple[list[str], Examples]:
    found = {each.name: _pictures_in(each) for each in _visible(folder) if each.is_dir()}
    files = {name: paths for name, paths in found.items() if paths}
    if not 2 <= len(files) <= MOST_CLASSES:
        raise UserError(
            f"{folder} needs 2 to {MOST_CLASSES} folders of JPEG or PNG pictures, and has "
            f"{len(files)}; make one for each class."
        )
    counts = [len(paths) for paths in files.values()]
    _check_count(sum(counts))
    pixels = [
        np.asarray(ImageOps.fit(read_picture(path, 4 * _SIDE), (_SIDE, _SIDE))).transpose(2, 0, 1)
        for paths in files.values()
        for path in paths
    ]
    return list(files), _examples(np.array(pixels), np.repeat(range(len(files)), counts))


def _read_cifar(files: list[Path]) -> tuple[list[str], Examples]:
    classes = _CIFAR_CLASSES.split()
    _check_count(sum(file.stat().st_size for file in files) // _CIFAR_RECORD_BYTES)
    batches = []
    for file in files:
        data = np.fromfile(file, np.uint8)
        if len(data) % _CIFAR_RECORD_BYTES or (data[::_CIFAR_RECORD_BYTES] >= len(classes)).any():
            raise UserError(f"{file} is not a whole CIFAR-10 binary file; download it again.")
        batches.append(data.reshape(-1, _CIFAR_RECORD_BYTES))
    records = np.concatenate(batches)
    return classes, _examples(records[:, 1:].reshape(-1, 3, _SIDE, _SIDE), records[:, 0])


def _examples(pixels: NDArray[np.uint8], labels: NDArray[np.integer]) -> Examples:
    return Examples(pixels / np.float16(255), labels.astype(np.int64))  # Half the memory.


def _pictures_in(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() in _SUFFIXES]


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith("."))


def _check_count(pictures: int) -> None:
    if pictures > MOST_PICTURES:
        raise UserError(f"That is {pictures:,} pictures; keep {MOST_PICTURES:,} or fewer.")
