"""Helpers that read what people type, shared by the config, recordings and records."""
