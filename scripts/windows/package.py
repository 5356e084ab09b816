"""Makes the zip: conda-forge's Python, Handplay's wheel with all that it needs, and `files/`."""

import argparse
import hashlib
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.windows.licences import all_licences

PYTHON = "3.14"
"""The newest that conda-forge builds for Windows."""
MOST_BYTES = 100_000_000

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_STEM = f"python{PYTHON.replace('.', '')}"
_NOT_SOURCE = (".git", ".venv", ".*_cache", "__pycache__", "node_modules", "dist", "build")
# Windows 10 has the api-ms files itself, and nothing in Handplay uses Tk.
_UNUSED_BINARIES = ("api-ms-*", "_test*", "*_test.pyd", "_tkinter*", "tcl*", "tk*")
_UNUSED_LIBRARY = ("site-packages", "test", "idlelib", "tkinter", "turtle*", "ensurepip", "venv")
_UNUSED_PACKAGE_FILES = ("bin", ".lock", "numpy/**/tests", "numpy/_core/include", "**/*.pyi")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/package windows", description=__doc__)
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.zip")
    output: Path = parser.parse_args().output
    if output.suffix != ".zip" or output.is_dir() or not output.parent.is_dir():
        sys.exit("Give -o a name that ends in .zip, in a folder that exists.")
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, which fetches Python for Windows; install it first.")
    with TemporaryDirectory() as scratch:
        try:
            archive = _build(Path(scratch))
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{Path(failure.cmd[0]).name} failed, as it says above. No zip was made.")
        if (size := archive.stat().st_size) > MOST_BYTES:
            sys.exit(f"The zip would take {size:,} bytes, and the limit is {MOST_BYTES:,}.")
        shutil.move(archive, output)
    print(f"Saved {output} ({size / 1e6:.0f} MB).", file=sys.stderr)


def _build(scratch: Path) -> Path:
    folder, windows, tools = scratch / "Handplay", scratch / "windows", scratch / "tools"
    program = folder / "program"
    create = ("micromamba", "create", "--quiet", "--yes", "--override-channels", "-cconda-forge")
    _run(*create, "--prefix", windows, "--platform", "win-64", f"python={PYTHON}")
    _run(*create, "--prefix", tools, f"python={PYTHON}", "uv")  # Bytecode is for one version.
    python, uv = tools / "bin" / "python", tools / "bin" / "uv"
    wheel = _build_wheel(scratch, uv, python)

    _copy_own_files(folder)
    _copy_binaries(windows, program)
    _pack_standard_library(windows / "Lib", program / f"{_STEM}.zip", python)
    # A name for each build, so that one unzipped over another never loads the other's modules.
    packages = program / f"lib-{hashlib.sha256(wheel.read_bytes()).hexdigest()[:8]}"
    _install(wheel, packages, uv, python)
    # With this file, Python ignores the registry, the environment and any other Python.
    (program / f"{_STEM}._pth").write_text(f"{_STEM}.zip\n.\n{packages.name}\n", "utf-8")
    _write_for_notepad(folder / "Licences.txt", all_licences(_ROOT, windows, packages))
    return Path(shutil.make_archive(str(folder), "zip", scratch, folder.name))


def _build_wheel(scratch: Path, uv: Path, python: Path) -> Path:
    """From a copy, since the build replaces `node_modules` and the pages where it runs."""
    source = scratch / "source"
    shutil.copytree(_ROOT, source, ignore=shutil.ignore_patterns(*_NOT_SOURCE))
    _run(uv, "build", "--quiet", "--wheel", "--python", python, "--out-dir", scratch, source)
    return next(scratch.glob("*.whl"))


def _copy_own_files(folder: Path) -> None:
    shutil.copytree(_HERE / "files", folder)
    for file in (*folder.rglob("*.cmd"), *folder.rglob("*.txt")):
        _write_for_notepad(file, file.read_text("utf-8"))
    shutil.copytree(_ROOT / "docs", folder / "Manual")


def _copy_binaries(windows: Path, program: Path) -> None:
    """All beside python.exe, where Windows finds them with no help from PATH."""
    for pattern in ("python.exe", "*.dll", "DLLs/*.pyd", "Library/bin/*.dll"):
        for file in windows.glob(pattern):
            if not any(map(file.match, _UNUSED_BINARIES)):
                shutil.copy(file, program)


def _pack_standard_library(library: Path, archive: Path, python: Path) -> None:
    """One file, where a thousand would take minutes to unzip onto a memory stick."""
    _remove(library, (*_UNUSED_LIBRARY, "**/__pycache__"))
    _compile(library, python, "-b")
    with zipfile.ZipFile(archive, "w") as packed:
        for file in sorted(library.rglob("*.pyc")):
            packed.write(file, file.relative_to(library))


def _install(wheel: Path, packages: Path, uv: Path, python: Path) -> None:
    platform = ("--python-platform", "x86_64-pc-windows-msvc", "--only-binary", ":all:")
    place = ("--target", packages, "--link-mode", "copy")
    _run(uv, "pip", "install", "--quiet", "--python", python, *platform, *place, wheel)
    _remove(packages, _UNUSED_PACKAGE_FILES)
    _compile(packages, python)


def _compile(folder: Path, python: Path, *options: str) -> None:
    """Unzipping shifts files' times, so bytecode that depended on them would be thrown away."""
    unchecked = ("--invalidation-mode", "unchecked-hash")
    _run(python, "-I", "-m", "compileall", "-qf", "-j0", *unchecked, *options, "-s", folder, folder)


def _remove(folder: Path, patterns: tuple[str, ...]) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _write_for_notepad(file: Path, text: str) -> None:
    """cmd.exe, too, misreads a script whose lines end as they do on Linux."""
    file.write_text(text, "utf-8", newline="\r\n")


def _run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


if __name__ == "__main__":
    main()
