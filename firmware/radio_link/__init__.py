"""The host's side of the micro:bit protocol. Start at `link.Radio`; the boards' side is firmware."""
