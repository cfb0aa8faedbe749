"""The codes and tokens that let devices use a table."""

from msgspec import Struct


class Passes(Struct, frozen=True):
    """The table's codes, and a digest of each paired device's token."""

    join_code: str = ""  # in the QR; empty until one is first shown
    paired: tuple[str, ...] = ()  # the latest last
    watch_code: str = ""  # in the read-only address; empty until it is first shown
