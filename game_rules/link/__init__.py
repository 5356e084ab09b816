"""The host's side of the micro:bit protocol. Start at `link.Link`; the boards' side is firmware."""
