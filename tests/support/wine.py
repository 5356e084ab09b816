"""A Windows of its own for each test, as far as Wine is one."""

import os
import shutil
import subprocess
from itertools import count

COMPILER = "x86_64-w64-mingw32-gcc"

# Windows has both of these. Wine 8 lacks the first, which wheels built with Rust need, and the
# last function of the second, which pyserial needs.
_MISSING_LIBRARIES = {
    "bcryptprimitives": (
        """
        int SystemFunction036(void *, unsigned long);
        int ProcessPrng(void *bytes, unsigned long long count) {
          return SystemFunction036(bytes, count) & 1;
        }
        """,
        ["ProcessPrng"],
    ),
    "cfgmgr32": (
        "long CM_MapCrToWin32Err(long code, long other) { return other; }",
        [
            "CM_Get_Parent=setupapi.CM_Get_Parent",
            "CM_Get_Device_IDW=setupapi.CM_Get_Device_IDW",
            "CM_MapCrToWin32Err",
        ],
    ),
}
_OVERRIDES = "winedbg.exe,wbemprox,mscoree,mshtml,winemenubuilder.exe=d;ucrtbase,cfgmgr32=n,b"


def is_installed():
    return all(map(shutil.which, ("wine", "wineserver", COMPILER)))


class Wine:
    def __init__(self, prefix):
        self.drive_c = prefix / "drive_c"
        self._windows = count()
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(prefix.parent),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _OVERRIDES,
        }

    def __enter__(self):
        assert self._run("wine", "winecfg", "-v", "win10") == 0
        for name, (source, exports) in _MISSING_LIBRARIES.items():
            listing = self.drive_c / f"{name}.def"
            listing.write_text("\n".join(["EXPORTS", *exports]))
            library = self.drive_c / f"windows/system32/{name}.dll"
            command = [COMPILER, "-shared", "-o", library, listing, "-xc", "-", "-ladvapi32"]
            subprocess.run(command, input=source, text=True, check=True)
        return self

    def __exit__(self, *_):
        self.switch_off()

    def double_click(self, script, *arguments):
        """Returns its exit status, and what its window showed."""
        window = self.drive_c / f"window-{next(self._windows)}.txt"
        quoted = " ".join(f'"{each}"' for each in (script.name, *arguments))
        # Wine 8 cannot hand Python a file of Linux's, and a server would hold a pipe open.
        clicker = window.with_suffix(".cmd")
        clicker.write_text(f"@call {quoted} <NUL >C:\\{window.name} 2>&1\r\n@exit %errorlevel%\r\n")
        status = self._run("wine", "cmd", "/c", f"C:\\{clicker.name}", cwd=script.parent)
        return status, window.read_text("utf-8", "replace")

    def add_drive(self, letter):
        (drive := self.drive_c.with_name(f"drive_{letter.lower()}")).mkdir()
        (drive.with_name("dosdevices") / f"{letter.lower()}:").symlink_to(drive)
        return drive

    def windows_path(self, path):
        drive, *parts = path.relative_to(self.drive_c.parent).parts
        return "/".join([f"{drive[-1].upper()}:", *parts])

    def wait_until_idle(self):
        self._run("wineserver", "--wait")

    def switch_off(self):
        """Kills every program in this prefix, and in no other."""
        self._run("wineserver", "--kill")
        self.wait_until_idle()

    def _run(self, *command, cwd=None):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.call(command, env=self.environment, cwd=cwd, timeout=300, **quiet)
