"""The settings of the table's own Wi-Fi network.

The installer uses this module too, so it needs only the standard library.
"""

import re
import secrets
from pathlib import Path
from typing import NamedTuple

from jstotem.errors import UserError
from jstotem.parsing import toml
from jstotem.parsing.hints import look_alike

FILE = "/etc/jstotem/wifi.toml"
ADDRESS = "10.74.0.1"  # not NetworkManager's usual one, which a laptop that shares its line takes
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is read as another


class Wifi(NamedTuple):
    """A network's name and passphrase."""

    name: str
    passphrase: str

    @classmethod
    def new(cls) -> "Wifi":
        """Makes up a random name and passphrase."""
        tag, *groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))
        return cls(f"jstotem-{tag}", "-".join(groups))


def load(path: Path | None = None) -> Wifi | None:
    """Reads the installed table's network. Gives None if it has none of its own."""
    path = path or Path(FILE)
    try:
        kept = toml.parse(path.read_bytes(), path)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; root and the group jstotem read it") from None
    name, passphrase = kept.get("name"), kept.get("passphrase")
    if not (isinstance(name, str) and name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise UserError(f"{path}: `name` must be text in quotes, of 1 to 32 bytes")
    if not (isinstance(passphrase, str) and re.fullmatch("[ -~]{8,63}", passphrase)):
        hint = look_alike(passphrase)
        raise UserError(f"{path}: `passphrase` must be 8 to 63 ASCII characters, in quotes{hint}")
    return Wifi(name, passphrase)
