"""Where the first release's files are. The README there says what they hold."""

import sys
from datetime import datetime
from pathlib import Path

FORMAT_1 = Path(__file__).parent / "format_1"
ROOMS = ["RCNCW", "WFFCX", "RBCFM", "TZKKN", "RVMFG", "FWHKS", "NRHCQ"]
OPEN_ROOM = "NRHCQ"

# A room that has been idle for half a day is closed, so this server's day is the lesson's.
_LEFT_OPEN_S = datetime.fromisoformat("2027-01-04T19:00:00+00:00").timestamp()
ON_THE_SAME_DAY = (
    sys.executable,
    "-c",
    f"import runpy, time; real = time.time; ahead_s = real() - {_LEFT_OPEN_S}; "
    "time.time = lambda: real() - ahead_s; runpy.run_module('handplay', run_name='__main__')",
)
