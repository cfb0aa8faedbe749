"""For the installer, which still imports this from here."""

from jstotem.parsing.text import as_utf8

__all__ = ["as_utf8"]
