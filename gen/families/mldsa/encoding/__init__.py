"""The bit packing of keys and signatures."""
