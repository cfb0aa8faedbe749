"""The totems that run our firmware, with a hub or without, on a serial link (docs/protocol.md)."""
