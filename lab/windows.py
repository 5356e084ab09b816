"""What OpenCV does not say plainly about its windows."""

import subprocess
import sys

import cv2


def window_can_open() -> bool:
    """With no display, OpenCV's Qt aborts the whole process, so another process finds out."""
    trial = [sys.executable, "-P", "-c", "import cv2; cv2.namedWindow('trial')"]
    return sys.platform != "linux" or subprocess.run(trial, capture_output=True).returncode == 0


def window_is_open(title: str) -> bool:
    try:
        return cv2.getWindowProperty(title, cv2.WND_PROP_VISIBLE) > 0
    except cv2.error:  # Qt's answer once its last window has gone.
        return False
