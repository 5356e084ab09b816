"""Turns a missing extra into a sentence. It imports none itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from game_rules.errors import UserError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if error.name == "cv2" and not isinstance(error, ModuleNotFoundError):
            raise UserError(
                f"OpenCV cannot load a system library ({error}); "
                "on Debian or Ubuntu, run `sudo apt install libgl1 libglib2.0-0`."
            ) from None
        raise UserError(
            f"This needs {error.name or 'more libraries'}; "
            f"reinstall Handplay with its `{extra}` extra (see Extras in its README)."
        ) from None


def require(extra: str, *modules: str) -> None:
    with needing(extra):
        for module in modules:
            import_module(module)
