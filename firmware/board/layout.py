"""How a movement is written down: 8 bytes about the whole, then 4 for each of 16 moments."""

SUMMARY_BYTES = 8
IS_POSE = 7
"""The summary's last byte is 1 for a tilt held still, and 0 for a movement."""
MOMENTS = 16
MOMENT_BYTES = 4
EXAMPLE_BYTES = SUMMARY_BYTES + MOMENTS * MOMENT_BYTES
RING_SAMPLES = 256
WARP_COST = 10
"""Added to a distance each time one movement has to wait for the other."""
