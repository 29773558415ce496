"""The kernels of ML-KEM."""
