"""How a movement is written down: 8 bytes about the whole, then 4 for each of 16 moments."""

SUMMARY_BYTES = 8
MOMENTS = 16
MOMENT_BYTES = 4
EXAMPLE_BYTES = SUMMARY_BYTES + MOMENTS * MOMENT_BYTES
RING_SAMPLES = 256
WARP_COST = 10
"""Added to a distance each time one movement has to wait for the other."""
