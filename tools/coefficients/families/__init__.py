"""One module for each family or function. Those that define `generate()` write headers."""
