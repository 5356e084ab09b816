"""What a game can have a micro:bit show, and what it can hear from one."""
