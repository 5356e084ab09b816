"""The rules of the room and its games: no input or output, no clock, no global chance."""
