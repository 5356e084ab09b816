"""Real recordings to train and play an emulated controller with."""

from functools import cache

from lab.gestures.recordings import read_recordings

WAND_GESTURES = ("poke", "flick", "circle")


@cache
def real_gestures(data_folder):
    """Three gestures recorded on a micro:bit: three of each to train on, and the rest to play."""
    everyone = read_recordings(data_folder / "motion" / "gestures.jsonl.gz")
    wand = [recording for recording in everyone if recording.person == "microbit-wand"]
    gestures = [[r.at_50_hz() for r in wand if r.label == label] for label in WAND_GESTURES]
    return [takes[:3] for takes in gestures], [takes[3:] for takes in gestures]
