"""Simulated devices and players: pins, the totem and its hub, and the bots."""
