"""The three kinds of table that the program can run."""

from enum import Enum


class TableKind(Enum):
    """Which parts of a table are real, and which are on the page."""

    REAL = "real"  # `jstotem run`: buttons, lights and a totem
    LAPTOP = "laptop"  # `jstotem play --totem`: the page, and a real totem on USB
    VIRTUAL = "virtual"  # `jstotem play`: the page alone

    @property
    def played_on_page(self) -> bool:
        """Whether the page stands in for the seats' buttons and lights.

        Recordings and the page's scripts call such a table `virtual`.
        """
        return self is not TableKind.REAL

    @property
    def virtual_totem(self) -> bool:
        """Whether the totem is on the page too. Bots can grab no other totem."""
        return self is TableKind.VIRTUAL
