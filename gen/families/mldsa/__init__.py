"""The kernels of ML-DSA."""
