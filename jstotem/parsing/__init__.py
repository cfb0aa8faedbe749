"""Reading what people write, for the config, recordings and records alike."""
