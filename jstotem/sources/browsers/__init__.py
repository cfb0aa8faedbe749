"""Phones and other browsers as a source. docs/timing.md says how it is kept fair."""
