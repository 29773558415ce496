"""Independent computations that are too long for a scheme's file of checks."""
