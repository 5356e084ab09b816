"""Real symbols, written with a pen, fitted to the symbol network's 16 x 16."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.lib.npyio import NpzFile
from numpy.typing import NDArray
from PIL import Image, ImageOps

from game_rules.errors import UserError
from lab.records import data_places
from lab.teaching.experiment import Array, Examples
from lab.teaching.symbols import SIDE, SPAN

_FILE_NAME = "plus-x-zero-bitmaps.npz"
_LABELS = ("zero", "plus", "x")
_MOST_BYTES = 100_000_000


def read_handwriting(data: Path) -> Examples:
    """From the file itself, or from a data folder that holds it."""
    files = (data, *(place / _FILE_NAME for place in data_places(data, "sketches")))
    path = next((file for file in files if file.is_file()), None)
    if not path:
        raise UserError(f"There is no {_FILE_NAME} at {data}; give a data folder, or that file.")
    try:
        with path.open("rb") as file, NpzFile(file, allow_pickle=False) as arrays:
            if arrays.zip and sum(each.file_size for each in arrays.zip.filelist) > _MOST_BYTES:
                raise UserError(f"{path} holds over {_MOST_BYTES:,} bytes; use fewer symbols.")
            images, labels = arrays["images"], [_LABELS.index(name) for name in arrays["labels"]]
        if images.dtype != np.uint8 or images.ndim != 3 or not 0 < len(images) == len(labels):
            raise ValueError
    except BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error:
        raise UserError(
            f"{path} does not hold symbols; give an .npz of 8-bit grey `images`, "
            "with `labels` of zero, plus or x."
        ) from None
    return Examples(np.array([_fitted(image) for image in images])[:, None], np.array(labels))


def _fitted(dark_on_white: NDArray[np.uint8]) -> Array:
    """Cropped to its ink, and as large and as dark as a drawing on the canvas."""
    ink = Image.fromarray(255 - dark_on_white)
    cropped = ink.crop(Image.fromarray(dark_on_white < 160).getbbox())
    inner = SPAN + 2  # The pen sticks out beyond each end of its path.
    fitted = np.pad(np.asarray(ImageOps.pad(cropped, (inner, inner))), (SIDE - inner) // 2)
    return np.asarray(fitted / max(fitted.max(), 1))
