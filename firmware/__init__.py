"""MicroPython for the micro:bit v2 (in `board`), and what turns it into a .hex file."""
