"""Options that the training commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Weights = Annotated[Path, Option("--output", "-o", metavar="FILE.npz", help="Where to save.")]
Steps = Annotated[int | None, Option(min=1, help="Train for this many batches.")]
Seed = Annotated[int, Option(min=0, max=2**32, help="The same seed repeats a result.")]
Validate = Annotated[
    bool, Option("--validate", help="Save nothing; measure on each source left out in turn.")
]
