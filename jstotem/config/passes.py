"""Which devices the table has let in. It keeps only digests of their tokens."""

from msgspec import Struct

from jstotem.config.schema import SeatNumber


class Passes(Struct, frozen=True):
    join_code: str = ""  # in the QR; empty until one is first shown
    watch_code: str = ""  # in the read-only address; empty until first shown
    seats: dict[SeatNumber, str] = {}
    paired: tuple[str, ...] = ()  # the latest last
