"""Drivers for the Pi's own devices and services: GPIO, LEDs, sound, clocks and the network."""
