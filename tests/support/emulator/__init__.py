"""Runs the very .hex files that teachers flash, under Unicorn. Start at `bench.Bench`.

Modelled: the processor, timers, serial port, radio, accelerometer, buttons, display, flash and AES.
Not modelled: true cycle counts, radio collisions, touch, sound, light and USB.
"""
