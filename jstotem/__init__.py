"""An electronic referee for Jungle Speed."""

__version__ = "0.3.0"
