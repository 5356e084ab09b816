"""The host's side of the micro:bit protocol. Start at `radio.Radio`."""
