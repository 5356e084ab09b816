"""Trails, tracking and films of drawings. OpenCV draws and tracks; PyAV reads and encodes."""
