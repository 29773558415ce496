"""An emulated Cortex-M4: linked images, calls into them, traces and their cycles."""
