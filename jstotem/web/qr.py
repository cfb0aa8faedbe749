"""QR codes, for a page and for a terminal. segno is imported late, to keep start-up short."""

import io
from functools import lru_cache

from jstotem.config.wifi import Wifi


def wifi(network: Wifi) -> str:
    """Returns the text of a QR code that makes a phone offer to join this network."""
    from segno.helpers import make_wifi_data

    return make_wifi_data(network.name, network.passphrase, "WPA")


@lru_cache(maxsize=4)  # making one would keep an input waiting for milliseconds
def rows(text: str) -> list[str]:
    """Returns the rows of the text's QR code, border included, with a "1" for each dark module."""
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(text).matrix_iter()]


def show(text: str) -> None:
    """Prints the text's QR code, unless the terminal lacks the blocks that it is drawn with."""
    import segno
    from rich.console import Console  # which has colors in Windows' older console too

    if (console := Console()).options.ascii_only:
        return
    drawn = io.StringIO()
    segno.make_qr(text).terminal(drawn, compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        # In its own colors, so that it scans in a light terminal as in a dark one.
        console.out(line, style="bright_white on black", highlight=False)
