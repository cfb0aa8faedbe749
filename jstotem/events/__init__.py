"""The events that the table publishes for other programs. docs/events.md describes each one.

They are made from the Scene alone, so they can tell no more than the players see.
"""
