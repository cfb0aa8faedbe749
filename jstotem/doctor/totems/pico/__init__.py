"""The checks and readings of the totems that have a Pico."""
