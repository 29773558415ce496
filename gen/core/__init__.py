"""What every family of kernels shares: contract types, ranges and the assembly writer."""
