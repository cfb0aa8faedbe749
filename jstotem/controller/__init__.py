"""Runs the table around the rules: the lobby, games, pauses and results. It does no I/O.

`Controller` is the way in, and `Room` holds all its state. Start with `transitions`, which explains
the modes, and `meanings`, which says what the buttons do in each.

Most other modules are functions that take the room and change it. One that a button or the page can
ask for returns False if the request does not fit the moment, and its caller then tells the player
why. A function named `settle` runs after every input.
"""
