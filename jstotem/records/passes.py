"""Which devices the table has let in. It keeps only digests of their tokens."""

from msgspec import Struct


class Passes(Struct, frozen=True):
    join_code: str = ""  # in the QR; empty until one is first shown
    paired: tuple[str, ...] = ()  # the latest last
    watch_code: str = ""  # in the read-only address; empty until it is first shown
