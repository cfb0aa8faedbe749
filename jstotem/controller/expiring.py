"""A value that goes away by itself."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Expiring(Generic[T]):
    """Holds a value until its `deadline`, at which the controller calls `clear`."""

    def __init__(self) -> None:
        self.value: T | None = None
        self.until = 0  # kept after the value has gone
        self._lasts = False

    @property
    def deadline(self) -> int | None:
        return None if self.value is None or self._lasts else self.until

    def set(self, value: T | None, until: int | None) -> None:
        """Holds the value until that time. If `until` is None, it stays until it is cleared."""
        self.value, self.until, self._lasts = value, until or 0, until is None

    def clear(self) -> None:
        self.value = None
