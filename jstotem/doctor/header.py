"""Converts GPIO numbers to physical pin numbers, which are what a maker counts on a board."""

# By GPIO number.
PI = (
    27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
    8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
)  # fmt: skip


def pico(gp: int) -> int:
    """Gives the pin number of a Pico's GP0 to GP22. Among those, every fifth pin is ground."""
    return gp + 1 + (gp + 2) // 4
