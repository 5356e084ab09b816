"""Where the first release's files are. The README there says what they hold."""

from pathlib import Path

FORMAT_1 = Path(__file__).parent / "format_1"
ROOMS = ["RCNCW", "WFFCX", "RBCFM", "TZKKN", "RVMFG", "FWHKS", "NRHCQ"]
