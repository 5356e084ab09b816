"""Real recordings to train and play an emulated controller with."""

import struct
from functools import cache

from firmware.radio_link.lines import CHECK_MODULUS
from lab.gestures.microbit import SensedRecording
from lab.gestures.recordings import Recording, read_recordings

MODEL_PAGE = 0x71000
WAND_GESTURES = ("poke", "flick", "circle")


@cache
def real_gestures(data_folder):
    """Three gestures recorded on a micro:bit: three of each to train on, and the rest to play."""
    everyone = read_recordings(data_folder / "motion" / "gestures.jsonl.gz")
    wand = [recording for recording in everyone if recording.person == "microbit-wand"]
    gestures = [[r.at_50_hz() for r in wand if r.label == label] for label in WAND_GESTURES]
    return [takes[:3] for takes in gestures], [takes[3:] for takes in gestures]


def remember(board, gestures):
    """Puts examples into the flash of a controller that has not yet run, to skip recording them."""
    examples = (
        SensedRecording(Recording(samples=samples)).example
        for takes in gestures
        for samples in takes
    )
    saved = bytes([1, *map(len, gestures)]) + b"".join(examples)
    page = struct.pack("<I", int.from_bytes(saved) % CHECK_MODULUS) + saved
    board.flash[MODEL_PAGE : MODEL_PAGE + len(page)] = page
