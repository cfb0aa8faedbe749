"""Phones and other browsers as a source. docs/timing.md says how play on them is kept fair."""
