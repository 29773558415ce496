"""One declaration for each scheme. gen/core/scheme.py says what it holds."""
