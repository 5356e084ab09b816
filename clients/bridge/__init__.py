"""Carries micro:bit lines: from USB ports, and between machines through an MQTT broker."""
